#include "app/merge.h"

#include <fmt/core.h>

#include <algorithm>
#include <iostream>

#include "app/merge_database.h"
#include "base/text.h"
#include "base/units.h"
#include "cli/progress.h"
#include "cli/running.h"
#include "cli/warn.h"
#include "cli/writer.h"
#include "search/jobs/result_file.h"

namespace unhash {
namespace {

// As `sbatch --array` takes them: 2,5-9.
std::string shard_list(const std::vector<std::uint32_t>& shards) {
  std::string list;
  for (std::size_t first = 0, last = 0; first < shards.size(); first = ++last) {
    while (last + 1 < shards.size() && shards[last + 1] == shards[last] + 1) ++last;
    list += fmt::format("{}{}", list.empty() ? "" : ",", shards[first]);
    if (last > first + 1) list += fmt::format("-{}", shards[last]);
    if (last == first + 1) list += fmt::format(",{}", shards[last]);
  }
  return list;
}

void print_merged(const std::filesystem::path& other, const MergedDatabase& merged) {
  const NameChanges& changes = merged.learned.changes;
  warn_of_all(changes.warnings);
  std::cout << fmt::format(
      "{}: {}, {}, {}, {}, {}\n", printable(other.string()),
      counted(merged.new_targets, "new target"), counted(changes.known, "new known name"),
      counted(changes.restored, "other name"), counted(merged.learned.examples, "example"),
      counted(merged.new_words, "word"));
  if (const std::size_t lost = changes.overridden + changes.demoted; lost > 0)
    std::cout << counted(lost, "name") << " of ours went from recovered to candidate\n";
  if (!merged.conflicts.empty())
    std::cout << counted(merged.conflicts.size(), "conflicting verdict") << "; ours stand:\n";
  for (const auto& [hash, ours, theirs] : merged.conflicts) {
    std::cout << fmt::format("{}  ours: {} {}  theirs: {} {}\n", hash,
                             to_string(ours.status.value_or(Status::known)), printable(ours.name),
                             to_string(theirs.status), printable(theirs.match.name));
  }
}

ExitCode run_merge_of_databases(const Arguments& arguments) {
  if (arguments.operands().size() > 2) throw UsageError("a database is merged on its own");
  Writer writer(arguments);
  const std::filesystem::path other = arguments.operand(1);
  print_merged(other, merge_database(writer.database, other, writer.caller));
  return ExitCode::success;
}

ExitCode run_merge(const Arguments& arguments) {
  if (std::ranges::any_of(arguments.paths(1), belongs_to_database))
    return run_merge_of_databases(arguments);
  std::vector<std::filesystem::path> results;
  for (const std::filesystem::path& result : arguments.paths(1)) {
    if (result.string().ends_with(unfinished_suffix)) {
      std::cerr << "Skipping " << printable(result.string()) << ": its shard is unfinished.\n";
    } else {
      results.push_back(result);
    }
  }
  const Machine machine(host_options(arguments));
  const Writer writer(arguments);
  for (const MergedJob& job : merge_results(writer.database, results, machine, writer.caller)) {
    if (job.run) std::cout << strategy_table(*job.run) << found_line(*job.run);
    std::cout << fmt::format("Job {:016x}: {} new of {} shards merged. ", job.job, job.merged,
                             job.shards);
    std::cout << (job.missing.empty() ? "It is complete.\n"
                                      : "Still missing: " + shard_list(job.missing) + '\n');
  }
  return ExitCode::success;
}

const Registration merge_command({
    .name = "merge",
    .operands = "DB OTHER.db|RESULT...",
    .fewest_operands = 2,
    .most_operands = any_number,
    .summary = "Take in another database, or the results of a job's shards",
    .details =
        "From another database, which stays as it is, it takes the targets, and the names\n"
        "with their statuses. It rehashes each, and lists the verdicts that go against\n"
        "ours, which stand.\n\n"
        "Of results, it rehashes and scores every match, and names the shards still\n"
        "missing. If any file is damaged, or is of a job that was not planned from DB, none\n"
        "is merged.\n\n"
        "Merging the same again changes nothing.",
    .example = "unhash merge game.db friend.db\nunhash merge game.db night.*.result",
    .options = {threads_option, wait_option},
    .run = run_merge,
});

}  // namespace
}  // namespace unhash
