#include "app/plan.h"

#include <fmt/core.h>

#include <iostream>

#include "base/error.h"
#include "base/text.h"
#include "base/units.h"
#include "cli/running.h"
#include "cli/writer.h"

namespace unhash {
namespace {

ExitCode run_plan(const Arguments& arguments) {
  const std::string job = output_path(arguments);
  const bool has_pattern = arguments.operands().size() > 1;
  if (has_pattern && arguments.has("effort")) throw UsageError("a pattern has no --effort");
  if (!has_pattern && (arguments.has("order") || arguments.has("scheme"))) {
    throw UsageError("--order and --scheme need a pattern");
  }
  const RecoverRequest request = recover_request(arguments);
  const Machine machine(host_options(arguments));
  const Writer writer(arguments);
  const PlanSummary plan =
      has_pattern ? plan_pattern(writer.database, pattern_request(arguments), job, writer.caller)
                  : plan_round(writer.database, request, machine, job, writer.caller);
  std::cout << fmt::format("{} task{}, {} names: job {:016x}{} in {}\n", plan.tasks,
                           plan.tasks == 1 ? "" : "s", format_amount(plan.names), plan.job,
                           plan.round > 0 ? fmt::format(" (round {})", plan.round) : "",
                           printable(job));
  return ExitCode::success;
}

const Registration plan_command({
    .name = "plan",
    .operands = "DB [PATTERN] -o JOB",
    .fewest_operands = 1,
    .most_operands = 2,
    .summary = "Write a job for other machines to share",
    .details = "The job holds what is left to search of a pattern, or of the next round of\n"
               "`recover`, and all that `work` needs to run it. The output starts with the number\n"
               "of tasks, which is 0 when nothing is left.",
    .example = "unhash plan game.db --effort 6 -o night.job",
    .options = {{"output", "JOB", "The job file to write", 'o'},
                effort_option,
                seed_option,
                order_option,
                pattern_scheme_option,
                threads_option,
                memory_option,
                wait_option},
    .run = run_plan,
});

}  // namespace
}  // namespace unhash
