#include "storage/history.h"

#include "storage/query.h"
#include "storage/rounds.h"

namespace unhash {
namespace {

// The next round starts from the shallowest depth, since the earlier ones saw other names.
void restart_rounds(Database& database) {
  save_recovery(database,
                {.rounds = load_recovery(database).rounds, .followed = {0, 0}, .expanded = {0, 0}});
}

std::vector<OriginId> origins_citing_keys(const Database& database) {
  return query<OriginId>(database, "SELECT DISTINCT origin FROM citations WHERE kind = 'keys'");
}

// An archive's keys go with it, unless another archive has them, or a source that did not give this
// archive.
void withdraw_archives(Database& database, const std::vector<ArchiveId>& tables) {
  const auto origins = query<OriginId>(database, R"(
    SELECT DISTINCT origin FROM citations CROSS JOIN archive_tables ON id BETWEEN first AND last
    WHERE kind = 'archive_tables' AND +id IN (SELECT value FROM json_each(?1)))",
                                       tables);
  uncite(database, origins, "archive_tables", tables);
  uncite(database, origins, "keys",
         query<TargetId>(database, R"(
    SELECT target FROM table_entries WHERE archive IN (SELECT value FROM json_each(?1)) EXCEPT
    SELECT target FROM table_entries WHERE archive NOT IN (SELECT value FROM json_each(?1)))",
                         tables));
}

// A guess is made of all the texts that its search knew, so it may quote a piece of any. This
// erases the guesses of the searches that had one of these origins' texts, unless they came to be
// believed or judged. The ledger forgets those searches, so that what is left can be found again.
void erase_guesses_taught_by(Database& database, const std::vector<OriginId>& origins) {
  const auto first_search = query_one<RunId>(database, R"(
    SELECT search.id FROM origins o JOIN runs taught ON taught.id = o.run
    JOIN runs search ON search.id >= taught.id AND search.device != ''
                    AND (o.stands OR search.id < taught.undone_by)
    WHERE o.id IN (SELECT value FROM json_each(?1))
      AND (o.id IN (SELECT origin FROM citations WHERE kind = 'given_texts')
           OR o.id IN (SELECT origin FROM read_files))
    ORDER BY search.id)",
                                             origins);
  if (!first_search) return;
  change(database, R"(
    DELETE FROM name_facts WHERE (target, name) IN (
      SELECT target, name FROM name_facts GROUP BY target, name
      HAVING min(claim IN ('candidate', 'dropped')) AND min(scored_by) IN (
        SELECT id FROM runs WHERE id >= ?1 AND device != ''));
    DELETE FROM control_matches;
    DELETE FROM pending_matches;
    DELETE FROM searched WHERE run >= ?1)",
         *first_search);
}

}  // namespace

std::optional<RunId> run_to_undo(const Database& database) {
  return query_one<RunId>(database, R"(
    SELECT run.id FROM runs step JOIN runs run ON run.id = coalesce(step.subject, step.id)
    WHERE run.undone_by IS NULL ORDER BY step.id DESC)");
}

std::optional<RunId> run_to_redo(const Database& database) {
  return query_one<RunId>(database, R"(
    SELECT id FROM runs WHERE subject IS NULL AND undone_by NOT NULL ORDER BY undone_by DESC)");
}

bool nothing_since(const Database& database, RunId run) {
  // A search goes on after a verdict that it gave way to, so an earlier run may have later facts.
  return query_integer(database, R"(
    SELECT EXISTS (SELECT 1 FROM runs WHERE id > ?1 AND subject IS NULL AND undone_by IS NULL
                                         OR id < ?1 AND undone_by > ?1)
        OR EXISTS (SELECT 1 FROM name_facts
                   WHERE id > (SELECT names_before FROM runs WHERE id = ?1) AND scored_by < ?1))",
                       run) == 0;
}

void switch_run(Database& database, RunId subject, RunId by) {
  // The undo or redo that this one reverses may have scored names again, so it is switched off. The
  // ledger would keep later searches from finding again what an undone search had found.
  change(database, R"(
    UPDATE runs SET undone_by = ?2 WHERE subject = ?1 AND undone_by IS NULL;
    UPDATE runs SET undone_by = iif(undone_by IS NULL, ?2, NULL) WHERE id = ?1;
    UPDATE runs SET subject = ?1, reversible = 0 WHERE id = ?2;
    DELETE FROM searched
    WHERE run >= (SELECT id FROM runs WHERE id = ?1 AND device != '' AND undone_by NOT NULL))",
         subject, by);
  // A verdict changes too little to be worth a night's depth.
  const bool rounds_are_stale = query_integer(database, R"(
    SELECT count(*) FROM runs WHERE device != '' AND (
      id = ?1 OR id > ?1 AND EXISTS (SELECT 1 FROM origins WHERE run = ?1 AND source != '')))",
                                              subject) > 0;
  if (rounds_are_stale) restart_rounds(database);
}

