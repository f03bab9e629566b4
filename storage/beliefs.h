#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "storage/database.h"
#include "storage/records.h"

// What searching reads of the names, and what weighing writes back.
namespace unhash {

using NameId = std::int64_t;

// A scheme's targets that have no known or recovered name, by id.
std::vector<Target> open_targets(const Database& database, SchemeId scheme);

// The known and recovered names of every scheme, and the examples, folded by `spelling`.
std::vector<std::string> teaching_names(const Database& database, const Spelling& spelling);

// The words of word lists and of harvests, folded by `spelling`.
std::vector<std::string> learned_words(const Database& database, const Spelling& spelling);

}  // namespace unhash
