#include "hash/spelling.h"

#include <algorithm>
#include <array>
#include <boost/nowide/utf/utf.hpp>

#include "base/text.h"
#include "hash/key_layout.h"

namespace unhash {
namespace {

// What bytes 0x80 to 0x9F stand for. All other bytes are their own code points.
constexpr std::u32string_view windows1252_extras =
    U"\u20AC\x81\u201A\u0192\u201E\u2026\u2020\u2021\u02C6\u2030\u0160\u2039\u0152\x8D\u017D\x8F"
    U"\x90\u2018\u2019\u201C\u201D\u2022\u2013\u2014\u02DC\u2122\u0161\u203A\u0153\x9D\u017E\u0178";

// A byte that is not UTF-8 is read as Windows-1252, so both ways of saving a name hash alike.
char32_t take_character(std::string_view& text) {
  const std::size_t length = utf8_length(text);
  auto first = text.begin();
  char32_t code = length == 0 ? static_cast<unsigned char>(text[0])
                              : boost::nowide::utf::utf_traits<char>::decode_valid(first);
  if (length == 0 && code < 0xA0) code = windows1252_extras[code - 0x80];
  text.remove_prefix(std::max<std::size_t>(length, 1));
  return code;
}

void append_utf16le(std::string& bytes, char32_t code) {
  std::array<char16_t, 2> units;
  const char16_t* end = boost::nowide::utf::utf_traits<char16_t>::encode(code, units.data());
  bytes.append(reinterpret_cast<const char*>(units.data()), 2 * (end - units.data()));
}

char to_windows1252(char32_t code) {
  if (code < 0x80 || (code >= 0xA0 && code <= 0xFF)) return static_cast<char>(code);
  const std::size_t place = windows1252_extras.find(code);
  return place == std::u32string_view::npos ? '?' : static_cast<char>(0x80 + place);
}

std::string respell(std::string_view text, LetterCase letter_case, Slash slash) {
  std::string result(text);
  if (letter_case == LetterCase::lower) {
    for (char& c : result) c = to_lower(c);
  } else if (letter_case == LetterCase::upper) {
    for (char& c : result) c = to_upper(c);
  }
  if (slash != Slash::kept) {
    const auto [wrong, right] =
        slash == Slash::forward ? std::pair('\\', '/') : std::pair('/', '\\');
    for (std::size_t at = 0; (at = result.find(wrong, at)) != std::string::npos;)
      result[at] = right;
  }
  if (letter_case == LetterCase::or_20) {
    for (char& c : result) c |= 0x20;
  }
  return result;
}

constexpr std::string_view wide_opening = "\uFF3B";
constexpr std::string_view wide_closing = "\uFF3D";

std::string in_form(NameForm form, std::string_view name) {
  if (form == NameForm::file) return std::string(base_name_of(name));
  std::string path(text_covered(form == NameForm::stem ? Covers::stem : Covers::path, name));
  if (form != NameForm::typed) return path;
  if (path == name || name.find(wide_opening) != std::string_view::npos) return std::string(name);
  const std::string type = respell(extension_of(name), LetterCase::upper, Slash::kept);
  return ("R_" + type).append(wide_opening).append(path).append(wide_closing);
}

// A name that `in_form` turns into this text.
std::string out_of_form(NameForm form, std::string text) {
  if (form == NameForm::path || form == NameForm::stem)
    return base_name_of(text).find('.') == std::string_view::npos ? text : text + '.';
  const std::size_t opening = text.find(wide_opening);
  if (form != NameForm::typed || opening == std::string::npos || opening < 2) return text;
  const std::size_t begin = opening + wide_opening.size();
  const std::string name = text.substr(begin, text.rfind(wide_closing) - begin) + '.' +
                           to_lower(text.substr(2, opening - 2));
  return in_form(form, name) == text ? name : text;
}

}  // namespace

std::string Spelling::fold(std::string_view name) const {
  const auto fold_text = [&](std::string_view text) {
    return respell(text, letter_case == LetterCase::kept ? LetterCase::kept : LetterCase::lower,
                   slash == Slash::kept ? Slash::kept : Slash::forward);
  };
  std::string folded = fold_text(form == NameForm::whole ? name : in_form(form, name));
  // The root takes the place of a device, as in "data1:/chr/c0000.anibnd".
  const std::size_t slash_at = prefix == "/" ? folded.find('/') : std::string::npos;
  if (slash_at != std::string::npos && slash_at > 0 && folded[slash_at - 1] == ':') {
    folded.erase(0, slash_at);
  }
  if (!prefix.empty() && folded.starts_with(fold_text(prefix))) folded.erase(0, prefix.size());
  return folded;
}

std::string Spelling::encode(std::string_view piece) const {
  std::string text = respell(piece, letter_case, slash);
  if (encoding == Encoding::bytes) return text;
  if (std::ranges::all_of(text, [](char c) { return (c & 0x80) == 0; })) {
    if (encoding != Encoding::utf16le) return text;
    std::string wide(2 * text.size(), '\0');
    for (std::size_t i = 0; i < text.size(); ++i) wide[2 * i] = text[i];
    return wide;
  }
  std::string bytes;
  for (std::string_view rest = text; !rest.empty();) {
    const char32_t code = take_character(rest);
    if (encoding == Encoding::utf16le) {
      append_utf16le(bytes, code);
    } else {
      bytes += to_windows1252(code);
    }
  }
  return bytes;
}

std::string Spelling::display(std::string_view folded) const {
  return respell(prefix + out_of_form(form, std::string(folded)), LetterCase::kept, slash);
}

}  // namespace unhash
