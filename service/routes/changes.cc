#include <ranges>

#include "app/history.h"
#include "app/review.h"
#include "reports/patch.h"
#include "service/body.h"
#include "service/routes/answers.h"
#include "service/routes/routes.h"
#include "storage/patches.h"

// The routes of verdicts and of the history.
namespace unhash {
namespace {

Json status_change_json(const StatusChange& change) {
  return Json::object({{"target", change.target},
                       {"hash", change.hash},
                       {"name", change.name},
                       {"before", change.before ? Json(to_string(*change.before)) : Json()}});
}

Json give_verdict(ServedGame& game, const HttpRequest& request, Status status) {
  const RequestBody body(request.body, {"names", "family", "follow_up"});
  const Verdict verdict = {status, body.items("names"), body.flag("family")};
  const bool follows_up = body.flag("follow_up");
  const std::string command = status == Status::known ? "serve: accept" : "serve: reject";
  const VerdictOutcome outcome =
      game.change(command, [&](Database& database, const Caller& caller) {
        return review_names(database, verdict, caller);
      });
  if (follows_up && outcome.run) game.searches.follow_up();
  return Json::object({{"status", to_string(status)},
                       {"names", Json::array(outcome.changes, status_change_json)},
                       {"demoted", outcome.demoted},
                       {"run", outcome.run}});
}

Json answer_accept(ServedGame& game, const HttpRequest& request) {
  return give_verdict(game, request, Status::known);
}

Json answer_reject(ServedGame& game, const HttpRequest& request) {
  return give_verdict(game, request, Status::rejected);
}

Json switched_json(const HistoryOutcome& outcome) {
  return Json::object({{"run", outcome.run->id},
                       {"command", outcome.run->command},
                       {"demoted", outcome.changes.demoted}});
}

Json answer_undo(ServedGame& game, const HttpRequest& request) {
  const std::optional<RunId> run = RequestBody(request.body, {"run"}).number("run");
  const bool is_searching = !game.session.is_idle();
  return switched_json(game.change("serve: undo", [&](Database& database, const Caller& caller) {
    // A run cannot be undone while it is at work, and without a number that is the one meant.
    if (is_searching && (!run || find_run(database, *run).value_or(RunRecord{}).outcome.empty()))
      throw BusyError("another run is at work");
    return undo_run(database, run, false, caller);
  }));
}

Json answer_redo(ServedGame& game, const HttpRequest& request) {
  const std::optional<RunId> run = RequestBody(request.body, {"run"}).number("run");
  return switched_json(game.change("serve: redo", [&](Database& database, const Caller& caller) {
    return redo_run(database, run, false, caller);
  }));
}

Json answer_history(Catalogue& catalogue, const HttpRequest& request) {
  const PageRange range(Parameters(request.target, {"limit"}));
  const auto describe = [&](const RunRecord& run) {
    return run_json(run).joined(
        Json::object({{"named", run.named},
                      {"reversible", run.reversible},
                      {"undone_by", run.undone_by},
                      {"subject", run.subject},
                      {"read", what_run_read(catalogue.database(), run.id)},
                      {"judged", Json::array(names_judged_by(catalogue.database(), run.id))}}));
  };
  const std::vector<RunRecord> runs = latest_runs(catalogue.database(), range.limit);
  return Json::object({{"runs", Json::array(runs | std::views::reverse, describe)}});
}

// Each opening of a game imports it, and most of those find it as it was.
std::optional<Patch> last_patch(const Database& database) {
  const std::vector<RunId> imports = archive_imports(database);
  for (std::size_t count = imports.size(); count > 1; --count) {
    std::optional<Patch> patch = patch_between(database, imports[count - 2], imports[count - 1]);
    if (patch && !patch->changes.empty()) return patch;
  }
  return std::nullopt;
}

Json answer_patch(Catalogue& catalogue, const HttpRequest& request) {
  const PageRange range(Parameters(request.target, {"offset", "limit"}));
  const std::optional<Patch> patch = last_patch(catalogue.database());
  if (!patch) return Json::object({{"patch"}});
  const auto describe = [&](const FileChange& change) {
    return Json::object({{"kind", word_for(change.kind)},
                         {"target", change.target},
                         {"label", file_label(catalogue, change.target)},
                         {"description", describe_change(catalogue, change)}});
  };
  return Json::object(
      {{"patch", Json::object({{"from", patch->from},
                               {"to", patch->to},
                               {"headline", patch->headline()},
                               {"total", patch->changes.size()},
                               {"changes", Json::array(range.of(patch->changes), describe)}})}});
}

}  // namespace

std::vector<Route> change_routes() {
  return {
      {"POST", "accept", answer_accept},  {"POST", "reject", answer_reject},
      {"POST", "undo", answer_undo},      {"POST", "redo", answer_redo},
      {"GET", "history", answer_history}, {"GET", "patch", answer_patch},
  };
}

}  // namespace unhash
