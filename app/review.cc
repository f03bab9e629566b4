#include "app/review.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/error.h"
#include "reports/query/catalogue.h"
#include "reports/query/reading.h"

namespace unhash {
namespace {

std::vector<NamedTarget> targets_of_name(Catalogue& catalogue, const std::string& name) {
  std::vector<NamedTarget> all;
  for (const StoredScheme& stored : catalogue.schemes()) {
    const std::vector<NamedTarget> found = read_as_name(catalogue.lookup(), stored, name);
    all.insert(all.end(), found.begin(), found.end());
  }
  if (all.empty()) throw InputError(fmt::format("'{}' hashes to no target; nothing changed", name));
  return all;
}

// Accepting a family gives each target at most one name, and undoes no earlier decision: it leaves
// out the rejected members, and those whose target is believed to have another name.
void add_family(Catalogue& catalogue, const NamedTarget& chosen, Status status,
                std::vector<NamedTarget>& subjects) {
  const TargetRecord own = catalogue.target(chosen.target);
  const NameRecord* record = find_spelling(own, catalogue.scheme(own.scheme), chosen.name);
  if (record == nullptr || record->family.empty()) {
    throw InputError(fmt::format("'{}' belongs to no family; nothing changed", chosen.name));
  }
  std::set<TargetId> settled = {chosen.target};
  for (const NameRecord& member : catalogue.lookup().family(record->family)) {
    if (member.status == Status::rejected) continue;
    const bool outranked = !member.believed() && catalogue.target(member.target).named();
    if (status == Status::rejected || (!outranked && settled.insert(member.target).second)) {
      subjects.push_back({member.target, member.name});
    }
  }
}

std::vector<NamedTarget> subjects_of(Catalogue& catalogue, const Verdict& verdict) {
  std::vector<NamedTarget> subjects;
  for (const std::string& name : verdict.names) {
    for (const NamedTarget& chosen : targets_of_name(catalogue, name)) {
      subjects.push_back(chosen);
      if (verdict.whole_family) add_family(catalogue, chosen, verdict.status, subjects);
    }
  }
  return subjects;
}

}  // namespace

VerdictOutcome review_names(Database& database, const Verdict& verdict, const Caller& caller) {
  Operation operation(database, caller);
  Catalogue catalogue(database);
  VerdictOutcome outcome;
  std::set<std::pair<TargetId, std::string>> done;

  for (const NamedTarget& subject : subjects_of(catalogue, verdict)) {
    const TargetRecord target = catalogue.target(subject.target);
    const Scheme& scheme = catalogue.scheme(target.scheme);
    if (!done.emplace(target.id, scheme.spelling.fold(subject.name)).second) continue;
    const NameRecord* old = find_spelling(target, scheme, subject.name);
    outcome.changes.push_back({target.id, scheme.format(target.key), old ? old->name : subject.name,
                               old ? std::optional(old->status) : std::nullopt});
    if (old == nullptr || old->status != verdict.status || old->precedence > 0)
      outcome.run = operation.run();
    verdict.status == Status::known ? operation.names().accept(scheme, subject)
                                    : operation.names().reject(scheme, subject);
  }
  caller.cancellation.throw_if_cancelled();
  const NameChanges changes = operation.commit();
  outcome.demoted = changes.overridden + changes.demoted;
  return outcome;
}

}  // namespace unhash
