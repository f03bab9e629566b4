#include "service/routes/answers.h"

#include <fmt/core.h>

#include <map>

#include "base/text.h"
#include "reports/query/wording.h"

namespace unhash {
namespace {

constexpr std::int64_t longest_page = 1000;

// The trusted names that sort on either side of a name. A true name tends to resemble them.
class SortedNeighbours {
 public:
  explicit SortedNeighbours(std::string_view name) : centre_(to_lower(name)) {}

  void consider(const std::string& lower, std::string_view name) {
    constexpr std::size_t each_side = 2;
    const int order = lower.compare(centre_);
    if (order < 0 && (before_.size() < each_side || lower > before_.begin()->first)) {
      before_.emplace(lower, name);
      if (before_.size() > each_side) before_.erase(before_.begin());
    } else if (order > 0 && (after_.size() < each_side || lower < after_.rbegin()->first)) {
      after_.emplace(lower, name);
      if (after_.size() > each_side) after_.erase(std::prev(after_.end()));
    }
  }

  Json json() const {
    const auto name = [](const auto& pair) { return pair.second; };
    return Json::object(
        {{"before", Json::array(before_, name)}, {"after", Json::array(after_, name)}});
  }

 private:
  std::string centre_;
  std::map<std::string, std::string> before_;
  std::map<std::string, std::string> after_;
};

std::vector<Json> names_in_context(Lookup& lookup, const std::vector<NameRecord>& names,
                                   const NearbyNames& nearby) {
  if (names.empty()) return {};
  std::vector<SortedNeighbours> sorted;
  sorted.reserve(names.size());
  for (const NameRecord& name : names) sorted.emplace_back(name.name);
  nearby([&](std::string_view name) {
    const std::string lower = to_lower(name);
    for (SortedNeighbours& neighbours : sorted) neighbours.consider(lower, name);
  });
  std::vector<Json> described;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::vector<NameRecord> family = lookup.family(names[i].family);
    const std::span first(family.data(),
                          std::min<std::size_t>(family.size(), PageRange::usual_limit));
    described.push_back(name_json(names[i]).joined(
        Json::object({{"family_size", family.size()},
                      {"family_members", Json::array(first, family_member_json)},
                      {"sorted_neighbours", sorted[i].json()}})));
  }
  return described;
}

Json figures_json(const StrategyFigures& figures) {
  return Json::object({{"strategy", figures.strategy},
                       {"hashed", figures.hashed},
                       {"covered", figures.covered},
                       {"seconds", figures.seconds},
                       {"matches", figures.matches},
                       {"found", figures.found}});
}

}  // namespace

PageRange::PageRange(const Parameters& parameters)
    : offset(parameters.number("offset", INT64_MAX).value_or(0)),
      limit(parameters.number("limit", longest_page).value_or(usual_limit)) {}

TargetRecord target_in(Catalogue& catalogue, const Parameters& parameters) {
  const auto id = parameters.number("id", INT64_MAX);
  if (!id) throw UsageError("this needs the number of a target, as ?id=");
  std::optional<TargetRecord> target = catalogue.lookup().target(*id);
  if (!target) throw HttpError(404, fmt::format("there is no target {}", *id));
  return std::move(*target);
}

Json page_json(Catalogue& catalogue, const HitPage& page, std::string_view term) {
  const auto describe = [&](const QueryHit& hit) { return hit_json(catalogue, hit, term); };
  return Json::object({{"query", Json::unless_empty(term)},
                       {"total", page.total},
                       {"offset", page.offset},
                       {"results", Json::array(page.hits, describe)}});
}

Json family_member_json(const NameRecord& member) {
  return Json::object({{"target", member.target},
                       {"name", member.name},
                       {"status", to_string(member.status)},
                       {"confidence", member.confidence}});
}

Json run_json(const RunRecord& run) {
  return Json::object({{"id", run.id},
                       {"command", run.command},
                       {"device", Json::unless_empty(run.device)},
                       {"started", run.started},
                       {"seconds", run.seconds},
                       {"share_done", run.share_done},
                       {"outcome", Json::unless_empty(run.outcome)},
                       {"hashed", run.total().hashed},
                       {"found", run.total().found},
                       {"strategies", Json::array(run.strategies, figures_json)}});
}

Json target_json(Catalogue& catalogue, TargetId id, const NearbyNames& nearby) {
  Lookup& lookup = catalogue.lookup();
  const Answer answer = catalogue.answer(id);
  return hit_json(catalogue, {id}, "")
      .joined(Json::object(
          {{"description", printable(describe_target(catalogue, answer))},
           {"names", Json::array(names_in_context(lookup, answer.target.names, nearby))},
           {"neighbours", Json::array(lookup.neighbours(id), neighbour_json)}}));
}

}  // namespace unhash