void withdraw(Database& database, Erasure erasure, RunId by) {
  std::vector<OriginId>& origins = erasure.origins;
  if (erasure.undone) {
    std::ranges::copy(query<OriginId>(database, "SELECT id FROM origins WHERE NOT stands"),
                      std::back_inserter(origins));
    change(database, R"(
      DELETE FROM name_facts WHERE scored_by IN (SELECT id FROM runs WHERE undone_by NOT NULL);
      DELETE FROM layouts WHERE run IN (SELECT id FROM runs WHERE undone_by NOT NULL);
      UPDATE runs SET reversible = 0 WHERE undone_by NOT NULL)");
  }
  erase_guesses_taught_by(database, origins);
  // A command line may hold a path, a name or a pattern, so only its first word is kept.
  change(database, R"(
    UPDATE runs SET command = substr(command, 1, instr(command || ' ', ' ') - 1)
    WHERE id = ?1 OR ?2 AND undone_by NOT NULL
       OR id IN (SELECT run FROM origins WHERE id IN (SELECT value FROM json_each(?3))))",
         by, erasure.undone, origins);
  // The ledger would keep a search from finding an erased name again, and knows a target by an id
  // that the next import may reuse.
  change(database, R"(
    UPDATE runs SET reversible = 0 WHERE id = ?1;
    DELETE FROM searched WHERE ?3 OR run >= (
      SELECT min(run) FROM origins o WHERE id IN (SELECT value FROM json_each(?2)) AND (
        EXISTS (SELECT 1 FROM citations WHERE origin = o.id AND kind = 'keys')
        OR stands AND (SELECT device != '' FROM runs WHERE id = o.run)));
    DELETE FROM origins WHERE id IN (SELECT value FROM json_each(?2)))",
         by, origins, erasure.scheme || !erasure.archives.empty());
  uncite(database, query<OriginId>(database, "SELECT id FROM origins WHERE source = ''"), "origins",
         origins);
  std::vector<ArchiveId> tables = query<ArchiveId>(database, R"(
    SELECT archive FROM table_entries JOIN keys ON keys.id = target WHERE ?1 NOT NULL
    GROUP BY archive HAVING min(scheme = ?1))",
                                                   erasure.scheme);
  for (const std::string& path : erasure.archives) {
    std::ranges::copy(
        query<ArchiveId>(database, "SELECT id FROM archive_tables WHERE path = ?1", path),
        std::back_inserter(tables));
  }
  if (!tables.empty()) withdraw_archives(database, tables);
  if (erasure.scheme) {
    withdraw_keys(database, query<TargetId>(database, "SELECT id FROM keys WHERE scheme = ?1",
                                            erasure.scheme));
  }
  if (!erasure.undone) restart_rounds(database);
}

void withdraw_keys(Database& database, std::vector<TargetId> keys) {
  uncite(database, origins_citing_keys(database), "keys", std::move(keys));
}

std::vector<TargetId> work_out_what_stands(Database& database, RunId run, bool try_examples_again) {
  change(database, R"(
    UPDATE origins SET stands = (SELECT undone_by IS NULL FROM runs WHERE id = run);
    UPDATE origins SET stands = 1 WHERE NOT stands AND id IN (
      SELECT earlier.id FROM citations JOIN origins later ON later.id = origin AND later.stands
      CROSS JOIN origins earlier ON earlier.id BETWEEN first AND last WHERE kind = 'origins'))");
  find_first_citers(database);
  change(database, R"(
    CREATE TEMP VIEW IF NOT EXISTS cited AS
    SELECT kind, first, last, origin, source, coalesce(stands, 0) AS stands
    FROM citers LEFT JOIN origins ON id = origin;

    UPDATE name_facts SET origin = c.origin, source = iif(claim = 'given', c.source, name_facts.source)
    FROM (SELECT id, cited.origin, nullif(cited.source, '') AS source
          FROM cited CROSS JOIN name_facts f ON id BETWEEN first AND last
          WHERE kind = 'name_facts' AND cited.origin != f.origin) c
    WHERE name_facts.id = c.id;

    UPDATE given_texts SET origin = c.origin, round = iif(c.origin IS NULL, NULL, round)
    FROM (SELECT id, iif(stands, cited.origin, NULL) AS origin
          FROM cited CROSS JOIN given_texts x ON id BETWEEN first AND last
          WHERE kind = 'given_texts' AND x.origin IS NOT iif(stands, cited.origin, NULL)) c
    WHERE given_texts.id = c.id;

    UPDATE archive_tables SET is_current = id IN (
      SELECT max(id) FROM cited CROSS JOIN archive_tables ON id BETWEEN first AND last
      WHERE kind = 'archive_tables' AND stands GROUP BY path))");
  auto changed = query<TargetId>(database, R"(
    UPDATE keys SET since = iif(since IS NULL, ?1, NULL) WHERE id IN (
      SELECT id FROM cited CROSS JOIN keys ON id BETWEEN first AND last
      WHERE kind = 'keys' AND stands = (since IS NULL))
    RETURNING id)",
                                 run);
  if (!changed.empty()) {
    change(database, "UPDATE schemes SET stands = id IN (SELECT scheme FROM targets)");
    const auto first =
        query_one<TargetId>(database, "SELECT id FROM keys WHERE since = ?1 ORDER BY id", run);
    if (first) treat_as_new_targets(database, *first);
  }
  std::ranges::copy(query<TargetId>(database, R"(
    UPDATE name_facts SET stands = NOT stands WHERE stands != (
      (origin IS NULL OR origin IN (SELECT id FROM origins WHERE stands))
      AND (scored_by IS NULL OR scored_by IN (SELECT id FROM runs WHERE undone_by IS NULL)))
    RETURNING target)"),
                    std::back_inserter(changed));
  // An example whose known name no longer stands must be tried again when its key is back.
  // A known name whose key is no target counts as an example, unless it came from one.
  change(database, R"(
    UPDATE given_texts AS x SET target = NULL WHERE target NOT NULL AND iif(
      EXISTS (SELECT 1 FROM targets WHERE id = x.target), ?1,
      NOT EXISTS (SELECT 1 FROM name_facts WHERE target = x.target AND origin = x.origin AND stands
                                             AND claim = 'given'));
    INSERT INTO given_texts (text, is_word, origin, target)
    SELECT name, 0, f.origin, target FROM keys CROSS JOIN name_facts f ON target = keys.id
    WHERE since IS NULL AND stands AND claim IN ('given', 'accepted')
      AND target NOT IN (SELECT target FROM given_texts WHERE target + origin NOT NULL)
      AND NOT EXISTS (SELECT 1 FROM name_facts WHERE target = f.target AND stands
                        AND claim = 'rejected' AND name = f.name COLLATE NOCASE)
      AND name NOT IN (SELECT name FROM name_facts JOIN targets t ON t.id = target
                       WHERE stands AND claim IN ('given', 'accepted'))
    ON CONFLICT DO UPDATE SET origin = coalesce(origin, excluded.origin), target = excluded.target)",
         try_examples_again);
  return changed;
}

