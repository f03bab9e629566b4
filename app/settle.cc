// Nothing in a MIX file says which of two hashes it uses. Such an archive is stored under one of
// its possible schemes for the time being, and names decide as soon as there are some.

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "app/learner.h"
#include "storage/archives.h"
#include "storage/given.h"
#include "storage/schemes.h"
#include "storage/targets.h"

namespace unhash {
namespace {

// The keys of all the given names under each scheme asked for, sorted.
class GivenKeys {
 public:
  explicit GivenKeys(const Database& database) : database_(&database) {}

  const std::vector<Key>& under(const std::string& scheme_name) {
    const auto [place, fresh] = keys_.try_emplace(scheme_name);
    std::vector<Key>& keys = place->second;
    if (!fresh) return keys;
    const Scheme scheme = load_scheme(scheme_name);
    const auto add = [&](std::string_view name, const Origin&) {
      keys.push_back(scheme.key(name));
    };
    for_each_example(*database_, add);
    for_each_known_name(*database_, add);
    std::ranges::sort(keys);
    return keys;
  }

 private:
  const Database* database_;
  std::map<std::string, std::vector<Key>> keys_;
};

// The scheme under which names match more entries than under any other, and than chance explains.
std::optional<std::string> scheme_by_names(const UnsettledArchive& archive, GivenKeys& given) {
  std::optional<std::string> best;
  double most = 0;
  for (const std::string& scheme : archive.possible_schemes) {
    const std::vector<Key>& keys = given.under(scheme);
    const auto matches = static_cast<double>(std::ranges::count_if(
        archive.keys, [&](Key key) { return std::ranges::binary_search(keys, key); }));
    const double by_chance = static_cast<double>(keys.size() * archive.keys.size()) / 0x1p32;
    if (matches == most) best.reset();
    if (matches > most && matches > 100 * by_chance) best = scheme;
    most = std::max(most, matches);
  }
  return best;
}

}  // namespace

std::size_t Learner::settle_schemes() {
  Database& database = operation_.database();
  GivenKeys given(database);
  bool moved = false;
  const auto move = [&](const UnsettledArchive& archive, const std::string& scheme) {
    if (scheme == archive.scheme) return;
    operation_.names().change_scheme(archive.path, store_scheme(database, load_scheme(scheme)));
    moved = true;
  };
  for (const UnsettledArchive& archive : unsettled_archives(database)) {
    if (const auto scheme = scheme_by_names(archive, given)) {
      move(archive, *scheme);
      set_possible_schemes(database, archive.path, {});
    }
  }
  // The archives of one game use one scheme, so the rest had best follow those that are settled.
  const std::vector<std::string> settled = schemes_of_settled_archives(database);
  for (const UnsettledArchive& archive : unsettled_archives(database)) {
    std::vector<std::string> likely = archive.possible_schemes;
    std::erase_if(likely, [&](const auto& name) { return std::ranges::count(settled, name) == 0; });
    if (likely.size() == 1) move(archive, likely.front());
  }
  if (!moved) return 0;
  retried_ = 0;
  retry();
  // Those of this operation were counted as examples.
  const std::size_t late = std::min(retried_, learned_.examples);
  learned_.matched += late;
  learned_.examples -= late;
  return late;
}

}  // namespace unhash
