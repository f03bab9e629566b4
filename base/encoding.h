#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// Only a byte order mark makes a file UTF-16. Any other file is bytes, which are left as they are.
namespace unhash {

enum class TextEncoding : std::uint8_t { bytes, utf16le, utf16be };

TextEncoding marked_encoding(std::string_view start_of_file);

// From UTF-16 to UTF-8 and back. The mark is converted like any other character.
std::string decode_text(std::string bytes, TextEncoding encoding);
std::string encode_text(std::string text, TextEncoding encoding);

}  // namespace unhash
