// Blizzard's MPQ, versions 1 to 4, after ladislav-zezula/StormLib.
#include <fmt/core.h>

#include "base/units.h"
#include "ingest/archives/format.h"
#include "ingest/archives/mpq/member.h"
#include "ingest/archives/mpq/tables.h"

namespace unhash {
namespace {

bool is_mpq(const ByteRange& file) {
  return file.has_at(0, "MPQ\x1A") || file.has_at(0, "MPQ\x1B") || file.has_at(0, "HM3W");
}

// An installer has its archive after the program. Any other file gets only a glance.
std::uint64_t mpq_search_reach(const ByteRange& file, const ArchiveOptions& options) {
  const bool likely = is_mpq(file) || file.has_at(0, "MZ") ||
                      has_extension(file, mpq_format().extensions) ||
                      (!options.walking && options.scheme.starts_with(mpq_scheme));
  return likely ? 128 << 20 : 64 << 10;
}

// Mangled maps have entries that point nowhere, so only the last member of an honest archive is
// proof of truncation.
void check_mpq_extents(Archive& archive, const ByteRange& file, const MpqHeader& header) {
  std::size_t outside = 0;
  for (const ArchiveEntry& entry : archive.entries) {
    const std::uint64_t offset = entry.offset.value_or(0);
    const std::uint64_t size = entry.stored_size.value_or(0);
    if (size == 0 || file.holds(offset, size)) continue;
    if (offset + size == header.declared_end) stored_bytes(file, entry);
    ++outside;
  }
  if (outside == 0) return;
  archive.warnings.push_back(
      fmt::format("{}: entries that lie outside the file, which is truncated or mangled: {}",
                  file.name(), format_count(outside)));
}

void add_mpq_names(Archive& archive, const ByteRange& file, std::string_view scheme) {
  constexpr std::string_view list_name = "(listfile)";
  for (const std::string_view name : {list_name, {"(attributes)"}, {"(signature)"}}) {
    if (entry_named(archive, scheme, name) != nullptr) archive.names.emplace_back(name);
  }
  const ArchiveEntry* const list = entry_named(archive, scheme, list_name);
  if (list == nullptr) return;
  read_optional(archive, "the names in its (listfile)", [&] {
    add_names(archive, contents_of(archive, file, *list, list_name), {"\r\n;\0", 4});
  });
}

Archive read_mpq(const ByteRange& file, const ArchiveOptions& options) {
  const MpqHeader header = find_mpq_header(file, mpq_search_reach(file, options));
  Archive archive{fmt::format("MPQ {}", header.version)};
  // Where there are both kinds of table, they hold the same entries.
  const bool use_het = header.slots.stored_size == 0 ||
                       (options.scheme == mpq_het_scheme && header.het.stored_size != 0);
  archive.entries = (use_het ? read_het_and_bet_tables : read_classic_mpq_tables)(file, header);
  archive.read = std::bind_front(read_mpq_member, file, header);
  check_mpq_extents(archive, file, header);
  add_mpq_names(archive, file, use_het ? mpq_het_scheme : mpq_scheme);
  return archive;
}

}  // namespace

ArchiveFormat mpq_format() {
  return {
      {"mpq", "w3m", "w3x", "w3n", "scm", "scx", "sc2map", "sc2mod", "sc2replay", "stormreplay"},
      {mpq_scheme, mpq_het_scheme},
      read_mpq,
      is_mpq,
      always_credible};
}

}  // namespace unhash
