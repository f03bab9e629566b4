#include "reports/update/name_style.h"

#include <algorithm>

#include "base/text.h"
#include "storage/given.h"

namespace unhash {

NameStyle::NameStyle(const Database& database, std::span<const PublishedRow> rows, bool bare,
                     bool keep_case)
    : database_(database), rows_(rows), bare_(bare) {
  const auto rows_with = [&](const auto& test) {
    return std::ranges::count_if(
        rows, [&](const PublishedRow& row) { return std::ranges::any_of(row.name, test); });
  };
  const auto named = std::ranges::find_if(rows, [](auto& row) { return !row.name.empty(); });
  if (named != rows.end()) first_name_ = named->name;
  const auto [upper, lower] = std::pair(rows_with(is_upper), rows_with(is_lower));
  if (!keep_case && (upper == 0) != (lower == 0))
    only_case_ = upper == 0 ? LetterCase::lower : LetterCase::upper;
  const auto forward = rows_with([](char c) { return c == '/'; });
  const auto backward = rows_with([](char c) { return c == '\\'; });
  if (forward != backward) slash_ = forward > backward ? '/' : '\\';
}

const Capitals& NameStyle::capitals() {
  constexpr std::size_t enough_to_show_a_style = 100;
  if (capitals_) return *capitals_;
  std::vector<SpelledName> names;
  for (const PublishedRow& row : rows_) {
    if (std::ranges::any_of(row.name, is_letter)) names.push_back({row.name, row.section});
  }
  if (std::ranges::none_of(names,
                           [](auto& name) { return std::ranges::any_of(name.text, is_upper); }))
    names.clear();
  if (names.size() < enough_to_show_a_style) {
    for (std::string& name : given_spellings(database_)) names.push_back({std::move(name)});
  }
  return capitals_.emplace(std::move(names), mentioned_spellings(database_));
}

std::string NameStyle::spell(const ChosenName& chosen, std::size_t section) {
  const Scheme& scheme = *chosen.scheme;
  const Spelling& spelling = scheme.spelling;
  std::string name = chosen.name;
  if (slash_ && spelling.slash != Slash::kept)
    std::ranges::replace(name, *slash_ == '/' ? '\\' : '/', *slash_);
  if (!spelling.prefix.empty() && !first_name_.empty()) {
    const auto root_of = [&](const std::string& text) {
      return text.substr(0, text.size() - spelling.fold(text).size());
    };
    name = root_of(first_name_) + name.substr(root_of(name).size());
  }
  if (spelling.letter_case != LetterCase::kept && only_case_) {
    name = Spelling{.letter_case = *only_case_}.encode(name);
  } else if (chosen.lacks_capitals()) {
    name = capitals().applied_to(name, section);
  }
  if (scheme.key(name) != chosen.key) name = chosen.name;
  return bare_ ? std::string(text_covered(Covers::path, name)) : name;
}

}  // namespace unhash
