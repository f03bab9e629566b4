#pragma once

#include <array>

#include "base/workers.h"
#include "names/dependents.h"
#include "names/derive.h"
#include "storage/given.h"

namespace unhash {

// A name that was given, and that hashes to a target.
struct Offer {
  NamedTarget named;
  double tries = 0;         // How many names were tried with it.
  double chance_share = 0;  // Of the matches that those tries made, the share that chance explains.

  bool is_certain() const;
};

// The names that have lost a status, or those that have gained one.
struct StatusTally {
  std::array<std::size_t, status_names.size()> counts{};
  std::vector<std::pair<Status, std::string>> first_few;  // The known names first.

  void add(Status status, const std::string& name);
};

struct NameChanges {
  std::size_t known = 0;       // Names that are known now and were not before.
  std::size_t overridden = 0;  // Recovered names that a known one has made candidates.
  std::size_t demoted = 0;     // Recovered names that rested on a name that has gone.
  std::size_t guesses = 0;     // Matches that were scored.
  std::size_t accepted = 0;    // Guesses that were recovered.
  std::size_t restored = 0;    // Names that kept the status that an export gave them.
  StatusTally lost;
  StatusTally gained;
  std::vector<std::string> warnings;
};

// One operation's changes to names. `finish` must follow them in the same transaction.
class NameUpdate {
 public:
  NameUpdate(Database& database, RunId run, const Workers& workers);
  NameUpdate(const NameUpdate&) = delete;
  NameUpdate& operator=(const NameUpdate&) = delete;

  // Makes each name known, or a guess if chance can explain it. Returns how many became known.
  std::size_t give(const Scheme& scheme, std::vector<Offer> offers, std::string_view strategy,
                   const Origin& origin);
  void guess(Match match) { guesses_.push_back(std::move(match)); }
  // Takes a verdict or a score from an export or another database. What is known here stands.
  void restore(const Scheme& scheme, NewFact fact);

  // A person's verdicts. Accepting lifts a rejection, and puts the name before other known ones.
  void accept(const Scheme& scheme, const NamedTarget& named);
  void reject(const Scheme& scheme, const NamedTarget& named);

  // Moves an archive's entries to another scheme, and drops the targets that this leaves unused.
  void change_scheme(std::string_view archive, SchemeId scheme);
  // Erases targets that were never real. Their known names are examples again.
  void drop_targets(std::vector<TargetId> targets);

  // Works out all that stands, after runs have been switched or facts withdrawn.
  void derive_all(bool try_examples_again = false);
  // Gives their names back to the keys that this run has made targets again.
  void derive_returning_targets() { recorder_.record({}, returning_targets(database_, run_)); }
  // Notes an example or a word that has gone, so that what rested on it is scored again.
  void unlearn(std::string text) { gone_.push_back({std::move(text)}); }
  // For when the database is back in a state that it had before, whose scores still hold.
  void skip_rescoring() { gone_.clear(); }

  const NameChanges& changes() const { return changes_; }

  // Scores again whatever rested on a name that has gone.
  void rescore_dependents();
  // Does that, and then scores the guesses.
  NameChanges finish();

 private:
  void store_citations();
  void note_change(const NameFact& fact, bool is_gain);
  // Whether a name that a source gives is a new fact. If it is not, the old one is cited.
  bool is_news(std::span<const NameFact> facts, const Spelling& spelling, const std::string& name,
               OriginId origin);

  Database& database_;
  RunId run_;
  const Workers& workers_;
  FactRecorder recorder_;
  std::map<OriginId, std::vector<NameId>> cited_;
  std::vector<Match> guesses_;
  std::vector<GoneName> gone_;
  NameChanges changes_;
};

}  // namespace unhash
