#include "ingest/archives/mpq/member.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "ingest/archives/codecs.h"
#include "ingest/archives/cursor.h"
#include "ingest/archives/limits.h"
#include "ingest/archives/mpq/cipher.h"
#include "ingest/archives/mpq/sound.h"

namespace unhash {
namespace {

// These games are older than some flags, which makers of maps therefore set to deter editors.
std::uint32_t ignored_flags(MpqMap map) {
  if (map == MpqMap::none) return 0;
  const std::uint32_t by_both = mpq_patch | mpq_single_unit | mpq_deleted;
  return map == MpqMap::starcraft ? by_both | mpq_sector_checksums : by_both;
}

// A member is one piece, or a run of sectors that are each packed and encrypted alone.
class MpqMember {
 public:
  MpqMember(const ByteRange& file, const MpqHeader& header, const ArchiveEntry& entry)
      : file_(file),
        header_(header),
        flags_(entry.storage & ~ignored_flags(header.map)),
        position_(entry.offset.value_or(0) - header.start),
        stored_size_(entry.stored_size.value_or(0)),
        size_(entry.size.value_or(0)),
        sectors_((size_ + header.sector_size - 1) / header.sector_size) {}

  void read(std::string_view name, const Sink& sink) {
    if (has(mpq_deleted)) fail("it only marks a file as deleted");
    if (has(mpq_patch)) fail("it is only a patch to another file");
    if (size_ == 0) return;
    limit_unpacked_size(bytes_at(0, 0), size_, most_member_bytes);
    if (has(mpq_encrypted)) key_ = name.empty() ? recover_key() : key_from(name);
    if (has(mpq_single_unit))
      return read_piece(0, is_packed() ? stored_size_ : size_, size_, key_, sink);

    Cursor offsets(is_packed() ? offset_list(key_) : file_, "the list of sectors");
    for (std::uint64_t i = 0; i < sectors_; ++i) {
      const std::uint64_t size = std::min(header_.sector_size, size_ - i * header_.sector_size);
      if (is_packed()) {
        const std::uint32_t start = offsets.seek(4 * i).u32();
        read_piece(start, offsets.u32() - start, size, key_ + i, sink);
      } else {
        read_piece(i * header_.sector_size, size, size, key_ + i, sink);
      }
    }
  }

 private:
  bool has(std::uint32_t flags) const { return (flags_ & flags) != 0; }
  bool is_packed() const { return has(mpq_compressed | mpq_imploded); }
  [[noreturn]] void fail(std::string_view cause) const {
    file_.fail(header_.locate(position_), cause);
  }

  ByteRange bytes_at(std::uint64_t offset, std::uint64_t size) const {
    return file_.part(header_.locate(position_ + offset), size, "a member");
  }

  ByteRange decrypted(const ByteRange& bytes, std::uint32_t key) const {
    return has(mpq_encrypted) ? decrypt_mpq(bytes, key) : bytes;
  }

  ByteRange offset_list(std::uint32_t key) const {
    return decrypted(bytes_at(0, 4 * (sectors_ + 1)), key - 1);
  }

  std::uint32_t key_from(std::string_view name) const {
    const std::uint32_t key = mpq_key_of(base_name_of(name));
    return has(mpq_adjusted_key) ? (key + position_) ^ size_ : key;
  }

  // The list of sectors starts with its own size, which gives the key away.
  std::uint32_t recover_key() const {
    if (is_packed() && !has(mpq_single_unit)) {
      const std::uint32_t first = 4 * (sectors_ + (has(mpq_sector_checksums) ? 2 : 1));
      for (const std::uint32_t key :
           mpq_keys_between(first, Cursor(bytes_at(0, 4), "a member").u32())) {
        const std::uint32_t second = Cursor(offset_list(key + 1), "a member").skip(4).u32();
        if (second - first <= header_.sector_size) return key + 1;
      }
    }
    fail("it is encrypted with its name, which is not known yet");
  }

  void read_piece(std::uint64_t offset, std::uint64_t stored_size, std::uint64_t size,
                  std::uint32_t key, const Sink& sink) const {
    const ByteRange piece = decrypted(bytes_at(offset, std::min(stored_size, size)), key);
    if (stored_size >= size) return piece.stream(sink);
    sink(has(mpq_compressed) ? unpack_mpq(piece, size) : unpack(Codec::pkware, piece, size));
  }

  const ByteRange& file_;
  const MpqHeader& header_;
  std::uint32_t flags_;
  std::uint64_t position_;
  std::uint64_t stored_size_;
  std::uint64_t size_;
  std::uint64_t sectors_;
  std::uint32_t key_ = 0;
};

}  // namespace

std::string unpack_mpq(const ByteRange& packed, std::uint64_t size) {
  const auto after = [&](std::uint64_t header) { return packed.from(header, "a sector"); };
  const unsigned method = Cursor(packed, "a sector").u8();
  if (method == 0x02) return unpack(Codec::zlib, after(1), size);
  if (method == 0x10) return unpack(Codec::bzip2, after(1), size);
  if (method == 0x12) return unpack(Codec::lzma, after(2), size);
  if (method == 0x08) return unpack(Codec::pkware, after(1), size);
  // Sound has ADPCM of one channel or two, and then Huffman coding.
  const unsigned channels = method >> 6;
  const unsigned outer = method & 0x3F;
  if (method == 0 || channels == 3 || outer > 1)
    packed.fail(0, fmt::format("compression method {:#04x} is not supported", method));
  limit_unpacked_size(packed, size, most_bytes_held);
  std::string bytes = outer == 1 ? unpack_mpq_huffman(after(1), size) : after(1).bytes();
  if (channels != 0)
    bytes = unpack_mpq_adpcm(packed.decoded("unpacked", std::move(bytes)), channels, size);
  if (bytes.size() != size) packed.fail(0, "the compressed data is damaged");
  return bytes;
}

void read_mpq_member(const ByteRange& file, const MpqHeader& header, const ArchiveEntry& entry,
                     std::string_view name, const Sink& sink) {
  MpqMember(file, header, entry).read(name, sink);
}

}  // namespace unhash
