#include "ingest/references/strings.h"

#include <algorithm>
#include <array>
#include <bit>
#include <boost/nowide/utf/convert.hpp>
#include <cstdint>
#include <string>

#include "base/text.h"
#include "ingest/references/cutting.h"

// Each kind of string is found by three ASCII characters in a row, which random bytes seldom have,
// and is then followed in both directions through any other characters.
namespace unhash {
namespace {

using Visit = std::function<void(FoundString)>;

constexpr std::size_t shortest_string = 3;
constexpr std::size_t surely_text = 12;

constexpr std::array<bool, 256> ascii_text = [] {
  std::array<bool, 256> table{};
  for (int c = ' '; c <= '~'; ++c) table[c] = true;
  table['\t'] = table['\n'] = table['\r'] = true;
  return table;
}();

bool is_ascii_text(char c) {
  return ascii_text[static_cast<std::uint8_t>(c)];
}

// Numbers that happen to be characters are mostly punctuation, or change case at every step. The
// pixels of a picture, and the samples of a sound, differ little from the one before.
bool reads_as_text(std::string_view text) {
  constexpr std::size_t enough = 512;
  text = text.substr(0, enough);
  std::size_t faults = 0;
  std::size_t smooth = 0;
  std::size_t counted = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    const char before = i > 0 ? text[i - 1] : ' ';
    const bool goes_on = is_letter(c) || is_digit(c) || !is_ascii_text(c);
    if (!goes_on && std::string_view("_-./\\ %:\t\r\n").find(c) != std::string_view::npos) continue;
    faults += !goes_on ? 2 : is_upper(c) && is_lower(before) ? 1 : 0;
    if (is_digit(c) || !is_ascii_text(c)) continue;
    ++counted;
    smooth += std::abs(c - before) <= 3 ? 1 : 0;
  }
  const bool has_gaps =
      text.size() >= 2 * surely_text && text.find_first_of(" \n\"") != std::string_view::npos;
  return (has_gaps || 4 * faults < text.size()) && 10 * smooth <= 5 * counted + 5;
}

class NarrowStrings {
 public:
  NarrowStrings(std::string_view bytes, const Visit& visit) : bytes_(bytes), visit_(visit) {}

  void find() {
    // In packed data a byte's kind cannot be predicted, so counting them takes no branch.
    for (std::size_t at = 0, run = 0; at < bytes_.size(); ++at) {
      run = (run + 1) * static_cast<std::size_t>(is_ascii_text(bytes_[at]));
      if (run < shortest_string) continue;
      const std::size_t begin = start_before(at + 1 - run);
      at = done_ = end_after(at);
      run = 0;
      offer(begin, at);
    }
  }

 private:
  std::size_t character_at(std::size_t at) const {
    if (is_ascii_text(bytes_[at])) return 1;
    return static_cast<std::uint8_t>(bytes_[at]) < 0xC2 ? 0 : utf8_length(bytes_.substr(at));
  }

  std::size_t end_after(std::size_t at) const {
    for (std::size_t size = 1; size > 0 && at < bytes_.size(); at += size) size = character_at(at);
    return at;
  }

  std::size_t start_before(std::size_t at) const {
    for (std::size_t size = 1; size <= std::min<std::size_t>(4, at - done_); ++size) {
      if (character_at(at - size) == size) at -= std::exchange(size, 0);
    }
    return at;
  }

  std::size_t byte_at(std::size_t at) const {
    return at < bytes_.size() ? static_cast<std::uint8_t>(bytes_[at]) : 0;
  }

  // The length that stands before `begin`, in one, two or four bytes of either order, if it fits.
  std::size_t length_before(std::size_t begin, std::size_t most) const {
    for (std::size_t back = 1; back <= std::min<std::size_t>(4, begin); ++back) {
      const std::size_t length = byte_at(begin - back);
      if (length != 0) return back != 3 && length <= most ? length : 0;
    }
    return 0;
  }

