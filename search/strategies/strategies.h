#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "search/strategies/context.h"

namespace unhash {

// The names that a round works from.
enum class RoundSource : std::uint8_t {
  all_names,
  new_words,  // The fragments of the newest names, with those of all.
  new_names,  // The newest names themselves.
};

// A strategy describes spaces, and leaves it to the engines to hash their names.
struct Strategy {
  std::string_view name;
  RoundSource follows;  // The other rounds that it runs in, besides those that use all names.
  // The caller writes the name of the strategy into each task.
  std::function<std::vector<Task>(const StrategyContext&)> tasks;
  // Most games give it little to do. So its steps come on top of a round's, and cost the others
  // none.
  bool is_occasional = false;
};

// In the order they run: the cheap and the narrow first. The last is long and finds little, so
// a round need not wait for it.
std::span<const Strategy> strategies();

// One more, for the words that a user suggests.
Strategy hint_strategy(std::vector<std::string> hints);

}  // namespace unhash
