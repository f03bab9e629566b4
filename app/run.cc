#include "app/run.h"

#include <fmt/core.h>

#include "app/settle.h"
#include "base/units.h"
#include "storage/archives.h"

namespace unhash {
namespace {

Accepted decide(DatabaseJournal& journal, Training& training, const Matches& matches, bool complete,
                Rescoring rescoring) {
  Transaction transaction(journal.database());
  Accepted accepted = decide_names(journal.database(), journal.run(), training, matches,
                                   complete ? Finality::final : Finality::provisional, rescoring);
  if (complete) journal.forget_pending();
  transaction.commit();
  return accepted;
}

}  // namespace
namespace {

// A device that cannot be opened leaves no row.
RunId begin_run_on(const std::string& device, Database& database, const std::string& command) {
  const RunId run = begin_run(database, command);
  set_run_device(database, run, device);
  return run;
}

}  // namespace

Run::Run(Database& database, const Caller& caller, const Machine& machine)
    : database_(database),
      stop_(caller.cancellation),
      workers_(machine.workers()),
      id_(begin_run_on(machine.device_name(), database, caller.command)) {}

Run::~Run() {
  try {
    if (!ended_) end_run(database_, id_, "failed");
  } catch (const Error&) {
    return;  // The disk is full, and the error on its way says so.
  }
}

bool Run::settle() {
  if (unsettled_archives(database_).empty()) return false;
  Transaction transaction(database_);
  NameUpdate names(database_, id_, workers_);
  const std::string scheme = settle_schemes(database_, names);
  names.finish();
  transaction.commit();
  if (!scheme.empty()) settled_scheme_ = scheme;
  return !scheme.empty();
}

RunSummary Run::end(bool complete, const Progress& progress) {
  const char* cut_short = stop_.cancelled() ? "interrupted" : "out of time";
  Transaction transaction(database_);
  settle();
  set_run_progress(database_, id_, stop_.elapsed(), complete ? 1 : progress.share_done());
  end_run(database_, id_, complete ? "complete" : cut_short);
  transaction.commit();
  ended_ = true;
  return {find_run(database_, id_).value_or(RunRecord{}), complete, progress,
          estimate_false_names(database_), settled_scheme_};
}

bool unless_stopped(const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const CancelledError&) {
    return false;
  }
}

// The text fits 80 columns, as a terminal cannot rewrite a line that wraps.
Event progress_event(const Progress& progress) {
  std::string line = progress.round > 0 ? fmt::format("round {}: ", progress.round) : "";
  line += fmt::format("{:.1f}%, {} hashes/s", 100 * progress.share_done(),
                      format_amount(progress.total.hashed / progress.seconds));
  if (const auto left = progress.seconds_left()) line += ", " + format_duration(*left) + " left";
  line += fmt::format(", {} matches, {} found", format_amount(progress.total.matches),
                      format_count(progress.total.found));
  return {Event::Kind::progress, std::move(line), progress.seconds, progress.share_done()};
}

Accepted decide_pending(DatabaseJournal& journal, Training& training, bool complete,
                        Rescoring rescoring) {
  return decide(journal, training, journal.pending(), complete, rescoring);
}

Accepted decide_round(DatabaseJournal& journal, Training& training, bool complete,
                      Recovery& recovery, RoundKind kind) {
  Transaction transaction(journal.database());
  Matches matches = journal.pending();
  recovery.price(matches);
  // These rounds are many and small. Each matches again the candidates that its names make
  // likelier.
  const bool is_small = kind == RoundKind::expand || kind == RoundKind::resolve;
  Accepted accepted = decide(journal, training, matches, complete,
                             is_small ? Rescoring::of_matched_targets : Rescoring::all);
  if (complete) recovery.close(accepted);
  transaction.commit();
  return accepted;
}

}  // namespace unhash
