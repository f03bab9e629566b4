#pragma once

#include <optional>

#include "hash/solve.h"

namespace unhash {

struct FittedFunction {
  HashFunction function;
  int solved = 0;  // How many constants had to be read from the samples.
};

// Finds what a game does to the result of `whole`: which bits it keeps, which it forces, and what
// it xors in. That must fit every sample of `group`, and is refined on those of `all` that then
// agree.
std::optional<FittedFunction> fit_result(const HashFunction& whole, Samples group, Samples all);

}  // namespace unhash
