#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "hash/scheme.h"

// The words of a scheme's description, each list in the order of its enumeration.
namespace unhash {

constexpr auto case_words = std::to_array<std::string_view>({"kept", "lower", "upper", "or-20"});
constexpr auto slash_words = std::to_array<std::string_view>({"kept", "forward", "backward"});
constexpr auto encoding_words =
    std::to_array<std::string_view>({"bytes", "utf-16le", "windows-1252"});
constexpr auto form_words =
    std::to_array<std::string_view>({"whole", "path", "file", "stem", "typed"});
constexpr auto covers_words =
    std::to_array<std::string_view>({"name", "path", "folder", "file", "stem", "extension"});
constexpr auto holds_words = std::to_array<std::string_view>({"hash", "length", "letters"});

template <class Enum, std::size_t size>
constexpr std::string_view word_for(Enum value, const std::array<std::string_view, size>& words) {
  return words.at(static_cast<std::size_t>(value));
}

// A line of TOML, without its end.
std::string text_setting(std::string_view key, std::string_view value);

// TOML from which parse_scheme gives a scheme that hashes like this one, without its hints.
std::string describe(const Scheme& scheme);

// Such as "fnv1a of 32 bits".
std::string name_of_hash(const Scheme& scheme);

// The settings of `to` that differ from those of `from`, each as a line of TOML.
std::vector<std::string> spelling_differences(const Spelling& from, const Spelling& to);

// Every spelling that a game might have in place of this one: itself, then the least different.
std::vector<Spelling> spellings_near(const Spelling& spelling);

}  // namespace unhash
