#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <vector>

#include "ingest/archives/byte_range.h"

namespace unhash {

// A number in each row. `place` counts from the row's key, and may be negative.
struct RowField {
  std::int64_t place = 0;
  std::int64_t size = 4;
  std::endian order = std::endian::little;
};

// A file seen as rows around some keys. Row 0 has the first of them, and earlier rows are negative.
class KeyedRows {
 public:
  KeyedRows(const ByteRange& file, RowField key, std::uint64_t first_key, std::uint64_t last_key,
            std::int64_t row_size);

  std::int64_t offset_of(std::int64_t row, const RowField& field) const {
    return first_key_ + row * stride + field.place;
  }
  bool has(std::int64_t row, const RowField& field) const {
    return offset_of(row, field) >= start_ &&
           offset_of(row, field) + field.size <= start_ + std::ssize(bytes_);
  }
  // Zero outside the file.
  std::uint64_t get(std::int64_t row, const RowField& field) const;
  // Whether these and the key lie apart, and within one row's length.
  bool fit_in_a_row(std::vector<RowField> fields) const;
  // Whether a row's key could be a hash: it is no small number, and no text.
  bool looks_hashed(std::int64_t row) const;

  RowField key;
  std::int64_t stride;
  std::int64_t last_keyed_row;

 private:
  std::int64_t first_key_;
  std::int64_t start_;
  std::string bytes_;
};

// Two fields whose ranges lie side by side without overlap, as the members of an archive do.
struct MemberTiling {
  RowField offset, size;
  std::uint64_t unit = 1;  // Of the offset.
  std::int64_t first_row = 0, last_row = 0;
  std::uint64_t begin = 0, end = 0;  // Of all members.
  std::uint64_t alignment = 1;
  std::uint64_t covered = 0;  // The sum of their sizes.
};

// Those that cover the most of a file of up to `data_size` bytes. There are two if the fields could
// belong to the key before them or to the one after.
std::vector<MemberTiling> best_tilings(const KeyedRows& rows, std::uint64_t data_size);

}  // namespace unhash
