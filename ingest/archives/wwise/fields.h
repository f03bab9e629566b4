#pragma once

#include <bit>
#include <cstdint>
#include <string_view>
#include <vector>

#include "ingest/archives/cursor.h"

namespace unhash {

// What a bank's header says of the layout of all else.
struct BankLayout {
  std::uint32_t version = 0;
  std::endian order = std::endian::little;
  bool has_feedback = false;
};

// The hash of a name, and where in the file it stands.
struct WwiseId {
  std::uint32_t hash = 0;
  std::uint64_t offset = 0;
  std::string_view kind;
};

// A cursor over part of a bank, which keeps the ids that it is asked to read.
class WwiseFields : public Cursor {
 public:
  WwiseFields(const ByteRange& bytes, const BankLayout& bank, std::string_view what)
      : Cursor(bytes, what, bank.order), layout(bank), start_(bytes.start()) {}

  // The size of a field that only some versions have: `size` in those, and 0 in the others.
  unsigned since(std::uint32_t first, unsigned size) const {
    return layout.version >= first ? size : 0;
  }
  unsigned until(std::uint32_t last, unsigned size) const {
    return layout.version <= last ? size : 0;
  }
  unsigned between(std::uint32_t first, std::uint32_t last, unsigned size) const {
    return since(first, until(last, size));
  }

  // Seven bits to a byte, the highest first.
  std::uint32_t variable() {
    for (std::uint32_t value = 0;;) {
      const std::uint8_t byte = u8();
      value = value << 7 | (byte & 0x7F);
      if (byte < 0x80) return value;
    }
  }

  // Reads an id whose kind is yet to be told.
  WwiseId read_id() {
    const std::uint64_t offset = start_ + position();
    return {u32(), offset};
  }
  // An empty kind means that it is no hash of a name. 0 stands for "any" or "none".
  void keep(WwiseId id, std::string_view kind) {
    if (id.hash == 0 || kind.empty()) return;
    limit_entries(*this, ids.size() + 1);
    ids.push_back({id.hash, id.offset, kind});
  }
  void id(std::string_view kind) { keep(read_id(), kind); }

  // What drives a curve, and then its type. MIDI controllers and modulators have no names.
  void controller() {
    const WwiseId driver = read_id();
    const unsigned type = integer(since(90, 1));
    if (type == 0) keep(driver, "game parameter");
    if (layout.version < 144) return;
    if (type == 2) keep(driver, "switch group");
    if (type == 3) keep(driver, "state group");
  }

  // A layout is taken to be right only if it accounts for every byte.
  void expect_end() const {
    if (!at_end()) fail("more follows the last field that is known");
  }

  BankLayout layout;
  std::vector<WwiseId> ids;

 private:
  std::uint64_t start_;
};

}  // namespace unhash
