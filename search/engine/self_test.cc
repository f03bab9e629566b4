#include "search/engine/self_test.h"

#include <algorithm>

#include "base/error.h"
#include "hash/scheme.h"

namespace unhash::engine {
namespace {

// Its names have many lengths, up to several blocks of any algorithm.
Space planted_space() {
  const std::string_view text = "data/levels/07/textures/stone_wall_normal.dds";
  Fragments pieces;
  Fragments frames;
  for (std::size_t length = 0; length < text.size(); length += 3) {
    pieces.add(text.substr(text.size() - length));
    frames.add(std::string(text.substr(0, length)) + Fill::hole + '/' + Fill::hole + ".bin");
  }
  const Column column = column_of(std::move(pieces));
  return Space({Cross{{{column, column}}}, Fill{column_of(std::move(frames)), column}});
}

}  // namespace

void self_test(Engine& engine) {
  const Space space = planted_space();
  for (const Scheme& scheme : built_in_schemes()) {
    Request request{scheme.function, scheme.spelling, space};
    std::vector<Hit> planted;
    for (Index index = 0; index < space.size(); index += 23) {
      planted.push_back({index, static_cast<std::uint32_t>(request.goals.size())});
      request.goals.push_back(scheme.hash(space.spell(index)));
    }
    for (const Method method : {Method::forward, Method::join}) {
      request.method = method;
      if (std::ranges::includes(engine.prepare(request)->run({0, space.size()}).hits, planted))
        continue;
      throw DeviceError(engine.name() + " failed its self-test with the " + scheme.name + " hash");
    }
  }
}

}  // namespace unhash::engine
