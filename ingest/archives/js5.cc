// The JS5 indexes of later RuneScape, after openrs2/openrs2: bare, in their container, or all those
// of a cache. An index names groups and the files in them, but holds no contents.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "ingest/archives/codecs.h"
#include "ingest/archives/cursor.h"
#include "ingest/archives/format.h"

namespace unhash {
namespace {

constexpr std::string_view js5_scheme = "js5";
constexpr std::string_view js5_cache_extension = "idx255";

enum Js5Flag : std::uint8_t { has_names = 1, has_digests = 2, has_lengths = 4, has_plain_crcs = 8 };

class Js5Index {
 public:
  explicit Js5Index(const ByteRange& index) : cursor_(index, "the JS5 index", std::endian::big) {
    protocol_ = cursor_.u8();
    if (protocol_ < 5 || protocol_ > 7) index.fail(0, "not a JS5 index of protocol 5, 6 or 7");
    if (protocol_ >= 6) cursor_.skip(4);
    flags_ = cursor_.u8();
    if (flags_ > 0xF) cursor_.fail("the JS5 index has unknown flags");
  }

  // `place` starts each entry's detail.
  void add_entries(Archive& archive, const std::string& place) {
    if ((flags_ & has_names) == 0) return;
    const std::vector<std::uint32_t> groups = ids(number());
    for (const std::uint32_t group : groups) add(archive, fmt::format("{}group {}", place, group));
    cursor_.skip(groups.size() * (8 + bytes_if(has_plain_crcs, 4) + bytes_if(has_digests, 64) +
                                  bytes_if(has_lengths, 8)));
    std::vector<std::uint32_t> counts(groups.size());
    for (std::uint32_t& count : counts) count = number();
    std::vector<std::vector<std::uint32_t>> files(groups.size());
    std::ranges::transform(counts, files.begin(), [&](std::uint32_t count) { return ids(count); });
    for (std::size_t i = 0; i < groups.size(); ++i) {
      for (const std::uint32_t file : files[i]) {
        add(archive, fmt::format("{}group {} file {}", place, groups[i], file));
      }
    }
    if (!cursor_.at_end()) cursor_.fail("not a JS5 index: more follows its last table");
  }

 private:
  unsigned bytes_if(Js5Flag flag, unsigned size) const { return (flags_ & flag) != 0 ? size : 0; }

  std::uint32_t number() {
    const std::uint32_t high = cursor_.u16();
    return protocol_ < 7 || high < 0x8000 ? high : (high & 0x7FFF) << 16 | cursor_.u16();
  }

  std::vector<std::uint32_t> ids(std::uint32_t count) {
    limit_entries(cursor_, ids_read_ += count);
    std::vector<std::uint32_t> all;
    for (std::uint32_t id = 0; all.size() < count;) all.push_back(id += number());
    return all;
  }

  // What has no name has the hash of the empty text, or -1.
  void add(Archive& archive, std::string detail) {
    const std::uint32_t hash = cursor_.u32();
    if (hash == 0 || hash == ~0U) return;
    limit_entries(cursor_, archive.entries.size() + 1);
    archive.entries.push_back({.key = {hash}, .scheme = js5_scheme, .detail = std::move(detail)});
  }

  Cursor cursor_;
  unsigned protocol_ = 0;
  unsigned flags_ = 0;
  std::uint64_t ids_read_ = 0;
};

// A container starts with its method, which is below any protocol.
ByteRange js5_contents(const ByteRange& file) {
  constexpr std::array codecs = {Codec::plain, Codec::headless_bzip2, Codec::gzip,
                                 Codec::sizeless_lzma};
  Cursor container(file, "the JS5 container", std::endian::big);
  const std::uint8_t method = container.u8();
  if (method >= codecs.size()) return file;
  const std::uint32_t stored_size = container.u32();
  if (method == 0) return container.take(stored_size, "the JS5 index");
  const std::uint32_t size = container.u32();
  const ByteRange packed = container.take(stored_size, "the JS5 index");
  return packed.decoded("unpacked", unpack(codecs[method], packed, size));
}

// A cache keeps each container in a chain of sectors.
ByteRange js5_container(const ByteRange& cache, std::uint32_t size, std::uint64_t sector) {
  constexpr std::uint32_t payload = 512;
  Cursor sectors(cache, "a sector", std::endian::big);
  const ByteRange first = cache.from(sector * (payload + 8), "a sector");
  std::string bytes;
  for (std::uint16_t part = 0; bytes.size() < size; ++part) {
    if (sectors.seek(sector * (payload + 8)).skip(2).u16() != part) {
      sectors.fail("a chain of sectors is broken");
    }
    sector = sectors.u24();
    bytes += sectors.skip(1).bytes(std::min<std::size_t>(payload, size - bytes.size()));
  }
  return first.decoded("joined", std::move(bytes));
}

void add_js5_cache(Archive& archive, const ByteRange& file) {
  const ByteRange cache = companion(file, "dat2");
  Cursor table(file, "the table of indexes", std::endian::big);
  for (unsigned index = 0; index < 255 && !table.at_end(); ++index) {
    const std::uint32_t size = table.u24();
    const std::uint32_t sector = table.u24();
    if (size == 0 || sector == 0) continue;
    Js5Index(js5_contents(js5_container(cache, size, sector)))
        .add_entries(archive, fmt::format("index {} ", index));
  }
}

bool is_js5_cache(const ByteRange& file) {
  return has_extension(file, {js5_cache_extension});
}

Archive read_js5(const ByteRange& file, const ArchiveOptions& /*options*/) {
  Archive archive{"JS5"};
  if (is_js5_cache(file)) {
    add_js5_cache(archive, file);
  } else {
    Js5Index(js5_contents(file)).add_entries(archive, "");
  }
  if (archive.entries.empty()) file.fail(0, "the JS5 index holds no hashes of names");
  return archive;
}

}  // namespace

// Tables that end exactly with the file are no accident.
ArchiveFormat js5_format() {
  return {{js5_cache_extension}, {js5_scheme}, read_js5, is_js5_cache, always_credible};
}

}  // namespace unhash
