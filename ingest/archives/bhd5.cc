// FromSoftware's BHD5, after soulsmods/SoulsFormatsNEXT. The contents are in the .bdt beside it.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.h"
#include "ingest/archives/ciphers.h"
#include "ingest/archives/codecs.h"
#include "ingest/archives/cursor.h"
#include "ingest/archives/format.h"
#include "ingest/archives/limits.h"

namespace unhash {
namespace {

constexpr std::string_view bhd5_magic = "BHD5";
constexpr std::size_t rsa_block_size = 256;

struct Bhd5Layout {
  std::string_view game;
  std::string_view scheme;
  std::uint32_t row_size = 0;
};

// The header does not name the game. Of layouts that give the same entries, the first is taken.
constexpr std::array<Bhd5Layout, 4> bhd5_layouts = {{{"Dark Souls III", "bhd5-32", 40},
                                                     {"Elden Ring", "bhd5-64", 40},
                                                     {"Dark Souls II", "bhd5-32", 32},
                                                     {"Dark Souls", "bhd5-32", 16}}};

struct Bhd5Index {
  struct Bucket {
    std::uint32_t number = 0;
    std::uint32_t count = 0;
    std::uint64_t offset = 0;
  };
  ByteRange bytes;
  std::endian order = std::endian::little;
  std::uint32_t bucket_count = 0;
  std::vector<Bucket> buckets;  // Those with entries.

