#include "app/work.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <map>

#include "base/awake.h"
#include "base/error.h"
#include "base/platform.h"
#include "search/jobs/job_file.h"
#include "search/jobs/result_file.h"
#include "search/running/coverage.h"

namespace unhash {
namespace {

// What can be trusted of an earlier try at the same shard.
struct EarlierTry {
  RecordMark mark;
  std::map<std::int64_t, std::vector<Range>> finished;  // By entry of the job.
  bool complete = false;
};

EarlierTry read_earlier_try(const std::filesystem::path& path, const ResultHeader& header) {
  EarlierTry earlier;
  try {
    ResultReader reader(path);
    if (reader.header().job != header.job || reader.header().shard != header.shard) return {};
    while (const std::optional<ResultCommit> commit = reader.next()) {
      earlier.mark = reader.mark();
      for (const auto& done : commit->finished) earlier.finished[done.entry].push_back(done.range);
    }
  } catch (const InputError&) {
    return earlier;  // A kill can tear the last record. Whatever cannot be read is done again.
  }
  earlier.complete = true;
  return earlier;
}

// Opens a file to add to it, having dropped all but its first `size` bytes.
std::ofstream reopen_at(const std::filesystem::path& path, std::uint64_t size) {
  if (size > 0) std::filesystem::resize_file(path, size);
  return {path, std::ios::binary | (size > 0 ? std::ios::app : std::ios::trunc)};
}

class ShardJournal final : public Journal {
 public:
  ShardJournal(const Job& job, const ResultHeader& header, std::filesystem::path path)
      : job_(job),
        shard_(header.shard),
        path_(std::move(path)),
        earlier_(read_earlier_try(path_, header)),
        file_(reopen_at(path_, earlier_.mark.offset)),
        writer_(file_, result_kind, earlier_.mark) {
    if (!resumed()) writer_.write(header.pack());
    flush();
  }

  bool resumed() const { return earlier_.mark.offset > 0; }

  std::vector<WorkItem> assign(Task task, std::int64_t number) override {
    const GoalSet goals(*task.goals);
    Coverage coverage;
    for (const Range range : earlier_.finished[number]) coverage.add(range, goals);
    const auto tracked =
        std::make_shared<const TrackedTask>(TrackedTask{std::move(task), number, 0, goals});
    return unsearched(tracked, slice_for(shard_, job_.entries.at(number).range), coverage);
  }

  void add(TaskMatches matches) override {
    for (TaskMatch& match : matches.of_targets) match.task = job_.entries[match.task].task;
    std::ranges::move(matches.of_targets, std::back_inserter(next_.matches.of_targets));
    std::ranges::move(matches.of_decoys, std::back_inserter(next_.matches.of_decoys));
  }

  void note(const TrackedTask& tracked, Range range, const StrategyFigures& cost) override {
    auto* last = next_.finished.empty() ? nullptr : &next_.finished.back();
    if (last != nullptr && last->entry == tracked.number && last->range.end == range.begin) {
      last->range.end = range.end;
      last->cost += cost;
    } else {
      next_.finished.push_back({tracked.number, range, cost});
    }
  }

  void commit(double /*share_done*/) override {
    if (next_.finished.empty() && next_.matches.size() == 0) return;
    writer_.write(next_.pack());
    next_ = {};
    flush();
  }

  void finish_as(const std::filesystem::path& result) {
    writer_.finish();
    file_.close();
    if (!file_ || !flush_to_disk(path_)) fail();
    std::filesystem::rename(path_, result);
  }

 private:
  void flush() {
    if (!file_.flush()) fail();
  }

  [[noreturn]] void fail() const {
    throw StorageError(fmt::format("{}: cannot write: {}", path_.string(), last_system_error()));
  }

  const Job& job_;
  Shard shard_;
  std::filesystem::path path_;
  EarlierTry earlier_;
  std::ofstream file_;
  RecordWriter writer_;
  ResultCommit next_;
};

}  // namespace

WorkSummary work_shard(const std::filesystem::path& job_path, Shard shard,
                       const std::filesystem::path& result, const Machine& machine,
                       const Caller& caller) {
  const Job job = read_job(job_path);
  const ResultHeader header{job.fingerprint, shard, machine.device_name()};
  const std::filesystem::path unfinished = std::filesystem::path(result) += unfinished_suffix;
  check_replaceable(result, result_kind);
  check_replaceable(unfinished, result_kind);
  if (read_earlier_try(result, header).complete) return {.complete = true, .resumed = true};

  const StayAwake awake;
  ShardJournal journal(job, header, unfinished);
  Runner runner(machine, caller.cancellation,
                [&](const Progress& progress) { caller.tell(progress_event(progress)); });
  runner.progress().counts_skipped = false;  // That is mostly other shards' work.
  const bool complete = runner.run(job.makers, journal);
  if (complete) journal.finish_as(result);
  return {complete, journal.resumed(), runner.progress()};
}

}  // namespace unhash
