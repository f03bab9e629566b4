// The parameter files of Super Smash Bros. Ultimate (.prc), after ultimate-research/prc-rs. They
// start with the hashes of all their labels, and have no members.
#include "ingest/archives/cursor.h"
#include "ingest/archives/format.h"

namespace unhash {
namespace {

constexpr std::string_view prc_scheme = "hash40";
constexpr std::string_view prc_magic = "paracobn";

Archive read_prc(const ByteRange& file, const ArchiveOptions& /*options*/) {
  Cursor header(file, "the PRC header");
  const std::uint32_t table_size = header.expect(prc_magic, "a PRC file").u32();
  const std::uint32_t references_size = header.u32();
  if (table_size % 8 != 0) file.fail(8, "the size of the table of hashes is not a multiple of 8");
  const std::uint64_t start = header.position();
  Cursor table = header.rows(table_size / 8, 8, "the table of hashes");
  header.take(references_size, "the table of references");
  Archive archive{"PRC"};
  while (!table.at_end()) {
    const std::uint64_t offset = start + table.position();
    const std::uint64_t hash = table.u64();
    if (hash >> 40 != 0) file.fail(offset, "a hash has more than 40 bits");
    if (hash != 0)
      archive.entries.push_back(
          {.key = {hash}, .scheme = prc_scheme, .offset = offset, .detail = "label"});
  }
  return archive;
}

}  // namespace

ArchiveFormat prc_format() {
  return {{"prc", "stdat", "stprm"}, {prc_scheme}, read_prc, has_mark(prc_magic)};
}

}  // namespace unhash
