#include "storage/mentions.h"

#include "storage/query.h"

namespace unhash {
namespace {

Referrer referrer_at(const Statement& row) {
  const auto number = [&](int column) { return static_cast<std::uint64_t>(row.integer(column)); };
  return {row.is_null(0) ? std::nullopt : std::optional(Key{number(0), number(1)}),
          std::string(row.text(2)),
          number(3),
          std::string(row.text(4)),
          row.integer(5),
          row.integer(6)};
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
  Statement rows(database, R"(
    SELECT hash, hash_rest, kind, fingerprint, mentions, file, position
    FROM referrers JOIN mention_lists USING (fingerprint) WHERE file = ?1 ORDER BY position)");
  for (const ReadFile& file : current_files(database)) {
    for (rows.with(file.id); rows.next();) all.push_back(referrer_at(rows));
  }
  return all;
}

std::optional<Referrer> find_referrer(const Database& database, FileId file,
                                      std::int64_t position) {
  Statement row(database, R"(
    SELECT hash, hash_rest, kind, fingerprint, mentions, file, position
    FROM referrers JOIN mention_lists USING (fingerprint) WHERE file = ?1 AND position = ?2)");
  return row.with(file, position).next() ? std::optional(referrer_at(row)) : std::nullopt;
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

void store_read_file(Database& database, const ReadFile& file,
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
}

void restamp_read_file(Database& database, const ReadFile& file) {
  change(database, "UPDATE read_files SET companions = ?2, stamp = ?3 WHERE id = ?1", file.id,
         file.companions, file.stamp);
}

}  // namespace unhash
