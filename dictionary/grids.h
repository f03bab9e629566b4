#pragma once

#include <cmath>
#include <string>

#include "dictionary/fragments.h"
#include "dictionary/words.h"

// A *grid* is a name with a window of digits left open, such as "em01##_walk". Search and scoring
// both take theirs from here: search opens wide windows, and scoring one digit at a time.
namespace unhash {

// The texts that may stand in a window.
struct Counter {
  enum Kind : std::uint8_t { decimal, unpadded, hex, upper_hex, character };
  Kind kind = decimal;
  std::uint8_t width = 1;

  auto operator<=>(const Counter&) const = default;

  static Kind kind_of(std::string_view digits) {
    return is_number(digits) ? decimal : std::ranges::any_of(digits, is_upper) ? upper_hex : hex;
  }

  std::string_view alphabet() const {
    constexpr std::string_view all = "0123456789abcdefghijklmnopqrstuvwxyz";
    if (kind == upper_hex) return "0123456789ABCDEF";
    return all.substr(0, kind == hex ? 16 : kind == character ? 36 : 10);
  }
  double size() const { return std::pow(alphabet().size(), width); }

  Fragments texts() const {
    Fragments all;
    std::string text(width, '0');
    for (std::uint32_t number = 0; number < size(); ++number) {
      for (std::uint32_t at = width, left = number; at-- > 0; left /= alphabet().size())
        text[at] = alphabet()[left % alphabet().size()];
      all.add(kind == unpadded ? std::to_string(number) : text);
    }
    return all;
  }
};

struct Window {
  std::string_view before;  // The digits that stay, on each side.
  std::string_view after;
  Counter counter;
};

// Calls `use` with each window of a number: any last digits, for a count; up to three elsewhere,
// for a stepped number or one of several fields; and all of an unpadded number, with room to grow.
template <class Use>
void for_each_window(std::string_view digits, Counter::Kind kind, std::size_t narrowest,
                     std::size_t widest, Use use) {
  const auto open = [&](std::size_t begin, std::size_t end, Counter::Kind as, std::size_t width) {
    use(Window{
        digits.substr(0, begin), digits.substr(end), {as, static_cast<std::uint8_t>(width)}});
  };
  for (std::size_t end = digits.size(); end > 0; --end) {
    const std::size_t most = std::min({end, widest, end == digits.size() ? widest : 3});
    for (std::size_t width = std::min(end, narrowest); width <= most; ++width)
      open(end - width, end, kind, width);
  }
  if (kind != Counter::decimal || (digits.size() > 1 && digits[0] == '0')) return;
  for (std::size_t width = std::max<std::size_t>(digits.size(), 2);
       width <= std::min(digits.size() + 2, widest); ++width)
    open(0, digits.size(), Counter::unpadded, width);
}

}  // namespace unhash
