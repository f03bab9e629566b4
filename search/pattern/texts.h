#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "search/space.h"

namespace unhash {

// A set of texts, as a union of products: what a pattern, or any part of one, stands for.
using Texts = std::vector<Product>;

constexpr std::size_t most_products = 4096;
constexpr std::size_t most_columns = 256;

// These throw InputError for a result past either limit, or past the longest name.
Texts one_of(std::span<const std::string> choices);
Texts followed_by(Texts left, const Texts& right);
// Small unions become one column, so that they do not multiply the products around them.
Texts either(Texts left, const Texts& right);
Texts repeated(const Texts& texts, std::size_t fewest, std::size_t most);

// The numbers from `low` to `high`, with zeros before those shorter than `width`.
Texts numbers(std::uint64_t low, std::uint64_t high, std::size_t width);

// Those that end in `suffix`, with it taken off.
Texts without_suffix(const Product& product, std::string_view suffix);

// Each product is a part, the smallest first.
Space space_of(Texts texts);
std::vector<std::string> members_of(const Texts& texts);

inline std::string_view fragment_of(const Column& column, std::uint32_t place) {
  return (*column.list)[column.first + place];
}

}  // namespace unhash
