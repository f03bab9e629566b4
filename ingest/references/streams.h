#pragma once

#include <optional>
#include <string_view>

#include "ingest/archives/codecs.h"

namespace unhash {

// A place where a packed stream seems to start. Only unpacking it can tell.
struct StreamStart {
  std::size_t header = 0;
  std::size_t data = 0;  // After a zip entry's header, or else the same.
  Codec codec = Codec::zlib;
};

// The first from `from` on: gzip, zstd, zlib, or a deflated entry of a zip or jar. Looking for each
// entry's own header finds those of a zip that is cut short or lies inside a program, too.
std::optional<StreamStart> next_stream(std::string_view bytes, std::size_t from);

}  // namespace unhash
