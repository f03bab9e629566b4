#pragma once

#include <bit>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <vector>

#include "ingest/archives/byte_range.h"

namespace unhash {

// Where four bytes stand that could be a key, or half of one, and the order in which they were
// read.
struct KeySpot {
  std::uint64_t offset = 0;
  std::uint32_t file = 0;
  std::endian order = std::endian::little;
};

// The words in some files that could be keys. Leaving the others out makes a search faster, and a
// match more telling.
class KeyPool {
 public:
  // It looks near both ends of the file for columns of words that are random or sorted.
  void add_file(const ByteRange& file);
  // Takes every aligned word of a file that is nothing but keys.
  void add_array(const ByteRange& file);

  const std::vector<ByteRange>& files() const { return files_; }
  std::vector<std::uint64_t> words() const;
  std::size_t size() const { return spots_.size(); }
  const KeySpot* find(std::uint32_t word) const;
  bool has(std::uint32_t file, std::uint64_t offset) const;
  // The share of its words that another one adjoins, as the halves of a wide key do.
  double wide_share() const;

 private:
  void add_window(std::uint64_t start, std::string_view bytes);
  void add_word(std::uint64_t offset, std::string_view bytes);

  std::vector<ByteRange> files_;
  boost::unordered_flat_map<std::uint32_t, KeySpot> spots_;
};

// The number in the first `size` bytes.
std::uint64_t number_in(std::string_view bytes, std::size_t size, std::endian order);

}  // namespace unhash
