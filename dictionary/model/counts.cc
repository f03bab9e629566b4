#include "dictionary/model/counts.h"

#include <algorithm>
#include <utility>

namespace unhash {

void Followers::add(Symbol symbol, unsigned count) {
  count = std::min(count, 127U);
  if (counts[symbol] + count > 255) {
    total = 0;
    for (std::uint8_t& each : counts) total += each = (each + 1) / 2;
  }
  seen |= std::uint64_t{1} << symbol;
  counts[symbol] += count;
  total += count;
}

void Followers::add(const Followers& other) {
  if (seen == 0) {
    *this = other;
  } else {
    for_each_symbol(other.seen, [&](Symbol symbol) { add(symbol, other.counts[symbol]); });
  }
}

std::size_t Counts::find(std::uint32_t check) const {
  std::size_t at = home(check);
  while (slots_[at].check != 0 && slots_[at].check != check) at = (at + 1) & (slots_.size() - 1);
  return at;
}

void Counts::add(std::uint64_t context, Symbol symbol, unsigned count) {
  if (3 * used_ > 2 * slots_.size()) {
    for (const Slot slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
      if (slot.check != 0) slots_[find(slot.check)] = slot;
    }
  }
  Slot& slot = slots_[find(check_of(context))];
  if (slot.check == 0) {
    slot = {check_of(context), symbol};
    ++used_;
  }
  if ((slot.value & several) == 0) {
    const unsigned so_far = slot.value >> 8;
    if ((slot.value & 0xFF) == symbol) {
      slot.value = std::min(so_far + count, 127U) << 8 | symbol;
      return;
    }
    several_.emplace_back().add(slot.value & 0xFF, so_far);
    slot.value = several | static_cast<std::uint32_t>(several_.size() - 1);
  }
  several_[slot.value & ~several].add(symbol, count);
}

void Counts::collect(std::uint64_t context, Followers& followers) const {
  const Slot slot = slots_[find(check_of(context))];
  if (slot.check == 0) return;
  if ((slot.value & several) != 0) {
    followers.add(several_[slot.value & ~several]);
  } else {
    followers.add(slot.value & 0xFF, slot.value >> 8);
  }
}

}  // namespace unhash
