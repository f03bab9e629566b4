#pragma once

#include <list>
#include <map>

#include "scoring/scorer.h"
#include "storage/database.h"

namespace unhash {

// A database's training sets and open targets, each read when it is first needed. The given names
// must not change while this lives, and no recovered name may go.
class Training {
 public:
  static constexpr std::uint64_t usual_memory = std::uint64_t{1} << 30;

  // Without `with_recovered`, the caller adds those that it trusts.
  Training(const Database& database, const Workers& workers, std::uint64_t memory = usual_memory,
           bool with_recovered = true);

  const Workers& workers() const { return workers_; }
  TrainingSet& of(const Scheme& scheme);
  // The targets with no known or recovered name, by id.
  const std::vector<Target>& open_targets(SchemeId scheme);
  // Takes in the names that have been recovered since. Nothing else may be using a set.
  void update();

 private:
  void update(TrainingSet& set) const;

  const Database& database_;
  const Workers& workers_;
  std::uint64_t memory_;
  bool with_recovered_;
  std::list<TrainingSet> sets_;
  std::map<SchemeId, std::vector<Target>> open_;
  NameId last_name_;  // The newest name that `open_` takes into account.
};

}  // namespace unhash
