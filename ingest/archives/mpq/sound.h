#pragma once

#include <cstdint>
#include <string>

#include "ingest/archives/byte_range.h"

// The codecs with which MPQ packs sound. Debian's StormLib has them, but lacks later fixes for
// overflows. Each gives at most `most` bytes, and throws InputError.
namespace unhash {

std::string unpack_mpq_huffman(const ByteRange& packed, std::uint64_t most);
std::string unpack_mpq_adpcm(const ByteRange& packed, std::size_t channels, std::uint64_t most);

}  // namespace unhash
