#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

#include "hash/scheme.h"

namespace unhash {

using SchemeId = std::int64_t;
using ArchiveId = std::int64_t;
using TargetId = std::int64_t;
using RunId = std::int64_t;
using NameId = std::int64_t;
using OriginId = std::int64_t;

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

// How a column spells the values of an enumeration.
constexpr const auto& words_for(Status) {
  return status_names;
}

constexpr std::string_view to_string(Status status) {
  return status_names[static_cast<std::size_t>(status)];
}

constexpr std::optional<Status> parse_status(std::string_view text) {
  for (std::size_t i = 0; i < status_names.size(); ++i) {
    if (status_names[i] == text) return static_cast<Status>(i);
  }
  return std::nullopt;
}

// A name that hashes to a target and has yet to be scored.
struct Match {
  TargetId target = 0;
  std::string name;  // Folded.
  std::string strategy;
  std::string source;       // The pattern or the file that gave it, if any.
  double pattern_size = 0;  // How many names that pattern or file held; 0 if there is none.
  // In bits, how unlikely its finder held it that the game has this name, before any hash was
  // compared; 0 if it had no view.
  double price = 0;
  OriginId origin = 0;  // 0 if it is the find of the run that stores it.
};

struct NamedTarget {
  TargetId target = 0;
  std::string name;
};

// A moment in a database's history: the ids of its newest name and target then, and the number of
// the last round that had been given examples and words.
struct Snapshot {
  static constexpr std::int64_t all = std::numeric_limits<std::int64_t>::max();

  NameId name = all;
  std::int64_t round = all;
  TargetId target = all;
};

// A name, an example or a word to learn from.
struct TrainingName {
  std::string text;
  NameId id = 0;  // 0 for examples and words, which have a round instead.
  std::int64_t round = 0;
  double confidence = 1;

  bool within(const Snapshot& snapshot) const {
    return id <= snapshot.name && round <= snapshot.round;
  }
};

// Where a target's entry lies in its archive, and what its contents look like.
struct EntryContext {
  TargetId target = 0;
  std::int64_t archive = 0;
  std::string extension_hint;
  std::string name;  // Empty if the target has no name, or only a provisional one.
  std::string detail;
};

}  // namespace unhash
