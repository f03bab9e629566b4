#pragma once

#include <span>
#include <string_view>

#include "dictionary/tally.h"

namespace unhash {

// What is known of names before any game is seen. Each list starts with its likeliest text.

// The sections of prior.txt, which scripts/make-prior counts in the names of many games.
enum class Prior : std::uint8_t {
  words,
  pairs,        // "door open": a word and the next.
  endings,      // "_small": what one name adds to another.
  extensions,   // With their dots.
  gaps,         // Between two words.
  directories,  // From the root, with the final slash.
  files,        // Without their directories.
  tags,         // "left right": two words that stand in each other's place.
  names,        // Whole names, such as the standard files of an engine.
};

const Tally& prior(Prior list);

// A table that is built in, unless an environment variable names a file to take its place. The
// benchmarks try other priors and weights that way.
std::string table_or_override(std::string_view built_in, const char* variable);

// The tags that go with a word, the likeliest first.
std::span<const std::string_view> prior_partners(std::string_view word);

// Lower-case English words. The common and the short ones weigh most.
const Tally& english_words();
// Decimal numbers, padded and not, and short hex numbers.
const Tally& plain_numbers();
// Every text of one to three letters and digits.
const Tally& short_words();
// Every text of three or four hex digits.
const Tally& half_ids();

}  // namespace unhash
