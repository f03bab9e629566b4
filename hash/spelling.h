#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace unhash {

// `or_20` sets bit 5 of every byte, which lowers letters and also changes "_" and "\".
enum class LetterCase : std::uint8_t { kept, lower, upper, or_20 };
enum class Slash : std::uint8_t { kept, forward, backward };
enum class Encoding : std::uint8_t { bytes, utf16le, windows1252 };
// What a game hashes of "ui/fire.png".
enum class NameForm : std::uint8_t {
  whole,
  path,   // "ui/fire"
  file,   // "fire.png"
  stem,   // "fire"
  typed,  // "R_PNG[ui/fire]" with full-width brackets, as Koei's games have it.
};

// How a game writes a name before hashing it.
//
// All spellings that these rules cannot tell apart share one *folded* form: lower case, forward
// slashes, no prefix and no part that is not hashed, as far as the rules fold each. Dictionaries
// and spaces hold folded text.
struct Spelling {
  LetterCase letter_case = LetterCase::kept;
  Slash slash = Slash::kept;
  Encoding encoding = Encoding::bytes;
  std::string prefix;  // Hashed before every name, such as a leading slash.
  NameForm form = NameForm::whole;

  bool operator==(const Spelling&) const = default;

  std::string fold(std::string_view name) const;
  bool folds_like(const Spelling& other) const {
    return (letter_case == LetterCase::kept) == (other.letter_case == LetterCase::kept) &&
           (slash == Slash::kept) == (other.slash == Slash::kept) && prefix == other.prefix &&
           form == other.form;
  }
  // The bytes that are hashed for a piece of a name, so without the prefix.
  std::string encode(std::string_view piece) const;
  // A folded name as the game's community writes it: with the prefix and the game's slash.
  std::string display(std::string_view folded) const;
};

}  // namespace unhash
