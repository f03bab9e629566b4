#pragma once

#include <string_view>

namespace unhash {

// What the bits of a term are multiplied by. bench/fit writes the table, scoring/weights.tsv, and
// the variable UNHASH_WEIGHTS may name another. What the table does not list has a weight of 1.
float weight_of(std::string_view name);

// A weight of 0 switches a term or a strategy off, which is how bench/ablate measures it.
inline bool is_on(std::string_view name) {
  return weight_of(name) != 0;
}

}  // namespace unhash