  Cursor cursor(std::string_view what) const { return {bytes, what, order}; }
};

std::vector<std::filesystem::path> key_files(const ArchiveOptions& options) {
  std::vector<std::filesystem::path> files;
  for (const std::filesystem::path& given : options.keys) {
    if (!std::filesystem::is_directory(given)) {
      files.push_back(given);
      continue;
    }
    for (const auto& item : std::filesystem::recursive_directory_iterator(given)) {
      if (to_lower(item.path().extension().string()) == ".pem") files.push_back(item.path());
    }
  }
  return files;
}

std::string unwrap_rsa_block(const RsaKey& key, Cursor& blocks) {
  return apply_rsa(key, blocks.bytes(rsa_block_size), std::endian::big, rsa_block_size - 1);
}

// Each index has its own key, which is the one that brings out the magic.
ByteRange unwrap_bhd5(const ByteRange& file, const ArchiveOptions& options) {
  if (file.has_at(0, bhd5_magic)) return file;
  if (file.size() == 0 || file.size() % rsa_block_size != 0) {
    file.fail(file.size() / rsa_block_size * rsa_block_size,
              "truncated, or not a BHD5 index: it has neither the magic nor whole RSA blocks");
  }
  if (options.keys.empty())
    file.fail(0, "the index is encrypted: give its PEM file with the `key` option");
  for (const std::filesystem::path& key_file : key_files(options)) {
    const RsaKey key = read_rsa_key(key_file);
    Cursor blocks(file, "an RSA block");
    std::string index = unwrap_rsa_block(key, blocks);
    if (!index.starts_with(bhd5_magic)) continue;
    limit_unpacked_size(file, file.size(), most_bytes_held);
    while (!blocks.at_end()) index += unwrap_rsa_block(key, blocks);
    return file.decoded("decrypted", std::move(index));
  }
  file.fail(0, "no key given with the `key` option decrypts it");
}

Bhd5Index read_bhd5_buckets(const ByteRange& bytes) {
  Bhd5Index index{bytes, bytes.has_at(4, "\xFF") ? std::endian::little : std::endian::big};
  Cursor header = index.cursor("the BHD5 header");
  bytes.part(0, header.seek(12).u32(), "the index");
  const bool wide = bytes.holds(0, 32) && header.seek(20).u32() == 0 && header.seek(28).u32() == 0;
  const std::size_t width = wide ? 8 : 4;
  const std::uint64_t count = header.seek(16).integer(width);
  Cursor table = header.seek(header.integer(width)).rows(count, 2 * width, "the bucket table");
  index.bucket_count = count;
  std::uint64_t total = 0;
  for (std::uint32_t number = 0; number < count; ++number) {
    const Bhd5Index::Bucket bucket{number, table.u32(), table.skip(width - 4).integer(width)};
    limit_entries(table, total += bucket.count);
    if (bucket.count > 0) index.buckets.push_back(bucket);
  }
  return index;
}

// `storage` is where the entry's AES record is, or 0.
ArchiveEntry read_bhd5_row(Cursor& table, const Bhd5Layout& layout) {
  const bool long_hash = layout.scheme == "bhd5-64";
  ArchiveEntry entry{{table.integer(long_hash ? 8 : 4)}, layout.scheme};
  entry.stored_size = table.u32();
  std::uint64_t size = long_hash ? table.u32() : 0;
  entry.offset = table.u64();
  if (layout.row_size > 16) entry.storage = table.skip(8).u64();
  if (layout.row_size == 40 && !long_hash) size = table.u64();
  entry.size = size != 0 ? size : entry.stored_size;
  return entry;
}

bool bhd5_buckets_fit(const Bhd5Index& index, const Bhd5Layout& layout) {
  auto buckets = index.buckets;
  std::ranges::sort(buckets, {}, &Bhd5Index::Bucket::offset);
  std::uint64_t end = 0;
  return std::ranges::all_of(buckets, [&](const Bhd5Index::Bucket& bucket) {
    const std::uint64_t size = std::uint64_t{bucket.count} * layout.row_size;
    return std::exchange(end, bucket.offset + size) <= bucket.offset &&
           index.bytes.holds(bucket.offset, size);
  });
}

// Gives nothing unless every hash, as this layout reads it, falls in its own bucket.
std::optional<Archive> read_bhd5_as(const Bhd5Index& index, const Bhd5Layout& layout) {
  if (!bhd5_buckets_fit(index, layout)) return std::nullopt;
  Archive archive{fmt::format("BHD5, {} layout", layout.game)};
  Cursor table = index.cursor("a bucket");
  for (const auto& [number, count, offset] : index.buckets) {
    table.seek(offset);
    for (std::uint32_t i = 0; i < count; ++i) {
      archive.entries.push_back(read_bhd5_row(table, layout));
      if (archive.entries.back().key.hash % index.bucket_count != number) return std::nullopt;
    }
  }
  return archive;
}

// With few buckets, a wrong layout can pass their test, but it puts nonsense in the other fields.
Archive read_likeliest_bhd5(const Bhd5Index& index) {
  const auto is_nonsense = [&](const ArchiveEntry& entry) {
    const bool is_place_in_index = entry.key.hash < index.bytes.size() && entry.stored_size == 0;
    return is_place_in_index || entry.size > entry.stored_size || entry.stored_size >= 1U << 31 ||
           entry.offset >= std::uint64_t{1} << 40 || entry.storage >= index.bytes.size();
  };
  const auto nonsense = [&](const Archive& archive) {
    return std::ranges::count_if(archive.entries, is_nonsense);
  };
  const auto place = [](const ArchiveEntry& entry) { return std::pair(entry.key, entry.offset); };
  std::optional<Archive> best;
  bool tied = false;
  for (const Bhd5Layout& layout : bhd5_layouts) {
    std::optional<Archive> archive = read_bhd5_as(index, layout);
    if (!archive || (best && nonsense(*archive) > nonsense(*best))) continue;
    const bool ties = best && nonsense(*archive) == nonsense(*best);
    tied = ties && (tied || !std::ranges::equal(archive->entries, best->entries, {}, place, place));
    if (!ties) best = std::move(archive);
  }
  if (tied) index.bytes.fail(16, "the buckets fit several BHD5 layouts, which disagree");
  if (!best) index.bytes.fail(16, "truncated or damaged: the buckets fit no known BHD5 layout");
  return std::move(*best);
}

void decrypt_bhd5_ranges(Cursor& record, std::string& bytes) {
  const std::string key(record.bytes(16));
  std::uint64_t total = 0;
  for (Cursor ranges = record.rows(record.u32(), 16, "an AES record"); !ranges.at_end();) {
    const std::uint64_t start = ranges.u64();
    const std::uint64_t end = ranges.u64();
    if (start == ~std::uint64_t{0} || end == ~std::uint64_t{0} || start == end) continue;
    total += end - start;
    if (start > end || end > bytes.size() || total > bytes.size()) {
      ranges.fail("an encrypted range lies outside its member");
    }
    decrypt_aes(key, std::span(bytes).subspan(start, end - start));
  }
}

void read_bhd5_member(const ByteRange& file, const Bhd5Index& index, const ArchiveEntry& entry,
                      const Sink& sink) {
  ByteRange stored = stored_bytes(companion(file, "bdt"), entry);
  if (entry.storage != 0) {
    std::string bytes = stored.bytes();
    decrypt_bhd5_ranges(index.cursor("an AES record").seek(entry.storage), bytes);
    stored = stored.decoded("decrypted", std::move(bytes));
  }
  stored.part(0, entry.size.value_or(0), "a member").stream(sink);
}

Archive read_bhd5(const ByteRange& file, const ArchiveOptions& options) {
  Bhd5Index index = read_bhd5_buckets(unwrap_bhd5(file, options));
  Archive archive = read_likeliest_bhd5(index);
  archive.read = members_by(read_bhd5_member, file, index);
  return archive;
}

// An encrypted index shows only in its name and size. "BHF" starts another format of these games.
bool is_bhd5(const ByteRange& file) {
  return file.has_at(0, bhd5_magic) ||
         (has_extension(file, bhd5_format().extensions) && file.size() % rsa_block_size == 0 &&
          !file.has_at(0, "BHF"));
}

}  // namespace

ArchiveFormat bhd5_format() {
  return {{"bhd", "bhd5"}, {"bhd5-32", "bhd5-64"}, read_bhd5, is_bhd5, always_credible};
}

}  // namespace unhash
