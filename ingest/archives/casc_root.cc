// The root file of World of Warcraft, once unpacked from BLTE, after ladislav-zezula/CascLib and
// wowdev/TACTSharp. It gives each file an id, and some a hash. It has no members.
#include <fmt/core.h>

#include <algorithm>

#include "ingest/archives/cursor.h"
#include "ingest/archives/format.h"

namespace unhash {
namespace {

constexpr std::string_view root_scheme = "casc";
constexpr std::string_view root_magic = "TSFM";

// `version` is -1 for a root without a header, whose content keys and hashes take turns.
void add_root_block(Archive& archive, const ByteRange& file, Cursor& in, int version) {
  constexpr std::uint32_t has_no_hashes = 0x10000000;
  const std::uint64_t count = in.u32();
  if (count == 0 && version < 0) in.fail("not a root file: a block is empty");
  std::uint32_t flags = in.skip(version == 2 ? 4 : 0).u32();
  const std::uint32_t second = in.u32();
  if (version == 2) flags |= second | in.u8() << 17;
  Cursor steps = in.rows(count, 4, "a block's ids");
  if (version >= 0) in.rows(count, 16, "a block's content keys");
  if (version >= 0 && (flags & has_no_hashes) != 0) return;
  const std::uint64_t start = in.position();
  Cursor hashes = in.rows(count, version < 0 ? 24 : 8, "a block's hashes");
  for (std::uint32_t id = ~0U; !steps.at_end();) {
    id += 1 + steps.u32();
    if (id >> 28 != 0) steps.fail("not a root file: an id is too large");
    const std::uint64_t offset = start + hashes.position();
    if (const std::uint64_t hash = hashes.skip(version < 0 ? 16 : 0).u64())
      add_entry(archive, file,
                {.key = {hash},
                 .scheme = root_scheme,
                 .offset = offset,
                 .detail = fmt::format("file {}", id)});
  }
}

Archive read_root(const ByteRange& file, const ArchiveOptions& /*options*/) {
  Cursor in(file, "the root file");
  int version = -1;
  if (file.has_at(0, root_magic)) {
    const std::uint32_t header_size = in.skip(4).u32();
    const std::uint32_t stated = in.u32();
    version = (stated == 1 || stated == 2) && header_size >= 20 && header_size < 100
                  ? static_cast<int>(stated)
                  : 0;
    if (version > 0) in.seek(header_size);
  }
  Archive archive{version > 0 ? fmt::format("WoW root {}", version) : "WoW root"};
  do add_root_block(archive, file, in, version);
  while (!in.at_end());
  if (archive.entries.empty())
    archive.warnings.push_back(file.name() + ": none of its files has a hash of its name");
  return archive;
}

// Blocks that end with the file may be an accident if they are tiny, or hold small numbers.
bool is_credible_root(const ByteRange& /*file*/, const Archive& archive) {
  const auto is_hashed = [](const ArchiveEntry& entry) {
    return entry.key.hash >> 48 != 0 && entry.key.hash << 48 != 0;
  };
  return std::ranges::count_if(archive.entries, is_hashed) >
         std::max<std::ptrdiff_t>(2, std::ssize(archive.entries) * 9 / 10);
}

}  // namespace

ArchiveFormat casc_root_format() {
  return {{"root"},
          {root_scheme},
          read_root,
          [](const ByteRange& file) {
            return file.has_at(0, root_magic) && file.has_at(7, {"\0", 1});
          },
          is_credible_root};
}

}  // namespace unhash