void erase_uncited(Database& database) {
  change(database, R"(
    CREATE TEMP TABLE uncited_keys AS
    SELECT id FROM citers CROSS JOIN keys ON id BETWEEN first AND last
    WHERE kind = 'keys' AND origin IS NULL;
    DELETE FROM name_facts WHERE origin NOT IN (SELECT id FROM origins) AND origin NOT NULL
      OR claim IN ('recovered', 'candidate', 'dropped') AND target IN uncited_keys;
    DELETE FROM given_texts WHERE origin IS NULL AND id IN (
      SELECT id FROM citers CROSS JOIN given_texts ON id BETWEEN first AND last
      WHERE kind = 'given_texts' AND citers.origin IS NULL);
    DELETE FROM archive_tables WHERE id IN (
      SELECT id FROM citers CROSS JOIN archive_tables ON id BETWEEN first AND last
      WHERE kind = 'archive_tables' AND origin IS NULL);
    DELETE FROM mention_lists WHERE fingerprint NOT IN (SELECT fingerprint FROM referrers);
    DELETE FROM table_entries WHERE target IN uncited_keys;
    DELETE FROM pending_matches WHERE target IN uncited_keys;
    DELETE FROM keys WHERE id IN uncited_keys AND id NOT IN (SELECT target FROM name_facts);
    UPDATE given_texts SET target = NULL WHERE target NOT IN (SELECT id FROM keys);
    DELETE FROM schemes WHERE NOT stands AND id NOT IN (SELECT scheme FROM keys);
    DELETE FROM derivations
    WHERE NOT EXISTS (SELECT 1 FROM name_facts n WHERE n.target = derivations.target);
    DELETE FROM control_matches
    WHERE NOT EXISTS (SELECT 1 FROM target_names WHERE status IN ('recovered', 'candidate'));
    DROP TABLE uncited_keys)");
  // A score's reason may quote the name that it is one edit from, which must not outlive its
  // source.
  change(database, R"(
    WITH rests AS (SELECT id, substr(reason, instr(reason, ?1) + length(?1)) || ' ' AS rest
                   FROM name_facts WHERE instr(reason, ?1)),
         quotes AS (SELECT id, substr(rest, 1, instr(rest, '. ') - 1) AS quote FROM rests)
    UPDATE name_facts SET reason = replace(reason, ?1 || quote, ?1 || 'a forgotten name') FROM quotes
    WHERE name_facts.id = quotes.id AND lower(replace(quote, '\', '/')) NOT IN (
      SELECT lower(replace(name, '\', '/')) FROM name_facts
      UNION ALL SELECT lower(replace(text, '\', '/')) FROM given_texts))",
         "one edit from ");
}

Holdings holdings(const Database& database) {
  return {query_integer(database, "SELECT count(*) FROM archives"),
          query_integer(database, "SELECT targets FROM totals"),
          query<std::string>(database, "SELECT name FROM examples ORDER BY name"),
          query<std::string>(database, "SELECT word FROM words ORDER BY word")};
}

}  // namespace unhash
