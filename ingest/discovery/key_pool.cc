#include "ingest/discovery/key_pool.h"

#include <algorithm>
#include <array>
#include <bitset>

#include "hash/algorithms/arithmetic.h"

namespace unhash {
namespace {

constexpr std::size_t window_size = 1 << 20;
constexpr std::size_t widest_row = 80;
constexpr std::size_t rows_tested = 24;
constexpr std::size_t most_pooled_words = 400'000;
// A file of this size or less that shows no columns is taken whole, while the pool is smaller
// still.
constexpr std::size_t largest_plain_array = 1 << 17;

// Some rows that may be part of a table.
struct RowSample {
  std::string_view bytes;
  std::size_t stride;

  std::uint8_t at(std::size_t row, std::size_t column) const {
    return bytes[row * stride + column];
  }

  // A size has a top byte of zero, as a rule.
  bool has_zero_column() const {
    for (std::size_t column = 0; column < stride; ++column) {
      std::size_t others = 0;
      for (std::size_t row = 0; row < rows_tested && others <= 1; ++row)
        others += at(row, column) != 0;
      if (others <= 1) return true;
    }
    return false;
  }

  std::size_t distinct_in(std::size_t column) const {
    std::bitset<256> seen;
    for (std::size_t row = 0; row < rows_tested; ++row) seen[at(row, column)] = true;
    return seen.count();
  }

  bool rises_at(std::size_t column) const {
    const auto rises = [&](std::endian order) {
      const auto word = [&](std::size_t row) {
        return number_in(bytes.substr(row * stride + column), 4, order);
      };
      for (std::size_t row = 1; row < rows_tested; ++row) {
        if (word(row) <= word(row - 1)) return false;
      }
      return true;
    };
    return rises(std::endian::little) || rises(std::endian::big);
  }

  // Of 24 random bytes, 23 differ. A weak hash may have one byte with fewer values.
  bool has_keys_at(std::size_t column, std::span<const std::size_t> distinct) const {
    const auto four = distinct.subspan(column, 4);
    const auto random = std::ranges::count_if(four, [](std::size_t count) { return count >= 18; });
    return (random >= 3 && std::ranges::min(four) >= 11) || (random >= 2 && rises_at(column));
  }
};

}  // namespace

std::uint64_t number_in(std::string_view bytes, std::size_t size, std::endian order) {
  const auto little = algorithms::leading_word<std::uint64_t>(bytes.substr(0, size));
  return order == std::endian::little ? little : swap_bytes(little) >> (64 - 8 * size);
}

void KeyPool::add_file(const ByteRange& file) {
  const std::size_t before = size();
  files_.push_back(file);
  if (file.size() <= 2 * window_size) {
    add_window(0, file.bytes());
  } else {
    add_window(0, file.peek(0, window_size));
    add_window(file.size() - window_size, file.peek(file.size() - window_size, window_size));
  }
  if (size() != before || file.size() + before > largest_plain_array) return;
  files_.pop_back();
  add_array(file);
}

// A file too small to show its columns may have its keys at any offset.
void KeyPool::add_array(const ByteRange& file) {
  files_.push_back(file);
  const std::string bytes = file.peek(0, 2 * most_pooled_words);
  const std::size_t step = bytes.size() < 2 * rows_tested * widest_row ? 1 : 4;
  for (std::size_t at = 0; at + 4 <= bytes.size(); at += step)
    add_word(at, std::string_view(bytes).substr(at));
}

void KeyPool::add_window(std::uint64_t start, std::string_view bytes) {
  std::array<std::size_t, widest_row + 3> distinct{};
  for (std::size_t stride = 4; stride <= widest_row; ++stride) {
    const std::size_t span = rows_tested * stride + 3;
    for (std::size_t next = 0; span <= bytes.size() && next < bytes.size(); next += span - 3) {
      const std::size_t first = std::min(next, bytes.size() - span);
      const RowSample rows{bytes.substr(first), stride};
      // Bare keys have no zeros between them, and show only if they are sorted.
      const bool has_sizes = rows.has_zero_column();
      if (!has_sizes && stride != 4 && stride != 8) continue;
      for (std::size_t column = 0; column < stride + 3; ++column)
        distinct[column] = rows.distinct_in(column);
      for (std::size_t column = 0; column < stride; ++column) {
        if (!rows.has_keys_at(column, distinct) || (!has_sizes && !rows.rises_at(column))) continue;
        for (std::size_t at = first + column; at < first + span - 3; at += stride) {
          add_word(start + at, bytes.substr(at));
          // Only the top half of a sorted key of 64 bits rises.
          if (!has_sizes && stride == 8 && at >= 4) add_word(start + at - 4, bytes.substr(at - 4));
        }
      }
    }
  }
}

// Small numbers have two zeros at one end, and few keys do.
void KeyPool::add_word(std::uint64_t offset, std::string_view bytes) {
  const bool is_small = (bytes[0] == 0 && bytes[1] == 0) || (bytes[2] == 0 && bytes[3] == 0);
  if (is_small || size() >= most_pooled_words) return;
  for (const std::endian order : {std::endian::little, std::endian::big})
    spots_.try_emplace(number_in(bytes, 4, order),
                       KeySpot{offset, static_cast<std::uint32_t>(files_.size() - 1), order});
}

std::vector<std::uint64_t> KeyPool::words() const {
  std::vector<std::uint64_t> all;
  for (const auto& [word, spot] : spots_) all.push_back(word);
  return all;
}

const KeySpot* KeyPool::find(std::uint32_t word) const {
  const auto found = spots_.find(word);
  return found == spots_.end() ? nullptr : &found->second;
}

bool KeyPool::has(std::uint32_t file, std::uint64_t offset) const {
  const KeySpot* const spot = find(number_in(files_[file].peek(offset, 4), 4, std::endian::little));
  return spot != nullptr && spot->file == file && spot->offset == offset;
}

double KeyPool::wide_share() const {
  std::vector<std::pair<std::uint32_t, std::uint64_t>> places;
  for (const auto& [word, spot] : spots_) places.emplace_back(spot.file, spot.offset);
  std::ranges::sort(places);
  const auto wide = std::ranges::count_if(places, [&](const auto& place) {
    return std::ranges::binary_search(places, std::pair(place.first, place.second + 4)) ||
           std::ranges::binary_search(places, std::pair(place.first, place.second - 4));
  });
  return places.empty() ? 0 : static_cast<double>(wide) / static_cast<double>(places.size());
}

}  // namespace unhash
