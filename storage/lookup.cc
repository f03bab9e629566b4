#include "storage/lookup.h"

#include <fmt/core.h>
#include <sqlite3.h>

#include <algorithm>
#include <tuple>

#include "storage/query.h"

namespace unhash {
namespace {

std::string select_names_where(const char* condition) {
  return std::string(
             "SELECT id, target, name, status, confidence, strategy, source, reason, family, run, "
             "time, precedence FROM target_names WHERE ") +
         condition;
}

std::vector<NameRecord> read_name_records(Statement& rows) {
  std::vector<NameRecord> names = records_of<NameRecord>(rows);
  std::ranges::sort(names, [](const NameRecord& a, const NameRecord& b) {
    return std::tie(a.status, b.confidence, a.precedence, a.name) <
           std::tie(b.status, a.confidence, b.precedence, b.name);
  });
  return names;
}

// Tests ?1 (target), ?2 (scheme) and the sources against the target in `column`. A test that is
// not wanted is left out, since a scan pays for it on every row.
std::string target_tests(const Conditions& conditions, const std::string& column) {
  std::string sql;
  if (conditions.target) sql += " AND " + column + " = ?1";
  if (conditions.scheme) {
    sql += " AND (SELECT scheme FROM targets WHERE id = " + column + ") = ?2";
  }
  if (conditions.sources) sql += " AND " + conditions.sources->test_of(column);
  return sql;
}

constexpr const char* name_test_type = "name test";

// The SQL function passes(test, name, target). Rows that fail it never leave SQLite, which is
// faster.
void sql_passes(sqlite3_context* context, int /*count*/, sqlite3_value** values) {
  const auto* test =
      static_cast<Lookup::NameTest*>(sqlite3_value_pointer(values[0], name_test_type));
  const auto* bytes = static_cast<const char*>(sqlite3_value_blob(values[1]));
  const std::string_view name(bytes, sqlite3_value_bytes(values[1]));
  sqlite3_result_int(context,
                     test != nullptr && (*test)(sqlite3_value_int64(values[2]), name) ? 1 : 0);
}

}  // namespace

ReadTransaction::ReadTransaction(const Database& database) : database_(database) {
  database_.execute("SAVEPOINT snapshot");
}

ReadTransaction::~ReadTransaction() {
  // Nothing was written, so there is nothing to fail.
  sqlite3_exec(database_.handle(), "RELEASE snapshot", nullptr, nullptr, nullptr);
}

Lookup::Lookup(const Database& database) : database_(database) {
  // A scan reads each page once, and filling a large cache would take a fifth of its time.
  database.execute("PRAGMA cache_size = -2048");
  database.check(sqlite3_create_function(database.handle(), "passes", 3, SQLITE_UTF8, nullptr,
                                         sql_passes, nullptr, nullptr));
}

Lookup::~Lookup() = default;

Statement& Lookup::prepared(const std::string& sql) {
  std::unique_ptr<Statement>& statement = statements_[sql];
  if (!statement) statement = std::make_unique<Statement>(database_, sql);
  return *statement;
}

std::int64_t Lookup::data_version() {
  return prepared("PRAGMA data_version").with().single_integer().value_or(0);
}

std::optional<TargetId> Lookup::target_with(SchemeId scheme, Key key) {
  return prepared("SELECT id FROM targets WHERE hash = ?1 AND hash_rest = ?2 AND scheme = ?3")
      .with(key.hash, key.rest, scheme)
      .single_integer();
}

std::vector<TargetId> Lookup::targets_with(SchemeId scheme, const KeyLayout& layout,
                                           const KeyPart& part, std::uint64_t value) {
  const std::string column = part.in_rest ? "hash_rest" : "hash";
  const int width = part.in_rest ? layout.rest_bits() : layout.hash_bits();
  // These are the forms that the indexes serve.
  std::string test = part.bits == width ? column + " = ?2"
                     : part.shift + part.bits == width
                         ? fmt::format("{0} BETWEEN ?2 << {1} AND ?2 << {1} | {2}", column,
                                       part.shift, (std::uint64_t{1} << part.shift) - 1)
                     : part.shift == 0
                         ? fmt::format("{} & 0x{:X} = ?2", column, part.mask())
                         : fmt::format("{} >> {} & 0x{:X} = ?2", column, part.shift, part.mask());
  if (layout.rest_bits() > 0 && part.shift == 0) test += " AND hash_rest != 0";
  return records_of<TargetId>(
      prepared("SELECT id FROM targets WHERE scheme = ?1 AND " + test).with(scheme, value));
}

std::optional<TargetRecord> Lookup::target(TargetId id) {
  auto found = records_of<TargetRecord>(
      prepared("SELECT id, scheme, hash, hash_rest, extension_hint FROM targets WHERE id = ?1")
          .with(id));
  if (found.empty()) return std::nullopt;
  found[0].names = read_name_records(prepared(select_names_where("target = ?1")).with(id));
  return std::move(found[0]);
}

void Lookup::each_name(const Conditions& conditions, NameTest test, const NameVisitor& visit) {
  std::string sql = "SELECT target, id, name FROM target_names n WHERE true" +
                    target_tests(conditions, "n.target");
  if (conditions.statuses) {
    sql += " AND (false";
    for (const Status status : *conditions.statuses)
      sql += fmt::format(" OR +status = '{}'", to_string(status));
    sql += ')';
  }
  if (conditions.ids) sql += " AND id IN (SELECT value FROM json_each(?3))";
  if (conditions.strategy) sql += " AND strategy = ?4";
  if (conditions.run) sql += " AND run = ?5";
  sql += " AND passes(?6, name, target)";
  Statement& rows =
      prepared(sql).with(conditions.target, conditions.scheme, conditions.ids, conditions.strategy,
                         conditions.run, SqlPointer{&test, name_test_type});
  while (rows.next()) visit(rows.integer(0), rows.integer(1), rows.text(2));
}

void Lookup::each_row_after(NameId id, const std::function<void(NameId, std::string_view)>& visit) {
  Statement& rows =
      prepared("SELECT id, name FROM name_facts WHERE id > ?1 AND claim != 'dropped'");
  for (rows.with(id); rows.next();) visit(rows.integer(0), rows.text(1));
}

std::vector<TargetId> Lookup::unnamed_targets(const Conditions& conditions) {
  return records_of<TargetId>(
      prepared("SELECT id FROM targets t WHERE true" + target_tests(conditions, "t.id") +
               " AND NOT EXISTS (SELECT 1 FROM target_names WHERE target = t.id"
               "                 AND status IN ('known', 'recovered')) ORDER BY id")
          .with(conditions.target, conditions.scheme));
}

std::vector<TargetId> Lookup::targets_with_leads() {
  return records_of<TargetId>(prepared(R"(
    SELECT target FROM target_names n
    WHERE status = 'candidate' AND NOT EXISTS (
      SELECT 1 FROM target_names WHERE target = n.target AND status IN ('known', 'recovered'))
    GROUP BY +target ORDER BY max(confidence) DESC, target)")
                                  .with());
}

std::vector<NameRecord> Lookup::leads(double floor) {
  return read_name_records(prepared(select_names_where(R"(
    (status IN ('candidate', 'rejected') OR provisional) AND status = 'candidate'
    AND confidence >= ?1 AND NOT EXISTS (
      SELECT 1 FROM target_names o
      WHERE o.target = target_names.target AND o.status IN ('known', 'recovered')))"))
                               .with(floor));
}

std::size_t Lookup::count_believed_names() {
  return prepared("SELECT believed FROM totals").with().single_integer().value_or(0);
}

std::size_t Lookup::count_unnamed_targets() {
  // A run that has ended has counted them.
  Statement& count = prepared(R"(
    SELECT coalesce((SELECT targets - named FROM runs ORDER BY id DESC LIMIT 1),
                    (SELECT targets - named FROM totals)))");
  return count.with().single_integer().value_or(0);
}

void Lookup::each_entry(std::span<const TargetId> targets,
                        const std::function<void(const ListedEntry&)>& visit) {
  Statement& rows = prepared(R"(
    SELECT e.target, a.path, e.position, e.data_offset, e.stored_size, e.size, e.detail
    FROM json_each(?1) wanted
    CROSS JOIN entries e ON e.target = wanted.value CROSS JOIN archives a ON a.id = e.archive
    ORDER BY e.archive, e.position)");
  for (rows.with(targets); rows.next();) visit(record_at<ListedEntry>(rows));
}

std::vector<Neighbour> Lookup::neighbours(TargetId target) {
  Statement& rows = prepared(R"(
    SELECT e.position - own.position, min(n.name)
    FROM (SELECT archive, position FROM entries WHERE target = ?1 ORDER BY 1, 2 LIMIT 1) own
    CROSS JOIN entries e
      ON e.archive = own.archive AND e.position BETWEEN own.position - 3 AND own.position + 3
    CROSS JOIN target_names n ON n.target = e.target AND n.status IN ('known', 'recovered')
    WHERE e.target != ?1 GROUP BY 1 ORDER BY 1)");
  return records_of<Neighbour>(rows.with(target));
}

std::optional<TargetId> Lookup::earlier_twin(TargetId target) {
  // Some bytes, such as those of a blank image, are in too many members to look at them all.
  return prepared(R"(
    SELECT id FROM (
      SELECT twin.id FROM table_entries own
      CROSS JOIN table_entries same ON same.fingerprint = own.fingerprint
      CROSS JOIN targets twin ON twin.id = same.target
      WHERE own.target = ?1 AND own.size > 0 AND twin.since < (SELECT since FROM keys WHERE id = ?1)
      LIMIT 16) twins
    ORDER BY NOT EXISTS (SELECT 1 FROM target_names
                         WHERE target = twins.id AND status IN ('known', 'recovered')),
             EXISTS (SELECT 1 FROM entries WHERE target = twins.id), id)")
      .with(target)
      .single_integer();
}

std::vector<NameRecord> Lookup::family(std::string_view fragment) {
  return read_name_records(prepared(select_names_where("family = ?1")).with(or_null(fragment)));
}

std::map<ArchiveId, std::string> Lookup::archives() {
  std::map<ArchiveId, std::string> paths;
  for (Statement& rows = prepared("SELECT id, path FROM archives").with(); rows.next();) {
    paths.emplace(rows.integer(0), rows.text(1));
  }
  return paths;
}

void Lookup::each_trusted_name(const std::function<void(std::string_view)>& visit) {
  Statement& rows = prepared(R"(
    SELECT name FROM target_names WHERE status IN ('known', 'recovered')
    UNION ALL SELECT name FROM examples)");
  for (rows.with(); rows.next();) visit(rows.text(0));
}

}  // namespace unhash
