#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "dictionary/model/symbols.h"

namespace unhash {

// How often each symbol has followed one context.
struct Followers {
  std::uint64_t seen = 0;  // A bit for each symbol whose count is not 0.
  std::uint16_t total = 0;
  std::array<std::uint8_t, symbol_count> counts{};

  void add(Symbol symbol, unsigned count = 1);
  void add(const Followers& other);
};

template <class Use>
void for_each_symbol(std::uint64_t symbols, Use use) {
  for (; symbols != 0; symbols &= symbols - 1) use(static_cast<Symbol>(std::countr_zero(symbols)));
}

// Followers by the hash of their context. Most contexts have only ever had one follower, and those
// take 8 bytes.
class Counts {
 public:
  void add(std::uint64_t context, Symbol symbol, unsigned count = 1);
  // Adds what has followed `context` to `followers`.
  void collect(std::uint64_t context, Followers& followers) const;
  void prefetch(std::uint64_t context) const {
    __builtin_prefetch(&slots_[home(check_of(context))]);
  }

 private:
  struct Slot {
    std::uint32_t check = 0;  // 0 in a free slot.
    std::uint32_t value = 0;  // count << 8 | symbol, or `several` | a place in several_.
  };
  static constexpr std::uint32_t several = 1U << 31;

  static std::uint32_t check_of(std::uint64_t context) {
    return static_cast<std::uint32_t>(context >> 32) | 1U;
  }
  std::size_t home(std::uint32_t check) const { return check * slots_.size() >> 32; }
  std::size_t find(std::uint32_t check) const;

  std::vector<Slot> slots_ = std::vector<Slot>(1024);
  std::size_t used_ = 0;
  std::vector<Followers> several_;
};

}  // namespace unhash
