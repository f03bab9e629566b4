#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.h"
#include "reports/query/reading.h"
#include "reports/query/review_queue.h"
#include "reports/summary/clusters.h"
#include "service/body.h"
#include "service/routes/answers.h"
#include "service/routes/routes.h"

// The routes that look up names and report on runs.
namespace unhash {
namespace {

// An extension's hash stands for thousands of targets, so a short request could ask for millions.
constexpr std::size_t most_bulk_matches = 5 * RequestBody::most_items;

Json page_json(Catalogue& catalogue, std::vector<QueryHit> hits, const Parameters& parameters) {
  const PageRange range(parameters);
  return page_json(catalogue, page_of(std::move(hits), range.offset, range.limit),
                   parameters.text("q").value_or(""));
}

Json answer_lookup(Catalogue& catalogue, const HttpRequest& request) {
  const Parameters parameters(request.target, {"q", "scheme", "offset", "limit"});
  const std::optional<std::string> term = parameters.text("q");
  if (!term) throw UsageError("lookup needs a hash or a name, as ?q=");
  Finder finder(catalogue, {.scheme = parameters.scheme()});
  return page_json(catalogue, finder.look_up(*term), parameters);
}

Json answer_bulk_lookup(Catalogue& catalogue, const HttpRequest& request) {
  Finder finder(catalogue, {.scheme = Parameters(request.target, {"scheme"}).scheme()});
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
      {{"answers",
        Json::array(RequestBody(request.body, {"queries", "family"}).items("queries"), answer)}});
}

Json answer_search(Catalogue& catalogue, const HttpRequest& request) {
  const Parameters parameters(request.target, {"q", "status", "scheme", "archive", "directory",
                                               "extension", "strategy", "run", "offset", "limit"});
  Finder finder(catalogue, {.status = parameters.text("status"),
                            .scheme = parameters.scheme(),
                            .archive = parameters.text("archive"),
                            .directory = parameters.text("directory"),
                            .extension = parameters.text("extension"),
                            .strategy = parameters.text("strategy"),
                            .run = parameters.number("run", INT64_MAX)});
  const std::optional<std::string> term = parameters.text("q");
  if (term) return page_json(catalogue, finder.find_part(*term), parameters);
  const PageRange range(parameters);
  return page_json(catalogue, finder.everything(range.offset, range.limit), "");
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
  const PageRange range(parameters);
  return Json::object({{"total", queue.groups.size()},
                       {"offset", range.offset},
                       {"targets", queue.targets},
                       {"under_floor", queue.under_floor},
                       {"groups", Json::array(range.of(queue.groups), group_json)}});
}

// A list goes by its file's name, since its folder is nobody else's business.
Json answer_lists(Catalogue& catalogue, const HttpRequest& /*request*/) {
  std::set<std::string> names;
  for (const StoredList& list : stored_lists(catalogue.database()))
    names.emplace(base_name_of(list.path));
  return Json::object({{"lists", Json::array(names)}});
}

Json answer_suggestions(Catalogue& catalogue, const HttpRequest& request) {
  const PageRange range(Parameters(request.target, {"limit"}));
  const std::vector<Cluster> clusters = find_clusters(catalogue, locate_targets(catalogue));
  const auto cluster_json = [](const Cluster& cluster) {
    return Json::object({{"targets", cluster.targets},
                         {"place", cluster.place},
                         {"evidence", cluster.evidence},
                         {"pattern", cluster.pattern},
                         {"scheme", Json::unless_empty(cluster.scheme)}});
  };
  return Json::object({{"suggestions", Json::array(range.of(clusters), cluster_json)}});
}

Json answer_target(Catalogue& catalogue, const HttpRequest& request) {
  const TargetId id = target_in(catalogue, Parameters(request.target, {"id"})).id;
  return target_json(catalogue, id,
                     [&](const auto& visit) { catalogue.lookup().each_trusted_name(visit); });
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
  return Json::object({{"running", writer.has_value()},
                       {"writer", writer},
                       {"run", runs.empty() ? Json() : run_json(runs.back())}});
}

}  // namespace

std::vector<Route> question_routes() {
  return {
      {"GET", "lookup", answer_lookup, RouteKind::open},
      {"POST", "lookup", answer_bulk_lookup, RouteKind::open},
      {"GET", "search", answer_search, RouteKind::open},
      {"GET", "review", answer_review, RouteKind::open},
      {"GET", "queue", answer_queue, RouteKind::open},
      {"GET", "lists", answer_lists, RouteKind::open},
      {"GET", "suggestions", answer_suggestions, RouteKind::open},
      {"GET", "target", answer_target, RouteKind::open},
      {"GET", "coverage", answer_coverage, RouteKind::open},
      {"GET", "progress", answer_progress, RouteKind::open},
  };
}

}  // namespace unhash
