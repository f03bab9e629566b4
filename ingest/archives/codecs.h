#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "ingest/archives/byte_range.h"

namespace unhash {

constexpr std::string_view zstd_magic = "\x28\xB5\x2F\xFD";

enum class Codec : std::uint8_t {
  plain,
  lz4,           // One raw block.
  lz4_or_plain,  // For a format that does not say which.
  lz4_frame,
  zstd,
  zstd_and_plain,  // Frames, with runs of plain bytes between them.
  deflate,         // With no wrapper.
  zlib,
  gzip,
  bzip2,
  headless_bzip2,  // Lacks the "BZh1" that starts a stream.
  lzma,            // Five bytes of properties, eight of size, then the stream.
  sizeless_lzma,   // The same without the size.
  pkware,          // The "implode" of PKWARE's Data Compression Library.
  lzo,
  refpack,
};

// Gives `sink` the unpacked bytes. Throws InputError if `packed` is damaged, if it does not come
// to `size`, or past most_member_bytes. Without a size, the limit is most_bytes_held.
void unpack(Codec codec, const ByteRange& packed, std::optional<std::uint64_t> size,
            const Sink& sink);

// The same into memory, up to most_bytes_held.
std::string unpack(Codec codec, const ByteRange& packed, std::optional<std::uint64_t> size);

struct UnpackedStream {
  std::string bytes;
  std::uint64_t used = 0;  // How many packed bytes it took.
  bool whole = false;      // False if the stream is damaged, cut short, or longer than was asked.
};

// Unpacks up to `most` bytes of the one stream that starts `packed`, whatever follows it. The codec
// is deflate, zlib, gzip, zstd, bzip2, lzma or lz4_frame. Damage is no error here.
UnpackedStream unpack_stream(Codec codec, const ByteRange& packed, std::size_t most);

// Fails at the start of `packed` if `size` is past `limit`.
void limit_unpacked_size(const ByteRange& packed, std::uint64_t size, std::uint64_t limit);

}  // namespace unhash
