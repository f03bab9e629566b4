#include <fmt/core.h>

#include "app/aim.h"
#include "service/body.h"
#include "service/routes/routes.h"

// The routes that start, pause and stop the server's own searches.
namespace unhash {
namespace {

constexpr double usual_search_seconds = 60;

std::vector<std::string> refuse_file(const std::string& /*path*/) {
  throw InputError("the server reads no file for a pattern; use `unhash search`");
}

// The ledger may leave a search nothing to do, and so no progress to tell.
double share_done_by(const SearchState& state) {
  return state.outcome && state.outcome->summary.complete ? 1 : state.progress.share_done;
}

Json pattern_search_json(const SearchState& state) {
  const std::optional<SearchOutcome>& outcome = state.outcome;
  const bool has_outcome = state.has_ended && outcome;
  return Json::object({{"pattern", state.subject},
                       {"running", !state.has_ended},
                       {"seconds", state.progress.seconds},
                       {"share_done", share_done_by(state)},
                       {"run", has_outcome ? Json(outcome->summary.record.id) : Json()},
                       {"recovered", has_outcome ? Json::array(outcome->recovered) : Json()},
                       {"error", Json::unless_empty(state.error)}});
}

Json answer_pattern_state(ServedGame& game, const HttpRequest& /*request*/) {
  const std::optional<SearchState> state = game.searches.latest(SearchKind::pattern);
  return Json::object({{"search", state ? pattern_search_json(*state) : Json()}});
}

// Another process's lock is the answer to the request, and not the error of a search that began.
void require_database(const ServedGame& game) {
  if (game.session.is_idle() && running_writer(game.session.path()))
    throw BusyError("another run is at work");
}

Json start_pattern(ServedGame& game, const HttpRequest& request) {
  const RequestBody body(request.body, {"pattern", "scheme", "seconds", "now"});
  const std::optional<std::string> text = body.text("pattern");
  if (!text) throw UsageError(R"(the body must be like {"pattern": "..."})");
  const PatternRequest pattern = {
      .pattern = *text, .scheme = body.scheme(), .read_list = refuse_file};
  const double seconds = body.seconds().value_or(usual_search_seconds);
  if (!body.flag("now") && !game.session.is_idle()) throw BusyError("another run is at work");
  require_database(game);
  // The pattern is read here too, so that its faults are the answer to this request.
  game.readers.read(
      [&](Catalogue& catalogue) { return pattern_tasks(catalogue.database(), pattern).size; });
  game.searches.start({SearchKind::pattern, "serve: search " + *text, *text, seconds,
                       [pattern](Database& database, const Machine& machine, const Caller& caller) {
                         return search_pattern(database, pattern, machine, caller);
                       }});
  return answer_pattern_state(game, request);
}

Json stop_pattern(ServedGame& game, const HttpRequest& request) {
  game.searches.stop(SearchKind::pattern);
  return answer_pattern_state(game, request);
}

Json search_state_json(const SearchState& state) {
  const RunSummary* summary = state.outcome ? &state.outcome->summary : nullptr;
  return Json::object({{"number", state.number},
                       {"kind", search_kind_names.at(static_cast<std::size_t>(state.kind))},
                       {"subject", Json::unless_empty(state.subject)},
                       {"note", Json::unless_empty(state.note)},
                       {"progress", Json::unless_empty(state.progress.text)},
                       {"share_done", share_done_by(state)},
                       {"run", summary != nullptr ? Json(summary->record.id) : Json()},
                       {"found", summary != nullptr ? summary->record.total().found : 0},
                       {"exhausted", summary != nullptr && summary->exhausted},
                       {"error", Json::unless_empty(state.error)}});
}

Json answer_work(ServedGame& game, const HttpRequest& /*request*/) {
  const auto [is_paused, current, ended] = game.searches.status();
  const std::string revision = game.readers.read(
      [](Catalogue& catalogue) { return revision_of_names(catalogue.database()); });
  return Json::object(
      {{"paused", is_paused},
       {"current", current ? search_state_json(*current) : Json()},
       {"ended", ended ? search_state_json(*ended) : Json()},
       {"other_writer",
        game.session.is_idle() ? Json(running_writer(game.session.path())) : Json()},
       {"revision", revision}});
}

Json steer_work(ServedGame& game, const HttpRequest& request) {
  const RequestBody body(request.body, {"action", "seconds"});
  const std::string action = body.text("action").value_or("");
  if (action == "deeper") {
    require_database(game);
    game.searches.search_deeper(body.seconds().value_or(usual_search_seconds));
  } else if (action == "pause") {
    game.searches.pause();
  } else if (action == "resume") {
    game.searches.resume();
  } else if (action == "stop") {
    game.searches.stop();
  } else {
    throw UsageError(fmt::format("'action' is deeper, pause, resume or stop, not '{}'", action));
  }
  return answer_work(game, request);
}

Json take_hints(ServedGame& game, const HttpRequest& request) {
  const Aim aim = {.hints = RequestBody(request.body, {"words"}).items("words")};
  if (aim.hints.empty()) throw UsageError("'words' holds no word");
  require_database(game);
  game.searches.try_hints(game.readers.read([&](Catalogue& catalogue) {
    std::vector<std::string> warnings;
    return focus_for(catalogue.database(), aim, warnings).hints;
  }));
  return answer_work(game, request);
}

}  // namespace

std::vector<Route> search_routes() {
  return {
      {"GET", "run", answer_pattern_state, RouteKind::open},
      {"POST", "run", start_pattern},
      {"POST", "stop", stop_pattern},
      {"GET", "work", answer_work},
      {"POST", "work", steer_work},
      {"POST", "hint", take_hints},
  };
}

}  // namespace unhash
