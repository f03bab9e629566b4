// Unreal's IoStore (.utoc, with the contents in .ucas), after trumank/retoc and FabianFG/CUE4Parse.
// Only packages and their bulk data are keyed by a hash of their name.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/text.h"
#include "ingest/archives/codecs.h"
#include "ingest/archives/cursor.h"
#include "ingest/archives/format.h"
#include "ingest/archives/iostore/directory.h"
#include "ingest/archives/limits.h"

namespace unhash {
namespace {

constexpr std::string_view iostore_scheme = "iostore";
constexpr std::string_view iostore_magic = "-==--==--==--==-";

enum IoStoreFlag : std::uint8_t { toc_encrypted = 2, toc_signed = 4, toc_has_directory = 8 };

// The chunks are ranges of one long stream, which is stored in blocks.
struct IoStoreStream {
  ByteRange toc;
  ByteRange blocks;
  std::uint64_t block_size = 0;
  std::uint64_t partition_size = 0;  // 0 if there is one partition.
  std::vector<std::string> methods;  // In lower case, from method 1 on.
  bool encrypted = false;
  Oodle oodle;

  void read(const ArchiveEntry& entry, const Sink& sink) const {
    if (encrypted) toc.fail(80, "its contents are encrypted");
    std::uint64_t left = entry.size.value_or(0);
    limit_unpacked_size(toc, left, most_member_bytes);
    std::uint64_t before = entry.offset.value_or(0) % block_size;
    Cursor rows(blocks, "the table of blocks");
    for (rows.seek(entry.offset.value_or(0) / block_size * 12); left > 0; before = 0) {
      const std::string block = read_block(rows);
      if (block.size() <= before) rows.fail("a block ends before its chunk starts");
      const std::string_view piece = std::string_view(block).substr(before, left);
      left -= piece.size();
      sink(piece);
    }
  }

  std::string read_block(Cursor& rows) const {
    const std::uint64_t offset = rows.integer(5);
    const ByteRange stored = stored_at(offset, rows.u24());
    const std::uint32_t size = rows.u24();
    const std::size_t number = rows.u8();
    if (number == 0) return stored.part(0, size, "a block").bytes();
    if (number > methods.size()) rows.fail("a block's method of compression does not exist");
    const std::string& method = methods[number - 1];
    if (method == "zlib") return unpack(Codec::zlib, stored, size);
    if (method == "gzip") return unpack(Codec::gzip, stored, size);
    if (method == "lz4") return unpack(Codec::lz4, stored, size);
    if (method == "zstd") return unpack(Codec::zstd, stored, size);
    if (method == "oodle") return oodle.unpack(stored, size);
    stored.fail(0, fmt::format("compression by '{}' is not supported", printable(method)));
  }

