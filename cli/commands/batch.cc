#include "app/batch.h"

#include <fmt/core.h>

#include <algorithm>
#include <iostream>

#include "base/text.h"
#include "base/units.h"
#include "cli/progress.h"
#include "cli/running.h"
#include "cli/writer.h"

namespace unhash {
namespace {

std::string batch_table(const std::vector<GameResult>& results) {
  std::size_t width = 4;
  for (const GameResult& result : results) width = std::max(width, result.game->name.size());
  const auto line = [&](const auto&... cells) {
    return fmt::format("{1:{0}}  {2:>11}  {3:>11}  {4:>7}  {5:>9}  {6:>9}  {7}\n", width, cells...);
  };
  const auto count = [](std::optional<std::int64_t> n) { return n ? format_count(*n) : "-"; };
  std::string table = line("game", "time", "new targets", "found", "named", "targets", "outcome");
  for (const GameResult& result : results) {
    const RunRecord run = result.run.value_or(RunRecord{});
    const std::string cause = result.error.substr(0, result.error.find('\n'));
    table +=
        line(printable(result.game->name), format_duration(result.seconds),
             count(result.new_targets), count(run.total().found), count(run.named),
             count(run.targets), result.failed() ? "failed: " + printable(cause) : result.outcome);
    for (const std::string& reason : result.skipped)
      table += "  skipped " + printable(reason) + '\n';
  }
  return table;
}

ExitCode run_batch_file(const Arguments& arguments) {
  const Batch batch = read_batch(arguments.operand(0));
  SearchConsole console(arguments.command_line(), machine_options(arguments),
                        arguments.has("time") ? arguments.seconds("time") : batch.seconds);
  console.introduce();
  const auto results = run_batch(batch, console.machine(), console.caller(), arguments.has("wait"));
  console.clear();
  const std::string summary = batch_summary(results, console.caller().cancellation.elapsed());
  std::cout << (arguments.has("json") ? summary : batch_table(results)) << std::flush;
  write_batch_summary(batch, summary);
  return std::ranges::any_of(results, &GameResult::failed) ? ExitCode::game_failed
                                                           : signal_exit_code();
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
    .run = run_batch_file,
});

}  // namespace
}  // namespace unhash
