#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

#include "ingest/learner.h"
#include "storage/database.h"
#include "storage/records.h"

// What `unhash learn` does. "-" is standard input. A failure leaves the database as it was.
namespace unhash {

Learned learn_files(Database& database, std::span<const std::filesystem::path> files);

// Returns how many words were new.
std::size_t learn_words(Database& database, std::span<const std::filesystem::path> files);

// The strategy of names that another program guessed.
constexpr std::string_view outside_strategy = "outside";

struct Guessed {
  std::size_t guesses = 0;
  std::vector<Match> matches;  // Yet to be weighed.
};

// Keeps nothing of a guess that does not match, so the input may be of any length.
Guessed match_guesses(const Database& database, std::span<const std::filesystem::path> files);

}  // namespace unhash
