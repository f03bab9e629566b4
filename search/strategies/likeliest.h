#pragma once

#include <algorithm>
#include <vector>

#include "search/space.h"

namespace unhash {

// Keeps the grids or tables with the highest `rate` whose `size` adds up to at most `names`, in
// their order.
template <class Guesses>
void keep_likeliest(std::vector<Guesses>& all, double names) {
  std::vector<std::pair<float, std::uint32_t>> ranked;
  ranked.reserve(all.size());
  for (std::uint32_t i = 0; i < all.size(); ++i) ranked.emplace_back(-all[i].rate, i);
  std::ranges::sort(ranked);
  std::vector<bool> kept(all.size());
  for (const auto& [rate, i] : ranked) {
    kept[i] = all[i].size <= names;
    if (kept[i]) names -= all[i].size;
  }
  std::erase_if(all, [&](const Guesses& one) { return !kept[&one - all.data()]; });
}

}  // namespace unhash
