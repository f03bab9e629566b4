#include "storage/mentions.h"

#include "storage/query.h"

namespace unhash {
namespace {

// Those of a file between two positions.
std::vector<Referrer> referrers_of(const Database& database, FileId file, std::int64_t first,
                                   std::int64_t last) {
  Statement rows(database, R"(
    SELECT hash, hash_rest, kind, fingerprint, mentions, file, position
    FROM referrers JOIN mention_lists USING (fingerprint)
    WHERE file = ?1 AND position BETWEEN ?2 AND ?3 ORDER BY position)");
  std::vector<Referrer> all;
  for (rows.with(file, first, last); rows.next();) {
    const auto number = [&](int at) { return static_cast<std::uint64_t>(rows.integer(at)); };
    all.push_back({rows.is_null(0) ? std::nullopt : std::optional(Key{number(0), number(1)}),
                   std::string(rows.text(2)), number(3), std::string(rows.text(4)), rows.integer(5),
                   rows.integer(6)});
  }
  return all;
}

}  // namespace

std::vector<ReadFile> current_files(const Database& database) {
  return query<ReadFile>(database, R"(
    SELECT id, source, origin, path, digest, companions, stamp FROM current_files ORDER BY path)");
}

std::int64_t version_of_files(const Database& database) {
  return query_integer(database, "SELECT sum(id) + count(*) FROM current_files");
}

std::vector<Referrer> current_referrers(const Database& database) {
  std::vector<Referrer> all;
  for (const ReadFile& file : current_files(database))
    std::ranges::move(referrers_of(database, file.id, 0, Snapshot::all), std::back_inserter(all));
  return all;
}

std::optional<Referrer> find_referrer(const Database& database, FileId file,
                                      std::int64_t position) {
  std::vector<Referrer> found = referrers_of(database, file, position, position);
  return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
}

std::vector<Key> references_from(const Database& database, Key member) {
  return query<Key>(database, R"(
    SELECT DISTINCT to_hash, to_rest FROM table_references
    WHERE hash = ?1 AND hash_rest = ?2 AND file IN (SELECT id FROM current_files))",
                    member);
}

std::vector<Key> references_to(const Database& database, Key key) {
  return query<Key>(database, R"(
    SELECT DISTINCT hash, hash_rest FROM table_references
    WHERE to_hash = ?1 AND to_rest = ?2 AND file IN (SELECT id FROM current_files))",
                    key);
}

std::string source_of_file(const Database& database, FileId file) {
  return query_one<std::string>(
             database,
             "SELECT source FROM origins WHERE id = (SELECT origin FROM read_files WHERE id = ?1)",
             file)
      .value_or("");
}

std::vector<std::uint64_t> read_fingerprints(const Database& database) {
  auto all = query<std::uint64_t>(database, "SELECT fingerprint FROM mention_lists");
  std::ranges::sort(all);
  return all;
}

FileId store_read_file(Database& database, const ReadFile& file,
                       std::span<const Referrer> referrers) {
  const FileId id =
      query<FileId>(database, R"(
    INSERT INTO read_files (origin, path, digest, companions, stamp) VALUES (?1, ?2, ?3, ?4, ?5)
    RETURNING id)",
                    file.origin.id, file.path, file.digest, file.companions, file.stamp)
          .front();
  cite(database, file.origin.id, "read_files", {id});
  Statement list(database, "INSERT OR IGNORE INTO mention_lists VALUES (?1, CAST(?2 AS BLOB))");
  Statement insert(database, "INSERT INTO referrers VALUES (?1, ?2, ?3, ?4, ?5, ?6)");
  for (std::size_t position = 0; position < referrers.size(); ++position) {
    const Referrer& referrer = referrers[position];
    list.with(referrer.fingerprint, referrer.mentions).run();
    insert.with(id, position);
    referrer.key ? insert.and_with(*referrer.key) : insert.and_with(std::nullopt, std::nullopt);
    insert.and_with(referrer.kind, referrer.fingerprint).run();
  }
  return id;
}

void store_references(Database& database, FileId file,
                      std::span<const std::pair<Key, Key>> references) {
  Statement insert(database, "INSERT OR IGNORE INTO table_references VALUES (?1, ?2, ?3, ?4, ?5)");
  for (const auto& [from, to] : references) insert.with(file, from, to).run();
}

void restamp_read_file(Database& database, const ReadFile& file) {
  change(database, "UPDATE read_files SET companions = ?2, stamp = ?3 WHERE id = ?1", file.id,
         file.companions, file.stamp);
}

}  // namespace unhash
