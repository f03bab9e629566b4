#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "hash/scheme.h"

namespace unhash {

using SchemeId = std::int64_t;
using TargetId = std::int64_t;
using RunId = std::int64_t;

// The longest name that is stored, in bytes.
constexpr std::size_t longest_name = 4096;

struct StoredScheme {
  SchemeId id = 0;
  Scheme scheme;
};

struct Target {
  TargetId id = 0;
  Key key;
};

// In order of precedence: the first of a target's names in this order is the one exported.
enum class Status : std::uint8_t { known, recovered, candidate, rejected };

constexpr std::array<std::string_view, 4> status_names = {"known", "recovered", "candidate",
                                                          "rejected"};

constexpr std::string_view to_string(Status status) {
  return status_names[static_cast<std::size_t>(status)];
}

constexpr std::optional<Status> parse_status(std::string_view text) {
  for (std::size_t i = 0; i < status_names.size(); ++i) {
    if (status_names[i] == text) return static_cast<Status>(i);
  }
  return std::nullopt;
}

// A name that hashes to a target and has yet to be weighed.
struct Match {
  TargetId target = 0;
  std::string name;  // Folded.
  std::string strategy;
  std::string source;       // The pattern or the file that gave it, if any.
  double pattern_size = 0;  // How many names that pattern or file held; 0 if there is none.
};

}  // namespace unhash