  ByteRange stored_at(std::uint64_t offset, std::uint64_t size) const {
    const std::uint64_t partition = partition_size == 0 ? 0 : offset / partition_size;
    const std::string name = std::filesystem::path(toc.name()).stem().string() +
                             (partition == 0 ? "" : fmt::format("_s{}", partition));
    return toc.beside(name + ".ucas").part(offset - partition * partition_size, size, "a block");
  }
};

// Each entry's `storage` is the number of its chunk.
void add_iostore_chunks(Archive& archive, unsigned version, Cursor ids, const ByteRange& places) {
  constexpr std::array<std::string_view, 4> endings = {".uasset", ".ubulk", ".uptnl", ".m.ubulk"};
  const unsigned first_kind = version < 5 ? 2 : 1;
  Cursor place(places, "the places of chunks", std::endian::big);
  for (std::uint64_t chunk = 0; !ids.at_end(); ++chunk) {
    ArchiveEntry entry{{ids.u64()}, iostore_scheme, place.integer(5), {}, place.integer(5)};
    const unsigned kind = ids.skip(3).u8() - first_kind;
    if (kind >= endings.size()) continue;
    entry.detail = kind == 0 ? "" : "bulk data";
    entry.storage = chunk;
    entry.ending = endings[kind];
    entry.unmeasured = true;
    archive.entries.push_back(std::move(entry));
  }
}

// "../../../X/Content/a/b.uasset" is "/Game/a/b" in a project, and "/X/a/b" in the engine or a
// plugin. Nothing says which X is, but the hash does. Empty if neither fits.
std::string package_name(const Scheme& scheme, std::string_view path, Key key) {
  constexpr std::string_view content = "/content/";
  path = path.substr(0, path.find('.', directory_of(path).size()));
  const std::string lower = to_lower(path);
  for (std::size_t at = 0; (at = lower.find(content, at)) != std::string::npos; ++at) {
    for (const std::string_view root : {{"Game"}, base_name_of(path.substr(0, at))}) {
      std::string name = fmt::format("/{}/{}", root, path.substr(at + content.size()));
      if (scheme.key(name) == key) return name;
    }
  }
  return {};
}

void add_iostore_names(Archive& archive, const ByteRange& directory) {
  const Scheme scheme = load_scheme(iostore_scheme);
  std::set<Key> named;
  for_each_iostore_file(directory, [&](const std::string& path, std::uint32_t chunk) {
    const auto entry = std::ranges::lower_bound(archive.entries, chunk, {}, &ArchiveEntry::storage);
    if (entry == archive.entries.end() || entry->storage != chunk) return;
    if (path.ends_with(".umap")) entry->ending = ".umap";
    if (named.insert(entry->key).second) add_name(archive, package_name(scheme, path, entry->key));
  });
}

Archive read_iostore(const ByteRange& file, const ArchiveOptions& options) {
  Cursor toc(file, "the IoStore header");
  const unsigned version = toc.expect(iostore_magic, "an IoStore index").u8();
  Archive archive{fmt::format("IoStore {}", version)};
  const std::uint32_t header_size = toc.seek(20).u32();
  const std::uint64_t chunk_count = toc.u32();
  const std::uint64_t block_count = toc.u32();
  if (toc.u32() != 12) file.fail(32, "the rows of blocks have an unknown size");
  const std::uint32_t method_count = toc.u32();
  const std::uint32_t method_size = toc.u32();
  if (method_count > 255 || method_size > 255) file.fail(36, "too many methods of compression");
  const std::uint32_t block_size = toc.u32();
  if (block_size == 0) file.fail(44, "the size of a block is zero");
  const std::uint32_t directory_size = toc.u32();
  const unsigned flags = toc.seek(80).u8();
  const std::uint64_t seed_count = toc.seek(84).u32();
  const std::uint64_t partition_size = toc.u64();
  const std::uint64_t overflow_count = toc.u32();
  const bool in_counter_mode = version >= 10 && toc.seek(81).u8() == 2;
  const std::uint64_t initial_value_count = in_counter_mode ? toc.seek(104).u32() : 0;

  const Cursor ids = toc.seek(header_size).rows(chunk_count, 12, "the ids of chunks");
  add_iostore_chunks(archive, version, ids, toc.take(chunk_count * 10, "the places of chunks"));
  toc.take(4 * ((version >= 4 ? seed_count : 0) + (version >= 5 ? overflow_count : 0)),
           "the seeds");
  IoStoreStream stream{.toc = file,
                       .blocks = toc.take(block_count * 12, "the table of blocks"),
                       .block_size = block_size,
                       .partition_size = version >= 3 ? partition_size : 0,
                       .encrypted = (flags & toc_encrypted) != 0,
                       .oodle = options.oodle};
  toc.take(12 * initial_value_count, "the initial values");
  while (stream.methods.size() < method_count) {
    const std::string padded = toc.take(method_size, "a method of compression").bytes();
    stream.methods.push_back(to_lower(padded.substr(0, padded.find('\0'))));
  }
  if ((flags & toc_signed) != 0) toc.take(2 * toc.integer(4) + 20 * block_count, "the signatures");
  if ((flags & toc_has_directory) != 0 && directory_size != 0) {
    const ByteRange directory = toc.take(directory_size, "the directory");
    read_optional(archive, "its names", [&] {
      if (stream.encrypted) directory.fail(0, "the directory is encrypted");
      add_iostore_names(archive, directory);
    });
  }
  archive.read = members_by(&IoStoreStream::read, stream);
  return archive;
}

}  // namespace

// A line of text could start like the magic, but has no version and padding after it.
ArchiveFormat iostore_format() {
  return {{"utoc"}, {iostore_scheme}, read_iostore, [](const ByteRange& file) {
            return file.has_at(0, iostore_magic) && file.has_at(17, {"\0", 1});
          }};
}

}  // namespace unhash
