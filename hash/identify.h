#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "hash/scheme.h"

namespace unhash {

struct WrittenPair {
  std::string hash;  // In any notation.
  std::string name;
};

struct Identified {
  Scheme scheme;
  bool built_in = false;
  std::vector<std::size_t> unexplained;    // Places among the pairs.
  std::vector<std::string> other_schemes;  // Built-in ones that explain as many.
  std::vector<std::string> alternatives;   // Other built-in schemes or spellings that do as well.
};

// The simplest scheme that explains the most pairs, if that is half of them or more.
// docs/schemes.md lists what it tries. A long list is sampled, and checked in full.
std::optional<Identified> identify(std::span<const WrittenPair> pairs);

}  // namespace unhash
