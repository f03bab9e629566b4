#pragma once

#include "app/caller.h"
#include "base/awake.h"
#include "names/false_names.h"
#include "search/running/database_journal.h"
#include "search/running/runner.h"

// What the operations that search have in common.
namespace unhash {

struct RunSummary {
  RunRecord record;
  bool complete = false;
  Progress progress;
  FalseNames false_names;
  std::string settled_scheme;  // Set if its names proved which hash a MIX uses.
  bool exhausted = false;      // It ended before its time, since more would have found nothing.
};

// A search's row in the history of runs. Unlike an Operation, a search commits as it goes.
class Run {
 public:
  Run(Database& database, const Caller& caller, const Machine& machine);
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;
  // Marks a run that was not ended as failed.
  ~Run();

  RunId id() const { return id_; }
  // Settles the schemes that the names so far prove. Returns whether there were any.
  bool settle();
  // `complete` is false if the caller or the time limit cut the run short.
  RunSummary end(bool complete, const Progress& progress = {});

 private:
  Database& database_;
  const Cancellation& stop_;
  const Workers& workers_;
  StayAwake awake_;
  RunId id_;
  std::string settled_scheme_;
  bool ended_ = false;
};

// Whether the work ran to its end.
bool unless_stopped(const std::function<void()>& work);

Event progress_event(const Progress& progress);

// Decides on a journal's pending matches, and forgets them if their search is complete.
Accepted decide_pending(DatabaseJournal& journal, Training& training, bool complete,
                        Rescoring rescoring = Rescoring::all);
// The same for the matches of a round. A complete round is then closed.
Accepted decide_round(DatabaseJournal& journal, Training& training, bool complete,
                      Recovery& recovery, RoundKind kind);

}  // namespace unhash
