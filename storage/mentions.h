#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "storage/origins.h"

// What the game's files mention. schema/4_mentions.sql explains the fields.
namespace unhash {

using FileId = std::int64_t;

// A member or a loose file that has been read.
struct Referrer {
  std::optional<Key> key;         // Of a member.
  std::string kind;               // What its first bytes say: an extension, "text", or nothing.
  std::uint64_t fingerprint = 0;  // Of its bytes.
  std::string mentions;           // Packed.
  FileId file = 0;
  std::int64_t position = 0;  // Among those of its file.
};

struct ReadFile {
  FileId id = 0;
  Origin origin;
  std::string path;
  std::uint64_t digest = 0;
  std::string companions;
  std::string stamp;
};

// The reading of each file that counts, by path.
std::vector<ReadFile> current_files(const Database& database);
// Changes whenever those do. It is 0 if there are none.
std::int64_t version_of_files(const Database& database);
// In the order of their files' paths.
std::vector<Referrer> current_referrers(const Database& database);
// The referrer at one position of a file.
std::optional<Referrer> find_referrer(const Database& database, FileId file, std::int64_t position);
// As it was typed.
std::string source_of_file(const Database& database, FileId file);
// Those that have a list of mentions, sorted.
std::vector<std::uint64_t> read_fingerprints(const Database& database);

// The keys that a member refers to, and the members that refer to a key, by the archives' tables.
std::vector<Key> references_from(const Database& database, Key member);
std::vector<Key> references_to(const Database& database, Key key);

// A referrer may lack its mentions if its fingerprint is among those.
FileId store_read_file(Database& database, const ReadFile& file,
                       std::span<const Referrer> referrers);
// Each pair is of a member and a key that the file's table says it refers to.
void store_references(Database& database, FileId file,
                      std::span<const std::pair<Key, Key>> references);
// For a file that was read again, and held the same.
void restamp_read_file(Database& database, const ReadFile& file);

}  // namespace unhash
