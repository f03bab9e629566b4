#include "ingest/references/cutting.h"

#include <algorithm>
#include <array>
#include <string>

#include "base/text.h"
#include "ingest/references/limits.h"

namespace unhash {
namespace {

constexpr std::size_t no_place = std::string_view::npos;
constexpr std::size_t most_spaces = 5;  // More make prose, unless it ends in an extension.
constexpr std::size_t longest_key = 32;

// A line is cut at the characters of each level in turn, and every piece is a mention.
enum Level : std::uint8_t { fields, items, tokens, plain_paths, uncut };

constexpr std::array<Level, 256> cut_levels = [] {
  std::array<Level, 256> table{};
  table.fill(uncut);
  const auto set = [&](std::string_view characters, Level level) {
    for (const char c : characters) table[static_cast<std::uint8_t>(c)] = level;
  };
  set("\t\"<>=|", fields);
  set("'`,;()", items);
  set(" :~", tokens);
  set("[]{}$%#!&*?@^", plain_paths);
  return table;
}();

Level cut_level(char c) {
  return cut_levels[static_cast<std::uint8_t>(c)];
}

bool is_identifier_character(char c) {
  return is_letter(c) || is_digit(c) || c == '_';
}

// A number is no mention, since a search can count.
bool is_numeric(std::string_view text) {
  return std::ranges::all_of(text, [](char c) {
    return is_digit(c) || cut_level(c) != uncut || c == '.' || c == '-' || c == '+';
  });
}

bool is_ascii(std::string_view text) {
  return std::ranges::none_of(text, [](char c) { return (c & 0x80) != 0; });
}

// The size of a range or a list in a path, such as "[1~5]" or "[n,s]", which is not cut. Else 0.
std::size_t bracket_at(std::string_view text, std::size_t at) {
  if (text[at] != '[' || at == 0 || cut_level(text[at - 1]) != uncut) return 0;
  const std::size_t size = text.substr(at, 80).find_first_of("] \"'(=");
  return size != no_place && text[at + size] == ']' ? size : 0;
}

// The names in a C++ symbol, by Itanium's rules ("N4Game5ActorE") or Microsoft's (".?AVActor@@").
void for_each_symbol_name(std::string_view symbol, const auto& visit) {
  if (symbol.starts_with(".?A") && symbol.size() > 4) {
    for (const std::string_view name : split(symbol.substr(4), '@'))
      visit(name.substr(name.starts_with("?$") ? 2 : 0));
    return;
  }
  if (!symbol.starts_with("_Z") && !is_digit(symbol[symbol.starts_with('N') ? 1 : 0])) return;
  if (!std::ranges::all_of(symbol, is_identifier_character)) return;
  for (std::size_t at = 0, size = 0; at < symbol.size(); ++at) {
    if (is_digit(symbol[at]) && size < longest_mention) {
      size = 10 * size + (symbol[at] - '0');
    } else if (size > 0) {
      if (size > symbol.size() - at) return;
      visit(symbol.substr(at, size));
      at += std::exchange(size, 0) - 1;
    }
  }
}

class Cutter {
 public:
  Cutter(FoundString found, std::string_view default_key, const MentionSink& visit)
      : found_(found), default_key_(default_key), visit_(visit) {}

  void cut() {
    const std::string_view text = found_.text;
    for_each_symbol_name(text, [&](std::string_view name) { offer(name, "symbol"); });
    for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end + 1) {
      for (end = begin; end < text.size() && text[end] != '\n' && text[end] != '\r';) ++end;
      line_ = trim(text.substr(begin, end - begin));
      last_quoted_ = {};
      if (!is_numeric(line_)) cut(line_, fields, default_key_, false);
    }
  }

 private:
  std::size_t place_of(std::string_view piece) const { return piece.data() - line_.data(); }

  bool is_quoted(std::string_view piece) const {
    const std::size_t begin = place_of(piece);
    const std::size_t end = begin + piece.size();
    return begin > 0 && end < line_.size() && line_[begin - 1] == line_[end] &&
           (line_[end] == '"' || line_[end] == '\'' || line_[end] == '`');
  }

  // The word before a piece. The later items of a list have the key of its first.
  std::string_view key_of(std::string_view piece, Level level, std::string_view outer) {
    const std::size_t begin = place_of(piece);
    std::size_t end = begin;
    while (end > 0 && begin - end < 8 && !is_identifier_character(line_[end - 1])) --end;
    const std::string_view gap = line_.substr(end, begin - end);
    if (gap.find(',') != no_place || gap.find("\" \"") != no_place ||
        (end == 0 && is_quoted(piece)))
      return list_keys_[level].empty() ? outer : list_keys_[level];
    while (end > 0 && is_digit(line_[end - 1])) --end;
    std::size_t first = end;
    while (first > 0 && end - first < longest_key && is_identifier_character(line_[first - 1]))
      --first;
    // In <ship name="x">, the tag belongs to the key.
    const std::size_t tag = line_.substr(0, first).find_last_of("< ", first - 2);
    if (first > 2 && line_[first - 1] == ' ' && tag != no_place && line_[tag] == '<' &&
        first - tag < longest_key)
      first = tag + 1;
    std::string_view key = first == end ? outer : line_.substr(first, end - first);
    // In <field name="icon" value="x">, the key is "icon".
    if ((key == "value" || key == "val") && !last_quoted_.empty())
      key = last_quoted_.substr(0, longest_key);
    if (level != fields || is_quoted(piece)) list_keys_[level] = key;
    return key;
  }

