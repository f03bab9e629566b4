#include "ingest/archives/lz77.h"

#include "ingest/archives/codecs.h"
#include "ingest/archives/cursor.h"
#include "ingest/archives/limits.h"

namespace unhash {
namespace {

// The packed data, and what it has given so far.
class Lz77 : public Cursor {
 public:
  Lz77(const ByteRange& packed, std::uint64_t most, std::endian order)
      : Cursor(packed, "the compressed data", order), most_(most) {
    limit_unpacked_size(packed, most, most_bytes_held);
  }

  void copy_plain(std::uint64_t count) {
    check(count <= most_ - unpacked.size());
    unpacked += bytes(count);
  }
  void copy_earlier(std::uint64_t distance, std::uint64_t count) {
    check(distance <= unpacked.size() && count <= most_ - unpacked.size());
    for (; count > 0; --count) unpacked += unpacked[unpacked.size() - distance];
  }

  std::string unpacked;

 private:
  void check(bool holds) const {
    if (!holds) fail("the compressed data is damaged");
  }

  std::uint64_t most_;
};

}  // namespace

// After the Linux kernel's Documentation/staging/lzo.rst. What a small instruction means depends on
// how many plain bytes came just before it.
std::string unpack_lzo(const ByteRange& packed, std::uint64_t most) {
  Lz77 lz(packed, most, std::endian::little);
  const auto length = [&](unsigned code, unsigned mask) {
    if ((code & mask) != 0) return std::uint64_t{code & mask};
    for (std::uint64_t sum = mask;; sum += 255) {
      if (const unsigned last = lz.u8()) return sum + last;
    }
  };
  const unsigned first = lz.u8();
  std::uint64_t plain = first > 17 ? first - 17 : 0;
  for (lz.seek(first > 17 ? 1 : 0);;) {
    lz.copy_plain(plain);
    unsigned code = lz.u8();
    if (code < 16 && plain == 0) {
      plain = length(code, 15) + 3;
      continue;
    }
    if (code < 16) {
      lz.copy_earlier(4 * lz.integer(1) + (code >> 2) + (plain < 4 ? 1 : 2049), plain < 4 ? 2 : 3);
    } else if (code >= 64) {
      lz.copy_earlier(8 * lz.integer(1) + (code >> 2 & 7) + 1, (code >> 5) + 1);
    } else {
      const std::uint64_t count = length(code, code >= 32 ? 31 : 7) + 2;
      const unsigned base = code >= 32 ? 1 : 16384 + (code & 8) * 2048;
      code = lz.u16();
      if (base == 16384 && code >> 2 == 0) return std::move(lz.unpacked);
      lz.copy_earlier(base + (code >> 2), count);
    }
    plain = code & 3;
  }
}

// Each instruction has plain bytes, and most have a copy after them.
std::string unpack_refpack(const ByteRange& packed, std::uint64_t most) {
  Lz77 lz(packed, most, std::endian::big);
  const unsigned flags = lz.u8();
  lz.expect("\xFB", "RefPack data")
      .skip(std::uint64_t{(flags & 0x80) != 0 ? 4U : 3U} << (flags & 1));
  for (unsigned code = 0; code < 0xFC && (lz.unpacked.size() < most || !lz.at_end());) {
    code = lz.u8();
    if (code >= 0xE0) {
      lz.copy_plain(code >= 0xFC ? code & 3 : (code & 0x1F) * 4 + 4);
      continue;
    }
    const unsigned more = lz.integer(code < 0x80 ? 1 : code < 0xC0 ? 2 : 3);
    lz.copy_plain(code >> 6 == 2 ? more >> 14 : code & 3);
    if (code < 0x80) {
      lz.copy_earlier((code & 0x60) * 8 + more + 1, (code >> 2 & 7) + 3);
    } else if (code < 0xC0) {
      lz.copy_earlier((more & 0x3FFF) + 1, (code & 0x3F) + 4);
    } else {
      lz.copy_earlier((code & 0x10) * 4096 + (more >> 8) + 1,
                      (code & 0x0C) * 64 + (more & 0xFF) + 5);
    }
  }
  return std::move(lz.unpacked);
}

// Each bit of a lead byte, from the highest, chooses a plain byte or a copy of earlier ones.
std::string unpack_yaz0(const ByteRange& packed, std::uint64_t most) {
  Lz77 lz(packed, most, std::endian::big);
  while (lz.unpacked.size() < most) {
    const unsigned lead = lz.u8();
    for (unsigned bit = 0x80; bit != 0 && lz.unpacked.size() < most; bit >>= 1) {
      if ((lead & bit) != 0) {
        lz.copy_plain(1);
        continue;
      }
      const unsigned copy = lz.u16();
      const std::uint64_t count = copy >> 12 != 0 ? (copy >> 12) + 2 : lz.u8() + 18;
      lz.copy_earlier((copy & 0xFFF) + 1, std::min(count, most - lz.unpacked.size()));
    }
  }
  return std::move(lz.unpacked);
}

}  // namespace unhash
