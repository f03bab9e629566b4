#pragma once

#include <functional>

#include "storage/origins.h"

// The examples and words that a user gives.
namespace unhash {

// Both return how many were new.
std::size_t add_examples(Database& database, std::vector<std::string> names, const Origin& origin);
std::size_t add_words(Database& database, std::vector<std::string> words, const Origin& origin);

// These examples have become known names, and are no examples while their targets stand.
void link_examples(Database& database, std::span<const NamedTarget> examples);

using GivenNameVisitor = std::function<void(std::string_view name, const Origin& origin)>;
void for_each_example(const Database& database, const GivenNameVisitor& visit);
void for_each_known_name(const Database& database, const GivenNameVisitor& visit);
// The names that people or the game gave, as they wrote them.
std::vector<std::string> given_spellings(const Database& database);
// Whether there is an example or a known name.
bool has_given_names(const Database& database);

}  // namespace unhash
