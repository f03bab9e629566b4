#include "storage/beliefs.h"

#include "storage/sql.h"

namespace unhash {
namespace {

std::vector<Lesson> read_lessons(const Database& database, const Spelling& spelling,
                                 std::string_view sql) {
  std::vector<Lesson> lessons;
  for (Statement rows(database, sql); rows.next();) {
    lessons.push_back({spelling.fold(rows.text(0)), rows.integer(1),
                       rows.is_null(2) ? Horizon::all : rows.integer(2)});
  }
  return lessons;
}

void append_texts(std::vector<Lesson> lessons, std::vector<std::string>& texts) {
  for (Lesson& lesson : lessons) texts.push_back(std::move(lesson.text));
}

std::vector<Target> read_open_targets(const Database& database, SchemeId scheme,
                                      const Horizon& horizon, bool previewed_counts) {
  Statement rows(database, R"(
    SELECT id, hash, extension_hash FROM targets t WHERE scheme = ?1 AND id <= ?2 AND NOT EXISTS (
      SELECT 1 FROM target_names n WHERE target = t.id AND status IN ('known', 'recovered')
                                     AND n.id <= ?3 AND previewed <= ?4)
    ORDER BY id)");
  std::vector<Target> targets;
  for (rows.with(scheme, horizon.target, horizon.name, previewed_counts); rows.next();) {
    targets.push_back({rows.integer(0),
                       {static_cast<std::uint64_t>(rows.integer(1)),
                        static_cast<std::uint32_t>(rows.integer(2))}});
  }
  return targets;
}

}  // namespace

std::vector<Lesson> given_lessons(const Database& database, const Spelling& spelling) {
  return read_lessons(database, spelling, R"(
    SELECT name, id, 0 FROM target_names WHERE status = 'known'
    UNION ALL SELECT name, 0, round FROM examples)");
}

std::vector<Lesson> word_lessons(const Database& database, const Spelling& spelling) {
  return read_lessons(database, spelling, "SELECT word, 0, round FROM words ORDER BY word");
}

std::vector<Lesson> recovered_lessons(const Database& database, const Spelling& spelling) {
  return read_lessons(database, spelling, R"(
    SELECT name, id, 0 FROM target_names WHERE status = 'recovered' AND NOT previewed ORDER BY id)");
}

std::vector<std::string> teaching_names(const Database& database, const Spelling& spelling) {
  std::vector<std::string> names;
  append_texts(given_lessons(database, spelling), names);
  append_texts(recovered_lessons(database, spelling), names);
  return names;
}

std::vector<std::string> learned_words(const Database& database, const Spelling& spelling) {
  std::vector<std::string> words;
  append_texts(word_lessons(database, spelling), words);
  return words;
}

std::vector<Target> open_targets(const Database& database, SchemeId scheme) {
  return read_open_targets(database, scheme, {}, true);
}

std::vector<Target> open_targets(const Database& database, SchemeId scheme,
                                 const Horizon& horizon) {
  return read_open_targets(database, scheme, horizon, false);
}

std::vector<Belief> stored_beliefs(const Database& database, SchemeId scheme) {
  Statement rows(database, R"(
    SELECT n.id, target, name, strategy, source, pattern_size, status, confidence, reason, family,
           previewed, run
    FROM target_names n CROSS JOIN targets t ON t.id = target
    WHERE status <> 'known' AND scheme = ?1 ORDER BY n.id)");
  const auto text = [&](int column) { return std::string(rows.text(column)); };
  std::vector<Belief> beliefs;
  for (rows.with(scheme); rows.next();) {
    beliefs.push_back({rows.integer(0),
                       {rows.integer(1), text(2), text(3), text(4), rows.real(5)},
                       parse_status(rows.text(6)).value_or(Status::rejected),
                       rows.real(7),
                       text(8),
                       text(9),
                       rows.integer(10) != 0,
                       rows.is_null(11) ? std::nullopt : std::optional(rows.integer(11))});
  }
  return beliefs;
}

void store_beliefs(Database& database, std::span<const Belief> beliefs) {
  // A row keeps its time for as long as it keeps its status.
  Statement insert(database, R"(
    INSERT INTO target_names (target, name, status, confidence, strategy, source, reason, family,
                              pattern_size, previewed, run, time)
    VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, nullif(?9, 0), ?10, ?11,
            coalesce((SELECT time FROM target_names WHERE id = ?12 AND status = ?3),
                     strftime('%Y-%m-%dT%H:%M:%SZ', 'now'))))");
  std::vector<NameId> replaced;
  for (const Belief& belief : beliefs) {
    const Match& match = belief.match;
    insert
        .with(match.target, match.name, to_string(belief.status), belief.confidence, match.strategy,
              or_null(match.source), or_null(belief.reason), or_null(belief.family),
              match.pattern_size, belief.previewed, belief.run, belief.id)
        .run();
    if (belief.id != 0) replaced.push_back(belief.id);
  }
  drop_beliefs(database, replaced);
}

void drop_beliefs(Database& database, std::span<const NameId> ids) {
  Statement drop(database, "DELETE FROM target_names WHERE id = ?1");
  for (const NameId id : ids) drop.with(id).run();
}

std::vector<Setting> entry_settings(const Database& database, SchemeId scheme) {
  Statement rows(database, R"(
    SELECT t.id, archive, extension_hint,
           (SELECT min(name) FROM target_names
            WHERE target = t.id AND status IN ('known', 'recovered') AND NOT previewed)
    FROM entries CROSS JOIN targets t ON t.id = target
    WHERE scheme = ?1 ORDER BY archive, position)");
  std::vector<Setting> settings;
  for (rows.with(scheme); rows.next();) {
    settings.push_back(
        {rows.integer(0), rows.integer(1), std::string(rows.text(2)), std::string(rows.text(3))});
  }
  return settings;
}

}  // namespace unhash
