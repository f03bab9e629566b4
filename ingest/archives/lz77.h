#pragma once

#include <cstdint>
#include <string>

#include "ingest/archives/byte_range.h"

// Codecs that only copy earlier bytes, and for which there is no library that may be linked: that
// of LZO is under the GPL. Each gives at most `most` bytes, and throws InputError.
namespace unhash {

std::string unpack_lzo(const ByteRange& packed, std::uint64_t most);      // LZO1X
std::string unpack_refpack(const ByteRange& packed, std::uint64_t most);  // Electronic Arts'
std::string unpack_yaz0(const ByteRange& packed, std::uint64_t most);     // Nintendo's

}  // namespace unhash
