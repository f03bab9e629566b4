#pragma once

#include "app/operation.h"
#include "ingest/lists/name_column.h"
#include "ingest/matcher.h"

namespace unhash {

struct Learned {
  std::size_t names = 0;     // How many were given.
  std::size_t matched = 0;   // How many of them hash to a target.
  std::size_t examples = 0;  // How many became new examples.
  NameChanges changes;       // It holds every warning.
};

// A name must fit on a line of an exported list.
bool is_storable(std::string_view name);

// Tries given names against the targets, for `import`, `learn` and `harvest` alike.
class Learner {
 public:
  explicit Learner(Operation& operation);

  // Passes each name that matches a target to names/, and stores those left unproved as examples.
  // Returns how many matched.
  std::size_t learn(const Matcher& matcher, GivenNames given);
  // Tries all the names given so far against the targets that this operation has brought.
  void retry() { retry_since(operation_.run()); }
  // The same against every target.
  void retry_all() { retry_since(0); }

  std::vector<std::string>& warnings() { return warnings_; }
  // Settles the schemes that the names prove, and commits the operation.
  Learned commit();

 private:
  void retry_since(RunId run);
  void restore(const Matcher& matcher, const ExportedName& exported, const Origin& origin);

  Operation& operation_;
  Learned learned_;
  std::vector<std::string> warnings_;
};

}  // namespace unhash
