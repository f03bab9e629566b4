#include "storage/facts.h"

#include <limits>
#include <numeric>

#include "storage/query.h"

namespace unhash {

FactCursor::FactCursor(const Database& database)
    : facts_(database, R"(
        SELECT id, name, claim, stands, status, precedence, run, scored_by, origin, target
        FROM name_facts WHERE target >= ?1 ORDER BY target)"),
      key_(database, "SELECT scheme, since NOT NULL FROM keys WHERE id = ?1") {}

std::vector<NameFact> FactCursor::facts_of(TargetId key) {
  constexpr int target_column = 9;
  std::vector<NameFact> facts;
  if (key < next_with_facts_) return facts;
  bool more = facts_.with(key).next();
  for (; more && facts_.integer(target_column) == key; more = facts_.next())
    facts.push_back(record_at<NameFact>(facts_));
  next_with_facts_ = more ? facts_.integer(target_column) : std::numeric_limits<TargetId>::max();
  if (!facts.empty()) next_with_facts_ = key;  // It may be asked for again.
  facts_.with();                               // Ends the query.
  std::ranges::sort(facts, {}, &NameFact::id);
  return facts;
}

KeyState FactCursor::state_of(TargetId key) {
  return records_of<KeyState>(key_.with(key)).at(0);
}

// A name keeps its time for as long as it keeps its status.
FactWriter::FactWriter(Database& database, std::optional<RunId> run)
    : database_(database),
      run_(run),
      add_(database, R"(
        INSERT INTO name_facts (target, name, claim, confidence, strategy, source, reason, family,
          pattern_size, price, provisional, run, origin, scored_by, status, precedence, time)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, nullif(?9, 0), nullif(?10, 0), ?11, ?12,
                nullif(?13, 0), ?14, ?15, ?16,
                coalesce((SELECT time FROM name_facts WHERE id = ?17 AND claim = ?3),
                         strftime('%Y-%m-%dT%H:%M:%SZ', 'now'))))"),
      set_derived_(database, "UPDATE name_facts SET status = ?2, precedence = ?3 WHERE id = ?1"),
      remove_(database, "DELETE FROM name_facts WHERE id = ?1") {}

void FactWriter::add(const NewFact& fact, const NameFact& derived) {
  const auto& [claim, name] = fact;
  const Match& match = name.match;
  OriginId origin = match.origin;
  if (origin == 0 && run_) {
    OriginId& own = origins_[match.source];
    origin = own = own != 0 ? own : store_origin(database_, *run_, match.source).id;
  }
  add_.with(match.target, match.name, claim, name.confidence, match.strategy, or_null(match.source),
            or_null(name.reason), or_null(name.family), match.pattern_size, match.price,
            name.provisional, name.run, origin, is_score(claim) ? run_ : std::nullopt,
            derived.status, derived.precedence, name.id)
      .run();
  if (!is_score(claim)) added_[origin].push_back(database_.last_inserted_id());
}

void FactWriter::set_derived(const NameFact& fact) {
  set_derived_.with(fact.id, fact.status, fact.precedence).run();
}

void FactWriter::remove(NameId id) {
  remove_.with(id).run();
}

void FactWriter::finish() {
  for (auto& [origin, ids] : std::exchange(added_, {}))
    cite(database_, origin, "name_facts", std::move(ids));
}

std::vector<NameId> store_first_names(Database& database, RunId run, std::string_view strategy,
                                      const Origin& origin, std::span<const NamedTarget> names) {
  in_bulk(database, R"(
    INSERT INTO name_facts (claim, status, confidence, strategy, source, run, origin, time, target, name)
    SELECT 'given', 'known', 1, ?1, ?2, ?3, ?4, (SELECT strftime('%Y-%m-%dT%H:%M:%SZ', 'now')), *
    FROM (VALUES {}))",
          "(?, ?)", names, [&](Statement& insert, std::span<const NamedTarget> some) {
            insert.with(strategy, or_null(origin.source), run, origin.id);
            for (const auto& [target, name] : some) insert.and_with(target, name);
            insert.run();
          });
  std::vector<NameId> ids(names.size());
  std::iota(ids.begin(), ids.end(), database.last_inserted_id() + 1 - std::ssize(names));
  return ids;
}

std::vector<TargetId> returning_targets(const Database& database, RunId run) {
  return query<TargetId>(database, R"(
    SELECT target FROM name_facts INDEXED BY hidden_facts CROSS JOIN keys ON keys.id = target
    WHERE status IS NULL AND stands AND since = ?1)",
                         run);
}

void prune_old_scores(Database& database) {
  change(database, R"(
    DELETE FROM name_facts AS old INDEXED BY hidden_facts
    WHERE status IS NULL AND scored_by <= ?1 AND stands AND claim != 'recovered' AND (
      EXISTS (SELECT 1 FROM name_facts WHERE target = old.target AND name = old.name
                                         AND id > old.id AND scored_by <= ?1 AND stands)
      OR claim = 'dropped' AND NOT EXISTS (
        SELECT 1 FROM name_facts WHERE target = old.target AND id < old.id
                                   AND name = old.name COLLATE NOCASE)))",
         query_integer(database,
                       "SELECT id FROM runs WHERE device != '' ORDER BY id DESC LIMIT 1 OFFSET 5"));
}

}  // namespace unhash