  void offer(std::size_t begin, std::size_t end) {
    const std::string_view text = bytes_.substr(begin, end - begin);
    // A length may count the zero after its text.
    const std::size_t length = length_before(begin, text.size() + 1);
    const int signs = static_cast<int>(byte_at(begin - 1) == 0) +
                      static_cast<int>(byte_at(end) == 0) + static_cast<int>(length >= text.size());
    const bool like_a_file = text.size() >= 6 && plain_extension_of(text).size() > 3;
    if (text.size() == bytes_.size() || text.size() > 4096 || text.starts_with(".?A") ||
        like_a_file ||
        ((signs >= (text.size() < 6 ? 2 : 1) || text.size() >= surely_text) && reads_as_text(text)))
      visit_({text, begin});
    // A number before or after a path may happen to be a character.
    if (text.size() >= 8 && is_path_like(text) &&
        text.find_first_of(" \n") == std::string_view::npos) {
      if (byte_at(begin - 1) != 0 && length < text.size() && like_a_file)
        visit_({text.substr(1), begin + 1});
      if (byte_at(end) != 0 || plain_extension_of(text).size() == 5)
        visit_({text.substr(0, text.size() - 1), begin});
    }
    if (length > shortest_string && length < text.size()) offer_counted(begin, length, end);
    // A length from 32 up is a character itself, and so are those of a tab and a line's end.
    const std::size_t own = byte_at(begin);
    if (own + 1 == text.size() || (own < text.size() && text.size() < 1024 && signs > 0))
      offer_counted(begin + 1, own, end);
  }

  // Strings with lengths may follow each other with nothing between.
  void offer_counted(std::size_t begin, std::size_t length, std::size_t end) {
    for (; length > shortest_string && begin + length <= end; length = byte_at(begin - 1)) {
      const std::string_view text = bytes_.substr(begin, length);
      if (text.find_first_of(" \n") != std::string_view::npos || !reads_as_text(text)) return;
      visit_({text, begin});
      begin += length + 1;
    }
  }

  std::string_view bytes_;
  const Visit& visit_;
  std::size_t done_ = 0;
};

class WideStrings {
 public:
  WideStrings(std::string_view bytes, const Visit& visit) : bytes_(bytes), visit_(visit) {}

  void find() {
    for (std::size_t zero = bytes_.find('\0', 1); zero != std::string_view::npos;
         zero = bytes_.find('\0', zero + 1)) {
      while (zero + 1 < bytes_.size() && bytes_[zero + 1] == 0) ++zero;
      const std::size_t begin = zero - 1;
      std::size_t end = begin;
      while (end + 1 < bytes_.size() && is_ascii_text(bytes_[end]) && bytes_[end + 1] == 0)
        end += 2;
      if (end - begin < 2 * shortest_string) continue;
      // Big-endian ASCII is little-endian ASCII that starts a byte later. Only other characters,
      // or the last of the string, tell the two apart.
      const std::size_t little = offer(begin, end, std::endian::little);
      const std::size_t big = begin > 0 ? offer(begin - 1, end - 1, std::endian::big) : 0;
      zero = std::max(little, big) - 1;
      done_ = zero;
    }
  }

 private:
  char16_t unit_at(std::size_t at, std::endian order) const {
    const auto first = static_cast<std::uint8_t>(bytes_[at]);
    const auto second = static_cast<std::uint8_t>(bytes_[at + 1]);
    return order == std::endian::little ? first | second << 8 : second | first << 8;
  }

  // Returns where the string ends. Its ASCII is offered alone too, since any bytes around it read
  // as characters.
  std::size_t offer(std::size_t begin, std::size_t end, std::endian order) {
    const auto fits = [&](std::size_t at, bool ascii) {
      const char16_t unit = unit_at(at, order);
      return unit < 0x80 ? ascii_text[unit] : !ascii && unit >= 0xA0 && unit < 0xFEFF;
    };
    if (!fits(begin, true)) begin += 2;
    while (end + 1 < bytes_.size() && fits(end, true)) end += 2;
    emit(begin, end, order);
    std::size_t first = begin;
    std::size_t last = end;
    std::size_t foreign = 0;  // Since the last ASCII character.
    const auto goes_on = [&](std::size_t at) {
      foreign = fits(at, true) ? 0 : foreign + 1;
      return fits(at, false) && foreign <= most_foreign_units;
    };
    while (first >= done_ + 2 && goes_on(first - 2)) first -= 2;
    for (foreign = 0; last + 1 < bytes_.size() && goes_on(last);) last += 2;
    if (last - first > end - begin) emit(first, last, order);
    return last;
  }

  void emit(std::size_t begin, std::size_t end, std::endian order) {
    std::u16string units;
    for (std::size_t at = begin; at < end; at += 2) units += unit_at(at, order);
    visit_({boost::nowide::utf::convert_string<char>(units.data(), units.data() + units.size()),
            begin});
  }

  static constexpr std::size_t most_foreign_units = 32;

  std::string_view bytes_;
  const Visit& visit_;
  std::size_t done_ = 0;
};

}  // namespace

void for_each_string(std::string_view bytes, const Visit& visit) {
  NarrowStrings(bytes, visit).find();
  WideStrings(bytes, visit).find();
}

}  // namespace unhash
