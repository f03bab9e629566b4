// Bethesda's BSA, versions 103 to 105, after Ryan-rsm-McKenzie/bsa-rs.
#include <fmt/core.h>

#include "ingest/archives/codecs.h"
#include "ingest/archives/cursor.h"
#include "ingest/archives/format.h"

namespace unhash {
namespace {

constexpr std::string_view bsa_scheme = "bsa";
constexpr std::string_view bsa_magic{"BSA\0", 4};
constexpr std::uint32_t bsa_header_size = 36;

enum BsaFlag : std::uint16_t {
  bsa_folder_names = 1,
  bsa_file_names = 2,
  bsa_compressed = 4,
  bsa_xbox = 0x40,
  bsa_paths_in_members = 0x100,
  bsa_xmem = 0x200,
};

class Bsa {
 public:
  explicit Bsa(ByteRange file) : file_(std::move(file)) {
    Cursor header(file_, "the BSA header");
    version_ = header.expect(bsa_magic, "a BSA archive").u32();
    if (version_ < 103 || version_ > 105) file_.fail(4, format() + " is not a known version");
    if (header.u32() != bsa_header_size) file_.fail(8, "the header has the wrong size");
    flags_ = header.u32();
    // Oblivion sets these bits with other meanings.
    if (version_ == 103) flags_ &= ~(bsa_paths_in_members | bsa_xmem);
  }

  Archive read_index() const {
    Archive archive{format()};
    Cursor index(file_, "the BSA index");
    const std::uint32_t folder_count = index.seek(16).u32();
    limit_entries(index, index.u32());
    const std::uint32_t row_size = version_ == 105 ? 24 : 16;
    std::vector<std::pair<std::string, std::uint32_t>> folders;  // Names, and counts of files.
    for (Cursor rows =
             index.seek(bsa_header_size).rows(folder_count, row_size, "the table of folders");
         !rows.at_end(); rows.skip(row_size - 12)) {
      const std::uint64_t hash = read_hash(rows);
      const std::uint32_t count = rows.u32();
      folders.emplace_back(has(bsa_folder_names) ? read_path(index) : "", count);
      for (Cursor files = index.rows(count, 16, "the table of files"); !files.at_end();)
        add_member(archive, file_, read_row(files, hash));
    }
    if (has(bsa_folder_names) && has(bsa_file_names)) {
      for (const auto& [folder, count] : folders) {
        const std::string start = folder.empty() || folder == "." ? "" : folder + '\\';
        for (std::uint32_t i = 0; i < count; ++i) add_name(archive, start + index.text());
      }
    } else if (has(bsa_paths_in_members)) {
      read_optional(archive, "the rest of its names", [&] { add_names_in_members(archive); });
    }
    return archive;
  }

  // `storage` is 1 if it is compressed.
  void read_member(const ArchiveEntry& entry, const Sink& sink) const {
    if (entry.stored_size == 0) return;
    Cursor member(stored_bytes(file_, entry), "a member");
    if (has(bsa_paths_in_members)) read_path(member);
    if (entry.storage == 0) return member.take(member.remaining(), "a member").stream(sink);
    if (has(bsa_xmem)) member.fail("XMem compression is not supported");
    const std::uint32_t size = member.u32();
    unpack(version_ == 105 ? Codec::lz4_frame : Codec::zlib,
           member.take(member.remaining(), "a member"), size, sink);
  }

 private:
  bool has(BsaFlag flag) const { return (flags_ & flag) != 0; }
  std::string format() const { return fmt::format("BSA {}", version_); }

  std::uint64_t read_hash(Cursor& row) const {
    std::uint64_t hash = row.u32();
    for (int byte = 0; byte < 4; ++byte)
      hash |= row.integer(1) << 8 * (has(bsa_xbox) ? 7 - byte : 4 + byte);
    return hash;
  }

  // A byte gives its length, which counts any terminator.
  static std::string read_path(Cursor& cursor) {
    const std::string_view bytes = cursor.bytes(cursor.u8());
    return std::string(bytes.substr(0, bytes.find('\0')));
  }

  ArchiveEntry read_row(Cursor& row, std::uint64_t folder_hash) const {
    ArchiveEntry entry{{folder_hash, read_hash(row)}, bsa_scheme};
    const std::uint32_t size = row.u32();
    entry.offset = row.u32();
    entry.stored_size = size & 0x3FFFFFFF;
    entry.storage = (size >> 30 & 1) ^ (has(bsa_compressed) ? 1 : 0);
    if (entry.storage == 0 && !has(bsa_paths_in_members)) entry.size = entry.stored_size;
    return entry;
  }

  void add_names_in_members(Archive& archive) const {
    for (const ArchiveEntry& entry : archive.entries) {
      Cursor member(stored_bytes(file_, entry), "a member");
      const std::string path = read_path(member);
      add_name(archive, path.starts_with(".\\") ? path.substr(2) : path);
    }
  }

  ByteRange file_;
  std::uint32_t version_ = 0;
  std::uint32_t flags_ = 0;
};

Archive read_bsa(const ByteRange& file, const ArchiveOptions& /*options*/) {
  const Bsa bsa(file);
  Archive archive = bsa.read_index();
  archive.read = members_by(&Bsa::read_member, bsa);
  return archive;
}

}  // namespace

ArchiveFormat bsa_format() {
  return {{"bsa"}, {bsa_scheme}, read_bsa, has_mark(bsa_magic)};
}

}  // namespace unhash
