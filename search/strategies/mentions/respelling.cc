#include "search/strategies/mentions/respelling.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "dictionary/words.h"
#include "ingest/references/cutting.h"

namespace unhash::mentions {
namespace {

struct Choice {
  float weight;
  std::string_view words;
};

constexpr std::array<Choice, 7> cuts = {{{1, ""},
                                         {0.1, "without its first folder"},
                                         {0.2, "without its folders"},
                                         {0.1, "without its first word"},
                                         {0.05, "only its last word"},
                                         {0.05, "with / after its first word"},
                                         {0.03, "with / before its last word"}}};
constexpr std::array<Choice, 8> styles = {{{1, ""},
                                           {0.5, "in lower case"},
                                           {0.7, "with _ for spaces"},
                                           {0.3, "without spaces"},
                                           {0.1, "with - for spaces"},
                                           {0.1, "with _ before capitals"},
                                           {0.1, "with _ for spaces and no punctuation"},
                                           {0.05, "with / between its parts"}}};

bool is_slash(char c) {
  return c == '/' || c == '\\';
}

// Empty where the cut does not apply.
std::string_view cut_from(std::string_view path, Respelling::Cut cut) {
  if (cut == Respelling::whole) return path;
  const std::string_view file = base_name_of(path);
  if (cut == Respelling::file_name) return file;
  const auto after = [&](std::size_t at) {
    return at == std::string_view::npos ? "" : path.substr(at + 1);
  };
  if (cut == Respelling::after_first_folder) return after(path.find_first_of("/\\"));
  // An identifier often has its kind before it, as in "weapon_rifle".
  if (file.size() < path.size() || !plain_extension_of(path).empty()) return "";
  return after(cut == Respelling::last_word ? path.find_last_of("_ ") : path.find_first_of("_ "));
}

// A title as a file's name: in lower case, and with no punctuation but that of paths.
std::string as_file_name(std::string_view title, std::string_view space) {
  std::string name;
  for (const char c : title) {
    if (c == ' ') {
      if (!name.ends_with(space)) name += space;
    } else if (is_word_character(c) || is_slash(c) || c == '_' || c == '-' || c == '.') {
      name += to_lower(c);
    }
  }
  return name;
}

std::string restyled(std::string_view text, Respelling::Style style) {
  std::string result;
  switch (style) {
    case Respelling::plain:
      return std::string(text);
    case Respelling::lower:
      return to_lower(text);
    case Respelling::underscores:
      return as_file_name(text, "_");
    case Respelling::joined:
      return as_file_name(text, "");
    case Respelling::hyphens:
      return as_file_name(text, "-");
    case Respelling::split_capitals:
      for (std::size_t i = 0; i < text.size(); ++i) {
        if (i > 0 && is_upper(text[i]) && is_lower(text[i - 1])) result += '_';
        result += text[i];
      }
      return as_file_name(result, "_");
    case Respelling::bare:
      result = text;
      std::erase_if(result, [](char c) { return c == '-' || c == '.'; });
      return as_file_name(result, "_");
    case Respelling::slashes:
      // A module's parts are set off by dots, as in "ai.combat.flee".
      result = text;
      std::ranges::replace(result, directory_of(text).empty() ? '.' : '\\', '/');
  }
  return result;
}

}  // namespace

float Respelling::weight() const {
  return cuts[cut].weight * styles[style].weight * (drops_extension ? 0.3F : 1);
}

std::string Respelling::describe() const {
  std::vector<std::string_view> parts = {
      cuts[cut].words, drops_extension ? "without its extension" : "", styles[style].words};
  std::erase(parts, "");
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string bare_path(std::string_view mention) {
  std::string path;
  for (const char c : mention) {
    if (is_slash(c) && !path.empty() && is_slash(path.back())) path.pop_back();
    path += c;
    if (is_slash(c) && path.find_first_not_of("./\\") == std::string::npos) path.clear();
  }
  return path;
}

void for_each_respelling(std::string_view path, const Spelling& spelling,
                         const std::function<void(std::string_view, Respelling)>& visit) {
  // Most mentions are single words, which few styles change.
  const bool is_simple =
      std::ranges::all_of(path, [](char c) { return is_lower(c) || is_digit(c) || c == '_'; });
  std::vector<std::string> seen;
  const auto offer = [&](std::string_view text, Respelling respelling) {
    std::string folded = spelling.fold(text);
    if (folded.size() < 2 || std::ranges::find(seen, folded) != seen.end()) return;
    visit(seen.emplace_back(std::move(folded)), respelling);
  };
  for (const auto cut : {Respelling::whole, Respelling::file_name, Respelling::after_first_folder,
                         Respelling::after_first_word, Respelling::last_word}) {
    const std::string_view kept = cut_from(path, cut);
    if (kept.empty() || (cut != Respelling::whole && kept.size() == path.size())) continue;
    const std::string_view extension = plain_extension_of(kept);
    for (std::size_t number = 0; number < (is_simple ? 1 : styles.size()); ++number) {
      const auto style = static_cast<Respelling::Style>(number);
      if (cut != Respelling::whole && style > Respelling::underscores) break;
      if (style == Respelling::bare && !extension.empty()) continue;
      const std::string text = restyled(kept, style);
      offer(text, {cut, style});
      if (!extension.empty() && style <= Respelling::underscores)
        offer(std::string_view(text).substr(0, text.size() - extension.size()), {cut, style, true});
    }
  }
  // An identifier may spell out the folders that it lies in, as "forest_old_oak" does.
  if (!is_simple || path.find('_') == std::string_view::npos) return;
  offer(std::string(path).replace(path.find('_'), 1, 1, '/'), {Respelling::first_word_as_folder});
  offer(std::string(path).replace(path.rfind('_'), 1, 1, '/'), {Respelling::last_word_as_file});
}

}  // namespace unhash::mentions
