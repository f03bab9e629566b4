#pragma once

#include <filesystem>
#include <functional>
#include <span>

#include "app/learner.h"

namespace unhash {

// The three forms of `unhash learn`. "-" is standard input. A failure leaves the database as it
// was.

Learned learn_names(Database& database, std::span<const std::filesystem::path> files,
                    const Caller& caller, const ListOptions& options = {});
// The same for names that the caller has in memory.
Learned learn_names(Database& database, GivenNames given, const Caller& caller);

// Returns how many words were new.
std::size_t learn_words(Database& database, std::span<const std::filesystem::path> files,
                        const Caller& caller);

// Scores the guesses that match and keeps nothing of the others, so the input may be of any length.
Learned learn_guesses(Database& database, std::span<const std::filesystem::path> files,
                      const Caller& caller);
// The same for guesses that the caller makes. Each call of `next` gives some, one a line, and an
// empty text ends them.
Learned learn_guesses(Database& database, const std::string& source,
                      const std::function<std::string_view()>& next, const Caller& caller);

}  // namespace unhash
