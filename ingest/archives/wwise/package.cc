// Wwise file packages (.pck), after bnnm/wwiser-utils. Banks and external sources are keyed by
// hashes of their names; streams are keyed by media ids, and are left out.
#include <algorithm>
#include <array>

#include "ingest/archives/cursor.h"
#include "ingest/archives/format.h"
#include "ingest/archives/wwise/bank.h"

namespace unhash {
namespace {

constexpr std::string_view wwise_external_scheme = "wwise-64";

// The tables of banks, streams and external sources.
using PackageTables = std::array<std::vector<ArchiveEntry>, 3>;

// Older packages number their languages, and newer ones hash them.
void add_package_languages(Archive& archive, Cursor section) {
  if (section.at_end()) return;
  const Scheme scheme = load_scheme(wwise_scheme);
  for (Cursor rows = section.rows(section.u32(), 8, "the languages"); !rows.at_end();) {
    section.seek(rows.u32());
    const Key id{rows.u32()};
    std::string name(section.bytes(std::min<std::uint64_t>(section.remaining(), 128)));
    const bool wide = name.find('\0') < 2;
    name.resize(std::min(name.size(), name.find(std::string(wide ? 2 : 1, '\0'))));
    std::erase(name, '\0');
    if (scheme.key(name) != id) continue;
    archive.entries.push_back({.key = id, .scheme = wwise_scheme, .detail = "language"});
    archive.names.push_back(name);
  }
}

std::vector<ArchiveEntry> read_package_files(Cursor section, std::string_view scheme,
                                             std::string_view kind) {
  const std::uint32_t count = section.at_end() ? 0 : section.u32();
  if (count == 0) return {};
  limit_entries(section, count);
  const std::uint64_t row_size = section.remaining() / count;
  if (row_size != 20 && row_size != 24) section.fail("the rows of a table have an unknown size");
  const std::size_t id_size = scheme == wwise_external_scheme ? row_size - 16 : 4;
  std::vector<ArchiveEntry> files;
  for (std::uint32_t i = 0; i < count; ++i) {
    ArchiveEntry entry{
        .key = {section.integer(id_size)}, .scheme = scheme, .detail = std::string(kind)};
    const std::uint64_t block_size = std::max(section.u32(), 1U);
    entry.size = entry.stored_size = section.integer(row_size - 12 - id_size);
    entry.offset = section.u32() * block_size;
    section.skip(4);
    files.push_back(std::move(entry));
  }
  return files;
}

// Some games keep a copy of the header alone, to be read at the start.
bool holds_only_index(const ByteRange& file, std::uint64_t header_end,
                      const PackageTables& tables) {
  std::optional<std::uint64_t> first;
  for (const std::vector<ArchiveEntry>& table : tables) {
    for (const ArchiveEntry& entry : table) {
      if (entry.stored_size != 0 && (!first || entry.offset < first)) first = entry.offset;
    }
  }
  return first && file.size() <= std::max(header_end, *first);
}

// Many games ship their banks only inside packages.
void add_package_banks(Archive& archive, const ByteRange& file,
                       const std::vector<ArchiveEntry>& banks) {
  BankReader reader(archive);
  std::uint64_t total = 0;
  for (const ArchiveEntry& bank : banks) {
    archive.entries.push_back(bank);
    // Banks that overlap could make a small file cost without end.
    total += bank.stored_size.value_or(0);
    if (bank.stored_size.value_or(0) == 0 || total > file.size()) continue;
    read_optional(archive, "the rest of that bank",
                  [&] { reader.add_chunks(stored_bytes(file, bank)); });
  }
  reader.finish(file);
}

Archive read_package(const ByteRange& file, const ArchiveOptions& /*options*/) {
  const bool big = file.has_at(8, {"\0", 1});
  Cursor start(file, "the package's header", big ? std::endian::big : std::endian::little);
  const std::uint32_t size = start.expect("AKPK", "a Wwise package").u32();
  Cursor header = start.section(size, "the package's header");
  const std::uint64_t languages = header.skip(4).u32();
  const std::uint64_t banks = header.u32();
  const std::uint64_t streams = header.u32();
  const std::uint64_t externals = languages + banks + streams + 16 < size ? header.u32() : 0;

  Archive archive{"PCK"};
  const auto files = [&](std::uint64_t bytes, std::string_view scheme, std::string_view kind) {
    return read_package_files(header.section(bytes, "a table of files"), scheme, kind);
  };
  add_package_languages(archive, header.section(languages, "the languages"));
  PackageTables tables = {files(banks, wwise_scheme, "bank"),
                          files(streams, wwise_scheme, "stream"),
                          files(externals, wwise_external_scheme, "external source")};
  if (holds_only_index(file, start.position(), tables)) {
    archive.warnings.push_back(file.name() + ": the package holds only its index");
  } else {
    archive.read = members_by(read_plain_member, file);
  }
  for (std::vector<ArchiveEntry>& table : tables) {
    for (ArchiveEntry& entry : table) {
      if (!archive.read) entry.stored_size.reset();
      if (entry.stored_size > 0) stored_bytes(file, entry);
    }
  }
  add_package_banks(archive, file, tables.front());
  archive.entries.insert(archive.entries.end(), tables.back().begin(), tables.back().end());
  return archive;
}

}  // namespace

ArchiveFormat wwise_package_format() {
  return {{"pck"}, {wwise_external_scheme}, read_package, has_mark("AKPK")};
}

}  // namespace unhash
