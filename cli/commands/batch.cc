#include <fmt/core.h>

#include <algorithm>
#include <iostream>

#include "base/text.h"
#include "base/units.h"
#include "cli/batch/game_turn.h"
#include "cli/running.h"
#include "cli/writer.h"
#include "reports/json.h"

namespace unhash {
namespace {

bool has_failed(const GameTurn& turn) {
  return turn.outcome == "failed";
}

Json turn_json(const GameTurn& turn) {
  const RunRecord run = turn.run.value_or(RunRecord{});
  return Json::object({{"name", turn.game->name},
                       {"database", turn.game->database.string()},
                       {"outcome", turn.outcome},
                       {"error", Json::unless_empty(turn.error)},
                       {"seconds", turn.seconds},
                       {"run", turn.run ? Json(run.id) : Json()},
                       {"new_targets", turn.new_targets},
                       {"new_known", turn.new_known},
                       {"found", run.total().found},
                       {"named", run.named},
                       {"targets", run.targets},
                       {"written", Json::array(turn.written)}});
}

std::string batch_json(const std::vector<GameTurn>& turns, double seconds) {
  const Json summary = Json::object({{"version", 1},
                                     {"seconds", seconds},
                                     {"failed", std::ranges::count_if(turns, has_failed)},
                                     {"games", Json::array(turns, turn_json)}});
  return summary.text() + '\n';
}

std::string batch_table(const std::vector<GameTurn>& turns) {
  std::size_t width = 4;
  for (const GameTurn& turn : turns) width = std::max(width, turn.game->name.size());
  const auto line = [&](const auto&... cells) {
    return fmt::format("{1:{0}}  {2:>11}  {3:>11}  {4:>7}  {5:>9}  {6:>9}  {7}\n", width, cells...);
  };
  const auto count = [](std::optional<std::int64_t> n) { return n ? format_count(*n) : "-"; };
  std::string table = line("game", "time", "new targets", "found", "named", "targets", "outcome");
  for (const GameTurn& turn : turns) {
    const RunRecord run = turn.run.value_or(RunRecord{});
    table +=
        line(printable(turn.game->name), format_duration(turn.seconds), count(turn.new_targets),
             count(run.total().found), count(run.named), count(run.targets),
             has_failed(turn) ? "failed: " + printable(turn.error) : turn.outcome);
  }
  return table;
}

ExitCode run_batch(const Arguments& arguments) {
  const Batch batch = read_batch(arguments.operand(0));
  const Stop stop(arguments.has("time") ? arguments.seconds("time") : batch.seconds);
  const Machine machine(machine_options(arguments));
  ProgressLine progress(machine);
  progress.introduce();
  std::vector<GameTurn> turns;
  // Time that one game leaves unused goes to those after it.
  for (auto game = batch.games.begin(); game != batch.games.end(); ++game) {
    double shares_left = 0;
    std::for_each(game, batch.games.end(), [&](const auto& later) { shares_left += later.share; });
    std::cerr << "Game " << printable(game->name) << '\n';
    turns.push_back(
        take_turn(*game, game->share / shares_left, {arguments, machine, stop, progress}));
    progress.clear();
    if (has_failed(turns.back())) std::cerr << "unhash: " << printable(turns.back().error) << '\n';
  }
  const std::string json = batch_json(turns, stop.elapsed());
  std::cout << (arguments.has("json") ? json : batch_table(turns)) << std::flush;
  if (batch.summary) write_batch_output(*batch.summary, [&](std::ostream& out) { out << json; });
  return std::ranges::any_of(turns, has_failed) ? ExitCode::game_failed : exit_code(stop);
}

const Registration batch_command({
    .name = "batch",
    .operands = "FILE.toml",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Import, recover, export and report for several games",
    .details = "Takes each game in turn. If one fails the rest still run, and the exit code is 7.\n"
               "The file looks like this; its paths count from its own folder:\n"
               "  time = \"8h\"\n"
               "  summary = \"out/summary.json\"\n"
               "  [[game]]\n"
               "  database = \"game.db\"\n"
               "  import = [\"GameFolder\"]\n"
               "  learn = [\"known.txt\"]\n"
               "  share = 2\n"
               "  report = \"out/game.html\"\n"
               "  [[game.export]]\n"
               "  file = \"out/names.txt\"",
    .example = "unhash batch nightly.toml",
    .options = with_machine_options({{"time", "TIME", "For all games, in place of the file's"},
                                     {"json", "", "Print the summary as JSON"},
                                     wait_option}),
    .run = run_batch,
});

}  // namespace
}  // namespace unhash
