#include "search/strategies/mentions/templates.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "base/text.h"
#include "ingest/references/cutting.h"

namespace unhash::mentions {
namespace {

constexpr std::size_t most_instances = 200;
constexpr int widest_number = 10;

std::size_t identifier_end(std::string_view text, std::size_t at) {
  while (at < text.size() && (is_letter(text[at]) || is_digit(text[at]) || text[at] == '_')) ++at;
  return at;
}

std::optional<int> number_in(std::string_view digits) {
  int value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (error != std::errc() || end != digits.data() + digits.size() || value < 0) return {};
  return value;
}

// The hole that `text` starts with, and how long it is. The length is 0 if there is none.
std::pair<Template::Hole, std::size_t> hole_at(std::string_view text) {
  using Hole = Template::Hole;
  const auto format = [&](std::size_t at) -> std::pair<Hole, std::size_t> {
    const std::size_t digits = text.find_first_not_of('.', at);
    const std::size_t letter = text.find_first_not_of("0123456789.lzh", at);
    if (letter == std::string_view::npos) return {};
    const std::size_t end = text.find_first_not_of("0123456789", digits);
    const int width = number_in(text.substr(digits, end - digits)).value_or(0);
    if (text[letter] == 's' || text[letter] == 'c') return {{}, letter + 1};
    if (std::string_view("diuxX").find(text[letter]) == std::string_view::npos) return {};
    const bool is_hex = to_lower(text[letter]) == 'x';
    return {{is_hex ? Hole::hex : Hole::decimal, std::min(width, widest_number)}, letter + 1};
  };
  if (text[0] == '%') {
    if (text.size() > 1 && text[1] > '0' && text[1] <= '9' && identifier_end(text, 1) == 2)
      return {{}, 2};
    const std::size_t end = identifier_end(text, 1);
    const bool is_named = end > 3 && text.substr(end).starts_with('%') && text[end - 1] != '_';
    return is_named && is_letter(text[2]) ? std::pair(Hole{}, end + 1) : format(1);
  }
  if (text.starts_with('{') || text.starts_with("${")) {
    const std::size_t end = text.find('}');
    return {{}, end == std::string_view::npos ? 0 : end + 1};
  }
  if (text[0] == '$') return {{}, identifier_end(text, 1) > 1 ? identifier_end(text, 1) : 0};
  if (text[0] == '*') return {{}, 1};
  if (text[0] != '?' && text[0] != '#') return {};
  const std::size_t run = std::min(text.find_first_not_of(text[0]), text.size());
  return {{Hole::decimal, static_cast<int>(std::min<std::size_t>(run, widest_number))}, run};
}

// The choices in brackets. One may be a range, which keeps the width of its numbers, and may say
// after a "*" how often it repeats.
std::vector<std::string> choices_in(std::string_view list) {
  std::vector<std::string> choices;
  for (std::string_view item : split(list, ',')) {
    item = item.substr(0, item.find('*'));
    const std::size_t sign = item.find_first_of("~-");
    const auto from = number_in(item.substr(0, sign));
    const auto to =
        sign == std::string_view::npos ? std::nullopt : number_in(item.substr(sign + 1));
    if (!from || !to) {
      choices.emplace_back(item);
      continue;
    }
    const std::size_t width = std::min(sign, item.size() - sign - 1);
    for (std::int64_t n = std::min(*from, *to);
         n <= std::max(*from, *to) && choices.size() < most_instances; ++n)
      choices.push_back(fmt::format("{:0{}}", n, width));
  }
  return choices;
}

void add_choices(const std::string& start, std::string_view rest, std::vector<std::string>& all) {
  const std::size_t open = rest.find('[');
  const std::size_t close = rest.find(']', open);
  if (close == std::string_view::npos) return all.push_back(start + std::string(rest));
  for (const std::string& choice : choices_in(rest.substr(open + 1, close - open - 1))) {
    if (all.size() >= most_instances) return;
    add_choices(start + std::string(rest.substr(0, open)) + choice, rest.substr(close + 1), all);
  }
}

}  // namespace

std::optional<Template> parse_template(std::string_view mention) {
  if (mention.find_first_of("%{$*?#") == std::string_view::npos) return std::nullopt;
  Template result = {{""}, {}};
  std::string fixed;
  for (std::size_t at = 0; at < mention.size();) {
    const auto [hole, size] = hole_at(mention.substr(at));
    if (size == 0) {
      fixed += mention[at];
      result.pieces.back() += mention[at++];
      continue;
    }
    result.holes.push_back(hole);
    result.pieces.emplace_back();
    at += size;
  }
  // A hole for all the start, as in "%s/help.txt", is what any rule's start fills.
  if (result.holes.size() > 1 && result.pieces[0].empty() && result.pieces[1].starts_with('/')) {
    result.holes.erase(result.holes.begin());
    result.pieces.erase(result.pieces.begin());
    result.pieces[0].erase(0, 1);
  }
  const bool counts = !result.holes.empty() && result.holes[0].kind != Template::Hole::text &&
                      fixed.size() >= 3 && !result.pieces[0].empty() &&
                      (result.holes[0].width > 1 || result.pieces[0].ends_with('_'));
  if (result.holes.empty() || fixed.find_first_of(" ,(:%{}$[]") != std::string::npos ||
      std::ranges::none_of(fixed, is_letter) || !(is_path_like(fixed) || counts))
    return std::nullopt;
  return result;
}

std::vector<std::string> instances_of(std::string_view mention) {
  std::vector<std::string> instances;
  const std::size_t open = mention.find('[');
  if (open != std::string_view::npos && open > 0 && is_path_like(mention) &&
      mention.find_first_of("~,-", open) < mention.find(']', open)) {
    add_choices("", mention, instances);
    return instances;
  }
  const std::optional<Template> series = parse_template(mention);
  if (!series || std::ranges::count(series->holes, Template::Hole::text, &Template::Hole::kind) > 0)
    return instances;
  for (const int first : {0, 1}) {
    std::string& text = instances.emplace_back(series->pieces[0]);
    for (std::size_t i = 0; i < series->holes.size(); ++i)
      text += fmt::format("{:0{}}", first, series->holes[i].width) + series->pieces[i + 1];
  }
  return instances;
}

}  // namespace unhash::mentions
