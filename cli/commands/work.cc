#include "app/work.h"

#include <fmt/core.h>

#include <iostream>

#include "base/error.h"
#include "base/text.h"
#include "base/units.h"
#include "cli/progress.h"
#include "cli/running.h"

namespace unhash {
namespace {

Shard chosen_shard(const Arguments& arguments) {
  const std::string text = arguments.text("shard").value_or("1/1");
  const std::vector<std::string_view> numbers = split(text, '/');
  const Shard shard{parse_integer<std::uint32_t>(numbers.front()).value_or(0),
                    parse_integer<std::uint32_t>(numbers.back()).value_or(0)};
  if (numbers.size() != 2 || !shard.valid()) {
    throw UsageError(fmt::format("--shard takes I/N with 1 <= I <= N <= {}, not '{}'",
                                 format_count(Shard::most), text));
  }
  return shard;
}

ExitCode run_work(const Arguments& arguments) {
  const std::string result = output_path(arguments);
  const Shard shard = chosen_shard(arguments);
  SearchConsole console(arguments);
  const WorkSummary work =
      work_shard(arguments.operand(0), shard, result, console.machine(), console.caller());
  console.introduce();
  console.clear();
  const StrategyFigures& total = work.progress.total;
  std::cout << fmt::format(
      "Shard {}/{}{}: {} hashed, {} covered and {} matched in {}. {}\n", shard.number, shard.count,
      work.resumed ? " (resumed)" : "", format_amount(total.hashed), format_amount(total.covered),
      format_count(total.matches), format_duration(console.caller().cancellation.elapsed()),
      work.complete ? printable(result) + " is complete." : "The same command carries on.");
  return work.complete ? ExitCode::success : signal_exit_code();
}

const Registration work_command({
    .name = "work",
    .operands = "JOB --shard I/N -o RESULT",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Run one shard of a job, without the database",
    .details = "It keeps its progress in RESULT.partial, and carries on from there if it is\n"
               "stopped or killed and run again. RESULT appears when the shard is complete.",
    .example = "unhash work night.job --shard 3/16 -o night.3.result",
    .options = with_machine_options({{"shard", "I/N", "Which of N shards, from 1 (default 1/1)"},
                                     {"output", "RESULT", "The result file to write", 'o'},
                                     time_option}),
    .run = run_work,
});

}  // namespace
}  // namespace unhash
