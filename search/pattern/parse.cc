#include "search/pattern/parse.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/error.h"
#include "base/text.h"
#include "base/units.h"

namespace unhash {
namespace {

constexpr std::string_view pattern_marks = "[](){}<?|";

class PatternParser {
 public:
  PatternParser(std::string_view pattern, Spelling spelling, const PatternSources& sources)
      : pattern_(pattern), rest_(pattern), spelling_(std::move(spelling)), sources_(sources) {
    spelling_.prefix.clear();  // It comes off whole names, not off pieces.
  }

  Texts whole() {
    Texts texts = sequence(0);
    mark();
    if (rest_.starts_with('|')) throw InputError("a choice needs brackets, as in (a|b)");
    if (!rest_.empty()) stray();
    return texts;
  }

  // Of the item last begun, in characters from 1.
  std::size_t place() const {
    const auto starts_character = [](char byte) { return (byte & 0xC0) != 0x80; };
    return 1 + std::ranges::count_if(pattern_.substr(0, item_), starts_character);
  }

 private:
  void mark() { item_ = pattern_.size() - rest_.size(); }

  std::string_view take(std::size_t bytes) {
    const std::string_view taken = rest_.substr(0, bytes);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  bool take_if(char wanted) { return rest_.starts_with(wanted) && !take(1).empty(); }

  static std::size_t character_size(std::string_view text) {
    return std::max<std::size_t>(utf8_length(text), 1);
  }

  // What stands between the bracket in front and the one that closes it.
  std::string_view enclosed(char closing, std::size_t shortest = 0) {
    const std::size_t end = rest_.find(closing, 1 + shortest);
    if (end == std::string_view::npos) {
      throw InputError(fmt::format("'{0}' is never closed; [{0}] is the character", rest_[0]));
    }
    return take(end + 1).substr(1, end - 1);
  }

  [[noreturn]] void stray() const {
    throw InputError(fmt::format("unexpected '{0}'; [{0}] is the character", rest_[0]));
  }

  Texts folded(std::vector<std::string> choices) const {
    for (std::string& choice : choices) choice = spelling_.fold(choice);
    return one_of(choices);
  }

  Texts sequence(int depth) {
    Texts texts = {Product{}};
    while (!rest_.empty() && rest_[0] != '|' && rest_[0] != ')') {
      mark();
      Texts item = atom(depth);
      if (rest_.starts_with('{')) item = repeats(item);
      texts = followed_by(std::move(texts), item);
    }
    return texts;
  }

  Texts atom(int depth) {
    switch (rest_[0]) {
      case '[':
        return set(enclosed(']', 1));
      case '(':
        return choice(depth + 1);
      case '<':
        return list(enclosed('>'));
      case '?':
        return hashcat_set(take(2));
      default:
        return literal();
    }
  }

  // A repeat applies to the last character alone.
  Texts literal() {
    const std::size_t end = std::min(rest_.find_first_of(pattern_marks), rest_.size());
    if (end == 0) stray();
    std::size_t last = 0;
    while (last + character_size(rest_.substr(last)) < end) {
      last += character_size(rest_.substr(last));
    }
    const bool repeat_follows = rest_.substr(end).starts_with('{');
    return folded({std::string(take(repeat_follows && last > 0 ? last : end))});
  }

  Texts set(std::string_view members) const {
    if (members.size() > 1 && members[0] == '^') {
      throw InputError("a set cannot be negated; list what it holds, with any ^ not first");
    }
    std::vector<std::string> characters;
    while (!members.empty()) {
      std::size_t size = character_size(members);
      if (members.size() > size + 1 && members[size] == '-') {
        const std::string_view range =
            members.substr(0, size + 1 + character_size(members.substr(size + 1)));
        const int first = static_cast<unsigned char>(range.front());
        const int last = static_cast<unsigned char>(range.back());
        if (last > 0x7F || first > last) {
          throw InputError(fmt::format("the range {} must run upwards, within ASCII", range));
        }
        for (int c = first; c <= last; ++c) characters.emplace_back(1, static_cast<char>(c));
        size = range.size();
      } else {
        characters.emplace_back(members.substr(0, size));
      }
      members.remove_prefix(size);
    }
    return folded(std::move(characters));
  }

  Texts hashcat_set(std::string_view code) const {
    static const std::map<std::string_view, std::string_view> sets = {
        {"?l", "a-z"},    {"?u", "A-Z"},    {"?d", "0-9"},
        {"?h", "0-9a-f"}, {"?H", "0-9A-F"}, {"??", "?"}};
    const auto found = sets.find(code);
    if (found == sets.end()) {
      throw InputError(fmt::format("'{}' is none of ?l ?u ?d ?h ?H; [?] is the character", code));
    }
    return set(found->second);
  }

  Texts choice(int depth) {
    constexpr int deepest = 32;
    if (depth > deepest) throw InputError(fmt::format("brackets nest more than {} deep", deepest));
    const std::size_t opening = item_;
    take(1);
    Texts all = sequence(depth);
    while (take_if('|')) all = either(std::move(all), sequence(depth));
    item_ = opening;
    if (!take_if(')')) throw InputError("'(' is never closed; [(] is the character");
    return all;
  }

  Texts repeats(const Texts& item) {
    mark();
    const std::string_view counts = enclosed('}');
    const std::vector<std::string_view> bounds = split(counts, ',');
    const auto fewest = parse_integer<std::size_t>(trim(bounds.front()));
    const auto most = parse_integer<std::size_t>(trim(bounds.back()));
    if (bounds.size() > 2 || !fewest || !most || *fewest > *most || *most > most_columns) {
      throw InputError(
          fmt::format("{{{}}} is not {{n}} or {{m,n}} with m <= n <= {}", counts, most_columns));
    }
    return repeated(item, *fewest, *most);
  }

  // A list that is named twice is made once.
  Texts list(std::string_view name) {
    const auto known = lists_.find(name);
    return known != lists_.end() ? known->second : lists_[name] = new_list(name);
  }

  Texts new_list(std::string_view name) const {
    static const std::map<std::string_view, PatternList> dictionary = {
        {"dir", PatternList::directory},
        {"word", PatternList::word},
        {"head", PatternList::head},
        {"tail", PatternList::tail}};
    if (const auto found = dictionary.find(name); found != dictionary.end()) {
      Fragments fragments = sources_.dictionary(found->second);
      if (fragments.size() == 0) {
        throw InputError(fmt::format("<{}> is empty; `unhash learn` teaches it", name));
      }
      return {Product{column_of(std::move(fragments))}};
    }
    if (name.size() > 1 && name[0] == '@') {
      Texts lines = folded(sources_.file(std::string(name.substr(1))));
      if (lines.empty()) throw InputError(fmt::format("{}: the list is empty", name.substr(1)));
      return lines;
    }
    return number_range(name);
  }

  static Texts number_range(std::string_view range) {
    const std::vector<std::string_view> ends = split(range, '-');
    const auto low = parse_integer<std::uint64_t>(ends.front());
    const auto high = parse_integer<std::uint64_t>(ends.back());
    if (ends.size() != 2 || !low || !high) {
      throw InputError(
          fmt::format("<{}> is none of <0-99>, <@file>, <dir>, <word>, <head> and <tail>", range));
    }
    if (*low > *high) throw InputError(fmt::format("<{}> runs downwards", range));
    if (ends[0].size() > 20) throw InputError("a number has at most 20 digits");
    return numbers(*low, *high, ends[0].size());
  }

  std::string_view pattern_;
  std::string_view rest_;
  std::size_t item_ = 0;
  Spelling spelling_;
  const PatternSources& sources_;
  std::map<std::string_view, Texts> lists_;
};

// A name may be written with or without the prefix that its scheme puts before all names.
void remove_scheme_prefix(Product& product, const Spelling& spelling) {
  if (spelling.prefix.empty() || product.empty()) return;
  std::vector<std::string> openings = members_of({{product.front()}});
  for (std::string& opening : openings) opening = spelling.fold(opening);
  product = followed_by(one_of(openings), {Product(product.begin() + 1, product.end())}).front();
}

}  // namespace

Texts parse_pattern(std::string_view pattern, const Spelling& spelling,
                    const PatternSources& sources) {
  if (pattern.empty()) throw InputError("the pattern is empty");
  if (pattern.size() > longest_pattern) {
    throw InputError(
        fmt::format("the pattern is longer than the limit of {} bytes; <@file> "
                    "reads choices from a file",
                    longest_pattern));
  }
  if (std::ranges::any_of(pattern, [](unsigned char c) { return c < ' '; })) {
    throw InputError(fmt::format("pattern '{}' holds a control character", printable(pattern)));
  }
  PatternParser parser(pattern, spelling, sources);
  Texts texts;
  try {
    texts = parser.whole();
  } catch (const InputError& error) {
    throw InputError(
        fmt::format("pattern '{}', character {}: {}", pattern, parser.place(), error.what()));
  }
  for (Product& product : texts) remove_scheme_prefix(product, spelling);
  return texts;
}

}  // namespace unhash
