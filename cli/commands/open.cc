#include <fmt/core.h>

#include <iostream>
#include <thread>

#include "app/game_list.h"
#include "app/open_game.h"
#include "app/outcome_json.h"
#include "base/desktop.h"
#include "base/file_system.h"
#include "base/units.h"
#include "cli/progress.h"
#include "cli/running.h"
#include "cli/serving.h"
#include "cli/warn.h"
#include "cli/writer.h"
#include "ingest/walk.h"

namespace unhash {
namespace {

// Serves the review page on a free port and another thread, for as long as it lives.
class BackgroundPage {
 public:
  BackgroundPage(Session& session, SearchQueue& searches, const Cancellation& cancellation,
                 const ServingOptions& options)
      : stop_(cancellation, std::nullopt),
        service_(session, searches, {token_, true}, stop_, options) {}
  BackgroundPage(const BackgroundPage&) = delete;
  BackgroundPage& operator=(const BackgroundPage&) = delete;
  ~BackgroundPage() { stop_.cancel(); }

  std::string url() const { return server_.url() + "#token=" + token_; }
  void serve_until_cancelled() { thread_.join(); }

 private:
  std::string token_ = random_token();
  Cancellation stop_;
  Service service_;
  HttpServer server_{"127.0.0.1", 0};
  std::jthread thread_{[this] { service_.serve(server_); }};
};

ExitCode run_open(const Arguments& arguments) {
  const OpenRequest request{arguments.operand(0),
                            arguments.paths(1),
                            {key_paths(arguments), named_oodle(arguments)},
                            recover_request(arguments)};
  const MachineOptions hardware = machine_options(arguments);
  const std::optional<double> time_limit = arguments.seconds("time");
  const ServingOptions serving = serving_options(arguments);
  if (!serving.extraction_folder.empty() &&
      is_within(real_path(serving.extraction_folder), real_path(request.game)))
    throw UsageError("--extract-to must lie outside the game");
  const std::string& command = arguments.command_line();
  Session session(database_for_game(request, command, print_event), Access::create,
                  arguments.has("wait"));
  // JSON has standard output to itself.
  std::ostream& words = arguments.has("json") ? std::cerr : std::cout;
  words << "Database: " << printable(session.path().string()) << '\n' << std::flush;

  std::optional<SearchConsole> console;
  // The verdict is stored by now, so a list that cannot be written does not fail it.
  const auto after_change = [&](Database& database) {
    try {
      sync_game_list(database, {command, console->caller().cancellation,
                                console->machine().workers(), print_event});
    } catch (const Error& error) {
      warn(error.what());
    }
  };
  // These outlive the turn below, since their threads may be waiting for that to end.
  std::optional<SearchQueue> searches;
  std::optional<BackgroundPage> page;
  {
    Turn turn(session, command, print_event);
    const Caller& caller = console.emplace(command, hardware, time_limit).caller();
    const auto machine = [&]() -> const Machine& { return console->machine(); };
    searches.emplace(session, caller.cancellation,
                     SearchQueueOptions{machine, request.recover, after_change});
    const auto tell = [&](const Event& event) {
      caller.tell(event);
      if (page || event.kind != Event::Kind::note || arguments.has("no-page")) return;
      const std::string url = page.emplace(session, *searches, caller.cancellation, serving).url();
      words << "Review page: " << url << '\n' << std::flush;
      open_in_browser(url);
    };
    const auto open = [&](Database& database, const Machine& own, const Caller& opening) {
      return SearchOutcome{open_game(database, request, own, opening)};
    };
    const RunSummary summary =
        searches->run_here({SearchKind::opening, command, "", time_limit, open}, turn, tell)
            .summary;
    console->introduce();
    console->clear();
    words << closing_lines(summary, console->machine());
    const std::size_t names = sync_game_list(turn.database(), caller).names;
    const std::string list = game_list_of(session.path()).string();
    words << fmt::format("Wrote {} to {}\n", counted(names, "name"), printable(list));
    if (arguments.has("json")) {
      const Json places = Json::object({{"database", session.path().string()},
                                        {"list", list},
                                        {"page", page ? Json(page->url()) : Json()}});
      std::cout << outcome_json(summary).joined(places).text() << '\n';
    }
    std::cout << std::flush;
  }
  if (!page || console->caller().cancellation.cancelled()) return signal_exit_code();
  std::cerr << "The page stays open for review, and the list follows it. Ctrl-C ends.\n";
  page->serve_until_cancelled();
  return ExitCode::success;
}

const Registration open_command({
    .name = "open",
    .operands = "GAME [LIST...]",
    .fewest_operands = 1,
    .most_operands = any_number,
    .summary = "Import, harvest and recover a game, and review it in a browser",
    .details =
        "GAME is a folder, or one archive. The word `open` may be left out, so either can be\n"
        "dropped on the program. Each LIST holds names that you already have.\n\n"
        "Nothing is written into GAME: the database and a list of the names go to\n"
        "~/.local/share/unhash, or on Windows to %LOCALAPPDATA%\\unhash. Opening the game\n"
        "again goes on from there, also if it has moved, and learns any lines that you have\n"
        "added to that list.",
    .example = "unhash GameFolder\n"
               "unhash open GameFolder known.txt --time 10m",
    .options = with_machine_options({time_option,
                                     effort_option,
                                     seed_option,
                                     key_option,
                                     oodle_option,
                                     extract_to_option,
                                     {"no-page", "", "Serve no page, and end with the search"},
                                     json_option,
                                     wait_option}),
    .run = run_open,
});

}  // namespace
}  // namespace unhash
