#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "hash/spelling.h"

namespace unhash::mentions {

// What a game's code does to a mention before it puts a start and an end to it.
struct Respelling {
  enum Cut : std::uint8_t {
    whole,
    after_first_folder,
    file_name,
    after_first_word,
    last_word,
    first_word_as_folder,
    last_word_as_file
  };
  enum Style : std::uint8_t {
    plain,
    lower,
    underscores,
    joined,
    hyphens,
    split_capitals,
    bare,
    slashes
  };

  Cut cut : 3 = whole;
  Style style : 3 = plain;
  bool drops_extension : 1 = false;

  std::uint8_t code() const { return cut << 4 | style << 1 | static_cast<int>(drops_extension); }
  // How often games do this, against leaving a mention as it is.
  float weight() const;
  // Such as "its file name, without the extension". Empty if it changes nothing.
  std::string describe() const;
};

// Without what only the language around it needs: doubled backslashes, and a leading "/" or "../".
std::string bare_path(std::string_view mention);

// Calls `visit` with each distinct folded text that a bare path can be respelled to. Of the
// respellings that give one text, it gets the simplest.
void for_each_respelling(std::string_view path, const Spelling& spelling,
                         const std::function<void(std::string_view, Respelling)>& visit);

}  // namespace unhash::mentions
