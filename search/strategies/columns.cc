#include "search/strategies/columns.h"

#include <algorithm>
#include <map>

#include "dictionary/tally.h"

namespace unhash {
namespace {

struct Crossing {
  Tally heads;
  Tally tails;

  double size() const { return static_cast<double>(heads.size()) * tails.size(); }
};

Column append_column(const Tally& texts, const std::shared_ptr<Fragments>& list) {
  const std::uint32_t first = list->size();
  for (std::uint32_t i = 0; i < texts.size(); ++i) list->add(texts.text(i));
  return {list, first, texts.size()};
}

}  // namespace

Space crossed_columns(std::span<const std::string> given, std::span<const std::string> recovered,
                      double most_names) {
  std::map<std::string_view, Crossing> by_directory;
  for (const auto names : {given, recovered}) {
    for (const std::string_view name : names) {
      for (std::size_t begin = 0, end = 0; (end = name.find('/', begin) + 1) != 0; begin = end) {
        if (begin == 0) continue;
        Crossing& crossing = by_directory[name.substr(begin, end - begin)];
        crossing.heads.add(name.substr(0, end));
        crossing.tails.add(name.substr(end));
      }
    }
  }
  std::vector<const Crossing*> crossings;
  for (const auto& [directory, crossing] : by_directory) {
    if (crossing.heads.size() > 1) crossings.push_back(&crossing);
  }
  std::ranges::stable_sort(crossings, {}, &Crossing::size);
  const auto list = std::make_shared<Fragments>();
  std::vector<Part> parts;
  for (const Crossing* crossing : crossings) {
    most_names -= crossing->size();
    if (most_names < 0) break;
    parts.emplace_back(
        Cross{{{append_column(crossing->heads, list)}}, {{append_column(crossing->tails, list)}}});
  }
  return Space(std::move(parts));
}

}  // namespace unhash
