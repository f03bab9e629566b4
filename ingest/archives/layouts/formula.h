#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace unhash {

// Arithmetic on unsigned numbers of 64 bits, with C's operators, such as "u32(12) * 8 + 16". It has
// no loops, so its cost is bounded by its length.
class Formula {
 public:
  // Gives the number of `size` bytes at an offset, for u8() to u64().
  using Reader = std::function<std::uint64_t(std::uint64_t offset, std::size_t size)>;

  // Throws InputError with only the cause.
  Formula(std::string_view text, std::span<const std::string> names, bool may_read);

  // `values` are those of the names. Division by zero gives zero.
  std::uint64_t operator()(std::span<const std::uint64_t> values, const Reader& read = {}) const {
    return root_(values, read);
  }

 private:
  using Node = std::function<std::uint64_t(std::span<const std::uint64_t>, const Reader&)>;
  class Parser;

  Node root_;
};

}  // namespace unhash
