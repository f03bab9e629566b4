#include "reports/update/name_style.h"

#include <algorithm>

#include "base/text.h"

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

const Capitals& NameStyle::capitals_of(std::size_t section) {
  if (const auto made = of_sections_.find(section); made != of_sections_.end()) return made->second;
  const auto names_of = [](const auto& rows, std::vector<std::string> names) {
    for (const PublishedRow& row : rows) {
      if (!row.name.empty()) names.push_back(row.name);
    }
    return names;
  };
  if (!of_game_) {
    std::vector<std::string> names = names_of(rows_, given_spellings(database_));
    std::ranges::sort(names);
    names.erase(std::ranges::unique(names).begin(), names.end());
    of_game_.emplace(std::move(names));
  }
  const auto rows = std::ranges::equal_range(rows_, section, {}, &PublishedRow::section);
  return of_sections_.try_emplace(section, names_of(rows, {}), &*of_game_).first->second;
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
    name = capitals_of(section).applied_to(name);
  }
  if (scheme.key(name) != chosen.key) name = chosen.name;
  return bare_ ? std::string(text_covered(Covers::path, name)) : name;
}

}  // namespace unhash
