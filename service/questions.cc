#include "service/questions.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <span>

#include "base/text.h"
#include "reports/query/answer_json.h"
#include "reports/query/reading.h"
#include "reports/query/review_queue.h"
#include "reports/query/wording.h"
#include "reports/summary/clusters.h"
#include "service/body.h"
#include "storage/coverage.h"
#include "storage/runs.h"

namespace unhash {
namespace {

constexpr std::int64_t usual_page = 50;
constexpr std::int64_t longest_page = 1000;
// An extension's hash stands for thousands of targets, so a short request could ask for millions.
constexpr std::size_t most_bulk_matches = 5 * RequestBody::most_items;

template <class T>
std::span<const T> slice(const std::vector<T>& items, std::size_t offset, std::size_t limit) {
  offset = std::min(offset, items.size());
  return std::span(items).subspan(offset, std::min(limit, items.size() - offset));
}

std::size_t offset_in(const Parameters& parameters) {
  return parameters.number("offset", INT64_MAX).value_or(0);
}

std::size_t limit_in(const Parameters& parameters) {
  return parameters.number("limit", longest_page).value_or(usual_page);
}

Json page_json(Catalogue& catalogue, const HitPage& page, std::string_view term) {
  const auto describe = [&](const QueryHit& hit) { return hit_json(catalogue, hit, term); };
  return Json::object({{"query", Json::unless_empty(term)},
                       {"total", page.total},
                       {"offset", page.offset},
                       {"results", Json::array(page.hits, describe)}});
}

Json page_json(Catalogue& catalogue, std::vector<QueryHit> hits, const Parameters& parameters) {
  return page_json(catalogue, page_of(std::move(hits), offset_in(parameters), limit_in(parameters)),
                   parameters.text("q").value_or(""));
}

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

Json family_member_json(const NameRecord& member) {
  return Json::object({{"target", member.target},
                       {"name", member.name},
                       {"status", to_string(member.status)},
                       {"confidence", member.confidence}});
}

std::vector<Json> names_in_context(Lookup& lookup, const std::vector<NameRecord>& names) {
  if (names.empty()) return {};
  std::vector<SortedNeighbours> sorted;
  sorted.reserve(names.size());
  for (const NameRecord& name : names) sorted.emplace_back(name.name);
  lookup.each_trusted_name([&](std::string_view name) {
    const std::string lower = to_lower(name);
    for (SortedNeighbours& neighbours : sorted) neighbours.consider(lower, name);
  });
  std::vector<Json> described;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::vector<NameRecord> family = lookup.family(names[i].family);
    described.push_back(name_json(names[i]).joined(Json::object(
        {{"family_size", family.size()},
         {"family_members", Json::array(slice(family, 0, usual_page), family_member_json)},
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

Json answer_lookup(Catalogue& catalogue, const HttpRequest& request) {
  const Parameters parameters(request.target, {"q", "scheme", "offset", "limit"});
  const std::optional<std::string> term = parameters.text("q");
  if (!term) throw UsageError("lookup needs a hash or a name, as ?q=");
  Finder finder(catalogue, {.scheme = parameters.text("scheme")});
  return page_json(catalogue, finder.look_up(*term), parameters);
}

Json answer_bulk_lookup(Catalogue& catalogue, const HttpRequest& request) {
  Finder finder(catalogue, {.scheme = Parameters(request.target, {"scheme"}).text("scheme")});
  std::size_t matches = 0;
  const auto answer = [&](const std::string& term) {
    const std::vector<QueryHit> hits = finder.look_up(term);
    matches += hits.size();
    if (matches > most_bulk_matches) {
      throw HttpError(413, fmt::format("a request may match {} targets", most_bulk_matches));
    }
    return page_json(catalogue, {hits.size(), 0, hits}, term);
  };
  return Json::object(
      {{"answers", Json::array(parse_request_body(request.body, "queries").items, answer)}});
}

Json answer_search(Catalogue& catalogue, const HttpRequest& request) {
  const Parameters parameters(request.target, {"q", "status", "scheme", "archive", "directory",
                                               "extension", "strategy", "run", "offset", "limit"});
  Finder finder(catalogue, {.status = parameters.text("status"),
                            .scheme = parameters.text("scheme"),
                            .archive = parameters.text("archive"),
                            .directory = parameters.text("directory"),
                            .extension = parameters.text("extension"),
                            .strategy = parameters.text("strategy"),
                            .run = parameters.number("run", INT64_MAX)});
  const std::optional<std::string> term = parameters.text("q");
  if (!term)
    return page_json(catalogue, finder.everything(offset_in(parameters), limit_in(parameters)), "");
  std::vector<QueryHit> hits = finder.find(*term);
  if (hits.empty() && term->find_first_of("*?") == std::string::npos) {
    hits = finder.match('*' + Glob::quote(trim(*term)) + '*');
  }
  return page_json(catalogue, std::move(hits), parameters);
}

Json answer_review(Catalogue& catalogue, const HttpRequest& request) {
  const Parameters parameters(request.target, {"offset", "limit"});
  std::vector<QueryHit> hits;
  for (const TargetId target : catalogue.lookup().targets_with_leads()) hits.push_back({target});
  return page_json(catalogue, std::move(hits), parameters);
}

Json answer_queue(Catalogue& catalogue, const HttpRequest& request) {
  const Parameters parameters(request.target, {"floor", "archive", "offset", "limit"});
  std::optional<TargetSources> sources;
  if (const auto name = parameters.text("archive"))
    sources = sources_called(catalogue.database(), catalogue.lookup(), *name);
  const ReviewQueue queue =
      review_queue(catalogue.lookup(), parameters.share("floor").value_or(0), sources);
  const auto group_json = [](const ReviewGroup& group) {
    return Json::object({{"label", group.label},
                         {"grid", group.is_grid},
                         {"pattern", group.pattern},
                         {"members", Json::array(group.members, family_member_json)}});
  };
  const std::size_t offset = offset_in(parameters);
  return Json::object(
      {{"total", queue.groups.size()},
       {"offset", offset},
       {"targets", queue.targets},
       {"under_floor", queue.under_floor},
       {"groups", Json::array(slice(queue.groups, offset, limit_in(parameters)), group_json)}});
}

// A list goes by its file's name, since its folder is nobody else's business.
Json answer_lists(Catalogue& catalogue, const HttpRequest& /*request*/) {
  std::set<std::string> names;
  for (const StoredList& list : stored_lists(catalogue.database()))
    names.emplace(base_name_of(list.path));
  return Json::object({{"lists", Json::array(names)}});
}

Json answer_suggestions(Catalogue& catalogue, const HttpRequest& request) {
  const std::size_t limit = limit_in(Parameters(request.target, {"limit"}));
  const std::vector<Cluster> clusters = find_clusters(catalogue, locate_targets(catalogue));
  const auto cluster_json = [](const Cluster& cluster) {
    return Json::object({{"targets", cluster.targets},
                         {"place", cluster.place},
                         {"evidence", cluster.evidence},
                         {"pattern", cluster.pattern},
                         {"scheme", Json::unless_empty(cluster.scheme)}});
  };
  return Json::object({{"suggestions", Json::array(slice(clusters, 0, limit), cluster_json)}});
}

Json answer_target(Catalogue& catalogue, const HttpRequest& request) {
  const auto id = Parameters(request.target, {"id"}).number("id", INT64_MAX);
  if (!id) throw UsageError("target needs the number of a target, as ?id=");
  Lookup& lookup = catalogue.lookup();
  if (!lookup.target(*id)) throw HttpError(404, fmt::format("there is no target {}", *id));
  const Answer answer = catalogue.answer(*id);
  return hit_json(catalogue, {*id}, "")
      .joined(Json::object({{"description", printable(describe_target(catalogue, answer))},
                            {"names", Json::array(names_in_context(lookup, answer.target.names))},
                            {"neighbours", Json::array(lookup.neighbours(*id), neighbour_json)}}));
}

Json answer_coverage(Catalogue& catalogue, const HttpRequest& /*request*/) {
  TargetCounts counts;
  each_best_name(catalogue.database(), [&](const BestName& best) { counts.add(best.status); });
  return Json::object({{"database", catalogue.database().path().filename().string()},
                       {"targets", counts.targets},
                       {"known", counts.known},
                       {"recovered", counts.recovered},
                       {"with_leads", counts.with_leads}});
}

Json answer_progress(Catalogue& catalogue, const HttpRequest& /*request*/) {
  const std::optional<std::string> writer = running_writer(catalogue.database().path());
  std::vector<RunRecord> runs = latest_runs(catalogue.database(), 1);
  if (const auto at_work = run_at_work(catalogue.database()))
    runs = {find_run(catalogue.database(), *at_work).value_or(RunRecord{})};
  const auto run_json = [](const RunRecord& run) {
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
  };
  return Json::object({{"running", writer.has_value()},
                       {"writer", writer},
                       {"run", runs.empty() ? Json() : run_json(runs.back())}});
}

}  // namespace unhash
