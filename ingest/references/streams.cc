#include "ingest/references/streams.h"

#include <array>
#include <cstdint>

namespace unhash {
namespace {

constexpr std::size_t zip_header_bytes = 30;

std::size_t u16_at(std::string_view bytes, std::size_t at) {
  return static_cast<std::uint8_t>(bytes[at]) | static_cast<std::uint8_t>(bytes[at + 1]) << 8;
}

// The first two bytes of each kind of stream, as one number.
constexpr std::array<bool, 1 << 16> stream_starts = [] {
  std::array<bool, 1 << 16> table{};
  for (const int pair : {0x0178, 0x5E78, 0x9C78, 0xDA78, 0x8B1F, 0xB528, 0x4B50})
    table[pair] = true;
  return table;
}();

}  // namespace

std::optional<StreamStart> next_stream(std::string_view bytes, std::size_t from) {
  for (std::size_t at = from; at + 8 <= bytes.size(); ++at) {
    if (!stream_starts[u16_at(bytes, at)]) continue;
    const std::string_view rest = bytes.substr(at);
    if (rest[0] == '\x78') return StreamStart{at, at, Codec::zlib};
    if (rest.starts_with("\x1F\x8B\x08")) return StreamStart{at, at, Codec::gzip};
    if (rest.starts_with(zstd_magic)) return StreamStart{at, at, Codec::zstd};
    if (rest.starts_with("PK\3\4") && rest.size() > zip_header_bytes && u16_at(rest, 8) == 8) {
      const std::size_t header = zip_header_bytes + u16_at(rest, 26) + u16_at(rest, 28);
      if (header < rest.size()) return StreamStart{at, at + header, Codec::deflate};
    }
  }
  return std::nullopt;
}

}  // namespace unhash