  void cut(std::string_view text, Level level, std::string_view key, bool in_prose) {
    std::size_t number = 0;
    for (std::size_t begin = 0, end = 0; begin < text.size(); begin = ++end) {
      Level next = uncut;
      for (; end < text.size() && cut_level(text[end]) != level; ++end) {
        next = std::min(next, cut_level(text[end]));
        if (level != plain_paths) end += bracket_at(text, end);
      }
      const std::string_view piece = trim(text.substr(begin, end - begin));
      if (piece.size() < 2) continue;
      const bool is_path = is_path_like(piece);
      std::string_view own_key = key;
      if (level == fields || (begin > 0 && (level == items || (level == tokens && is_path))))
        own_key = key_of(piece, level, key);
      else if (level == tokens && number > 0)
        own_key = number == 1 && place_of(text) == 0 ? key_of(piece, level, key) : default_key_;
      ++number;
      take(piece, level, next, own_key, in_prose && !is_path);
    }
  }

  // `next` is the first level that would cut the piece further.
  void take(std::string_view piece, Level level, Level next, std::string_view key, bool in_prose) {
    const auto spaces = static_cast<std::size_t>(std::ranges::count(piece, ' '));
    const bool is_file = !plain_extension_of(piece).empty();
    const bool is_short = spaces <= (is_file ? 2 * most_spaces : most_spaces);
    const bool quoted = level <= items && is_quoted(piece);
    if (is_short && (quoted || (!in_prose && (next > items || is_file)))) offer(piece, key);
    if (quoted) join_with_last_quoted(piece, key);
    // A line such as "sprite ship/light shuttle" starts with its key.
    if (level == fields && place_of(piece) == 0 && spaces > 1 && is_short && next == tokens) {
      const std::string_view rest = trim(piece.substr(piece.find(' ')));
      offer(rest, key_of(rest, tokens, key));
    }
    if (next != uncut && next > level)
      cut(piece, next, key, in_prose || (next == tokens && (!is_short || !is_ascii(piece))));
  }

  // A script's "icons/" .. name .. ".png", or the same with "+", is the template "icons/%s.png".
  void join_with_last_quoted(std::string_view piece, std::string_view key) {
    const std::string_view last = std::exchange(last_quoted_, piece);
    if (last.empty() || last.data() + last.size() + 2 > piece.data()) return;
    const std::string_view between =
        trim(std::string_view(last.data() + last.size() + 1, piece.data() - 1));
    const auto joins = [&](std::string_view sign) {
      return between.size() > 2 * sign.size() && between.starts_with(sign) &&
             between.ends_with(sign);
    };
    if (!joins("..") && !joins("+")) return;
    const std::string joined = std::string(last) + "%s" + std::string(piece);
    if (joined.size() <= longest_mention && joined.find(' ') == no_place)
      visit_({joined, key, offset_of(last)});
  }

  std::size_t offset_of(std::string_view piece) const {
    return found_.offset + (piece.data() - found_.text.data());
  }

  void offer(std::string_view piece, std::string_view key) {
    if (piece.size() >= 2 && piece.size() <= longest_mention && !is_numeric(piece))
      visit_({piece, key, offset_of(piece)});
  }

  FoundString found_;
  std::string_view default_key_;
  const MentionSink& visit_;
  std::string_view line_;
  std::string_view last_quoted_;
  std::array<std::string_view, uncut> list_keys_;
};

}  // namespace

void cut_into_mentions(FoundString found, std::string_view default_key, const MentionSink& visit) {
  if (found.text.size() >= 2) Cutter(found, default_key, visit).cut();
}

std::string_view plain_extension_of(std::string_view text) {
  constexpr std::size_t longest_extension = 12;
  std::size_t dot = text.size();
  while (dot > 0 && (is_letter(text[dot - 1]) || is_digit(text[dot - 1]))) --dot;
  const std::string_view letters = text.substr(dot);
  const bool is_plain = dot > 0 && text[dot - 1] == '.' && letters.size() <= longest_extension &&
                        std::ranges::any_of(letters, is_letter);
  return is_plain ? text.substr(dot - 1) : "";
}

bool is_path_like(std::string_view text) {
  return !plain_extension_of(text).empty() || !directory_of(text).empty();
}

}  // namespace unhash
