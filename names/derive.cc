#include "names/derive.h"

#include <algorithm>

#include "storage/schemes.h"

namespace unhash {
namespace {

// Whether a later claim on a name replaces an earlier one.
bool overrules(Claim later, Claim earlier) {
  if (is_score(earlier)) return true;
  return later == (earlier == Claim::rejected ? Claim::accepted : Claim::rejected);
}

}  // namespace

void derive_statuses(std::span<NameFact> facts, const Spelling& spelling) {
  struct Name {
    NameFact* deciding = nullptr;
    // Of two known names, the one accepted last is exported, or else the one given first.
    std::ptrdiff_t rank = 0;
  };
  std::map<std::string, Name> names;
  for (NameFact& fact : facts) {
    fact.status.reset();
    fact.precedence = 0;
    if (!fact.stands) continue;
    Name& name = names[spelling.fold(fact.name)];
    const std::ptrdiff_t time = &fact - facts.data() + 1;
    if (name.deciding == nullptr || overrules(fact.claim, name.deciding->claim))
      name = {&fact, time};
    if (fact.claim == Claim::accepted) name.rank = -time;
  }
  std::map<std::ptrdiff_t, NameFact*> known;
  NameFact* last_recovered = nullptr;
  for (const auto& [folded, name] : names) {
    NameFact& fact = *name.deciding;
    if (fact.claim == Claim::given || fact.claim == Claim::accepted) known[name.rank] = &fact;
    if (fact.claim == Claim::rejected) fact.status = Status::rejected;
    if (fact.claim == Claim::recovered || fact.claim == Claim::candidate)
      fact.status = Status::candidate;
    if (fact.claim == Claim::recovered && (last_recovered == nullptr || last_recovered < &fact))
      last_recovered = &fact;
  }
  for (std::int64_t precedence = 0; const auto& [rank, fact] : known) {
    fact->status = Status::known;
    fact->precedence = precedence++;
  }
  if (known.empty() && last_recovered != nullptr) last_recovered->status = Status::recovered;
}

const NameFact* deciding_fact(std::span<const NameFact> facts, const Spelling& spelling,
                              std::string_view name) {
  const auto found = std::ranges::find_if(facts, [&](const NameFact& fact) {
    return fact.status && (fact.name == name || spelling.fold(fact.name) == spelling.fold(name));
  });
  return found == facts.end() ? nullptr : &*found;
}

Claim claim_for(Status status) {
  constexpr std::array claims = {Claim::given, Claim::recovered, Claim::candidate, Claim::rejected};
  return claims.at(static_cast<std::size_t>(status));
}

FactRecorder::FactRecorder(Database& database, std::optional<RunId> run, Observer observer)
    : database_(database), run_(run), observer_(std::move(observer)), writer_(database, run) {}

void FactRecorder::record(std::span<const NewFact> facts, std::vector<TargetId> other_keys) {
  std::map<TargetId, std::vector<std::size_t>> places;  // Of each key's new facts.
  for (std::size_t i = 0; i < facts.size(); ++i) places[facts[i].name.match.target].push_back(i);
  std::vector<TargetId>& keys = other_keys;
  for (const auto& [key, some] : places) keys.push_back(key);
  std::ranges::sort(keys);
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());

  FactCursor cursor(database_);
  std::vector<NameFact> derived(facts.size());
  std::vector<bool> needless(facts.size());
  std::vector<NameId> superseded;
  for (const TargetId key : keys) {
    const std::vector<NameFact> before = cursor.facts_of(key);
    const auto own = places.extract(key);
    if (before.empty() && own.empty()) continue;
    const auto added = own.empty() ? std::span<std::size_t>() : std::span(own.mapped());
    const auto [scheme, is_target] = cursor.state_of(key);
    const Spelling& spelling = spelling_of(scheme);
    std::vector<NameFact> after = before;
    for (const std::size_t place : added) {
      const auto& [claim, name] = facts[place];
      after.push_back({0, name.match.name, claim});
      // A run's earlier score of a name could never count again, since a run is undone as a whole.
      const auto old = std::ranges::find(before, name.id, &NameFact::id);
      if (old == before.end() || !is_score(claim) || old->scored_by != run_) continue;
      superseded.push_back(old->id);
      needless[place] = claim == Claim::dropped &&
                        std::ranges::count(before, spelling.fold(old->name), [&](auto& fact) {
                          return spelling.fold(fact.name);
                        }) == 1;
    }
    derive_statuses(after, spelling);
    for (std::size_t i = 0; i < after.size(); ++i) {
      if (!is_target) after[i] = {after[i].id};
      if (i >= before.size()) {
        derived[added[i - before.size()]] = {.status = after[i].status,
                                             .precedence = after[i].precedence};
      } else if (after[i].status != before[i].status ||
                 after[i].precedence != before[i].precedence) {
        writer_.set_derived(after[i]);
      }
    }
    report(before, after, spelling, false);
    report(after, before, spelling, true);
  }
  for (std::size_t i = 0; i < facts.size(); ++i) {
    if (!needless[i]) writer_.add(facts[i], derived[i]);
  }
  for (const NameId id : superseded) writer_.remove(id);
}

const Spelling& FactRecorder::spelling_of(SchemeId scheme) {
  if (!spellings_.contains(scheme)) {
    for (const StoredScheme& stored : every_scheme(database_))
      spellings_.emplace(stored.id, stored.scheme.spelling);
  }
  return spellings_.at(scheme);
}

// Reports the names that have a status in `from`, and another or none in `to`.
void FactRecorder::report(std::span<const NameFact> from, std::span<const NameFact> to,
                          const Spelling& spelling, bool is_gain) const {
  if (!observer_) return;
  for (const NameFact& fact : from) {
    const NameFact* other = fact.status ? deciding_fact(to, spelling, fact.name) : &fact;
    if (other == nullptr || other->status != fact.status) observer_(fact, is_gain);
  }
}

}  // namespace unhash
