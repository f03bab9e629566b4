#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "storage/database.h"
#include "storage/records.h"

// What searching reads of the names, and what weighing writes back.
namespace unhash {

using NameId = std::int64_t;

// The last name, round of examples and words, and target that something takes into account.
struct Horizon {
  static constexpr std::int64_t all = std::numeric_limits<std::int64_t>::max();
  NameId name = all;
  std::int64_t round = all;
  TargetId target = all;
};

// A name, an example or a word to learn from.
struct Lesson {
  std::string text;  // Folded.
  NameId id = 0;     // 0 for examples and words, which have a round instead.
  std::int64_t round = 0;

  bool within(const Horizon& horizon) const { return id <= horizon.name && round <= horizon.round; }
};

// These three draw on every scheme, and fold by `spelling`.
std::vector<Lesson> given_lessons(const Database& database, const Spelling& spelling);
std::vector<Lesson> word_lessons(const Database& database, const Spelling& spelling);
// In the order they were accepted, less those of a round that is still open.
std::vector<Lesson> recovered_lessons(const Database& database, const Spelling& spelling);

// The texts of the given and recovered lessons, and of the words.
std::vector<std::string> teaching_names(const Database& database, const Spelling& spelling);
std::vector<std::string> learned_words(const Database& database, const Spelling& spelling);

// A scheme's targets that have no known or recovered name, by id.
std::vector<Target> open_targets(const Database& database, SchemeId scheme);
// Those that had none at a horizon. Names from a round that is still open do not count.
std::vector<Target> open_targets(const Database& database, SchemeId scheme, const Horizon& horizon);

// A name that a search has matched, and what is thought of it.
struct Belief {
  NameId id = 0;  // 0 until it is stored.
  Match match;    // With the name as it is shown.
  Status status = Status::candidate;
  double confidence = 0;
  std::string reason;
  std::string family;
  bool previewed = false;
  std::optional<RunId> run;
};

// A scheme's recovered, candidate and rejected names.
std::vector<Belief> stored_beliefs(const Database& database, SchemeId scheme);
// Stores them in order. A belief that has an id replaces that row.
void store_beliefs(Database& database, std::span<const Belief> beliefs);
void drop_beliefs(Database& database, std::span<const NameId> ids);

// Where a target's entry sits, and what its contents look like.
struct Setting {
  TargetId target = 0;
  std::int64_t archive = 0;
  std::string extension_hint;
  std::string name;  // Empty if it has none, or only from a round that is still open.
};

// A scheme's entries, in the order of their tables.
std::vector<Setting> entry_settings(const Database& database, SchemeId scheme);

}  // namespace unhash
