#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

#include "search/space.h"

namespace unhash {

// Ledgers and jobs move between machines, and numbers are packed as they lie in memory.
static_assert(std::endian::native == std::endian::little);

template <class T>
concept Plain = std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_same_v<T, Index>;

// Lays values end to end as bytes.
class Packer {
 public:
  template <class... Values>
  Packer& put(const Values&... values) {
    (put_one(values), ...);
    return *this;
  }
  // Lengths and counts have one width on every machine.
  Packer& put_count(std::size_t count) { return put(static_cast<std::uint32_t>(count)); }

  // `put_column` is called for each column in turn.
  void put_space(const Space& space, auto put_column) {
    const auto put_side = [&](const std::vector<Product>& side) {
      put_count(side.size());
      for (const Product& product : side) {
        put_count(product.size());
        for (const Column& column : product) put_column(column);
      }
    };
    put_count(space.parts().size());
    for (const Part& part : space.parts()) {
      put(static_cast<std::uint8_t>(part.index()));
      if (const auto* cross = std::get_if<Cross>(&part)) {
        put_side(cross->heads);
        put_side(cross->tails);
      } else {
        put_column(std::get<Fill>(part).frames);
        put_column(std::get<Fill>(part).words);
      }
    }
  }

  const std::string& bytes() const { return bytes_; }

 private:
  void put_one(const Plain auto& value) {
    bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
  }
  void put_one(std::string_view text) { put_count(text.size()).bytes_ += text; }

  std::string bytes_;
};

}  // namespace unhash
