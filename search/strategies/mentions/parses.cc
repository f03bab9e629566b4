#include "search/strategies/mentions/parses.h"

#include <algorithm>
#include <vector>

#include "dictionary/words.h"
#include "ingest/references/cutting.h"
#include "search/space.h"

namespace unhash::mentions {
namespace {

std::size_t letters_in(std::string_view text) {
  return std::ranges::count_if(text, [](char c) { return is_word_character(c) && !is_digit(c); });
}

// Whether a word ends, or one starts, at this place.
bool is_edge(std::string_view name, std::size_t at) {
  if (at == 0 || at == name.size()) return true;
  const char before = name[at - 1];
  const char after = name[at];
  return !is_word_character(before) || !is_word_character(after) ||
         is_digit(before) != is_digit(after) || (is_lower(before) && is_upper(after));
}

}  // namespace

std::string_view start_of(std::string_view frame) {
  return frame.substr(0, frame.find(Fill::hole));
}

std::string_view end_of(std::string_view frame) {
  return frame.substr(frame.rfind(Fill::hole) + 1);
}

std::string filled(std::string_view frame, std::string_view term) {
  std::string name;
  for (std::size_t hole = 0; (hole = frame.find(Fill::hole)) != std::string_view::npos;
       frame.remove_prefix(hole + 1))
    name.append(frame.substr(0, hole)).append(term);
  return name.append(frame);
}

void for_each_parse(const MentionIndex& index, std::string_view name,
                    const std::function<void(const Parse&)>& visit) {
  // Letters may be joined to a term with no gap, as in "btnfire" and "towerl".
  constexpr std::size_t most_joined = 3;
  constexpr std::size_t longest_parsed = 400;
  if (name.size() > longest_parsed) return;
  const std::size_t file = directory_of(name).size();
  const std::size_t stem_end = std::min(name.find('.', file + 1), name.size());
  const std::size_t letters = letters_in(name.substr(file, stem_end - file));
  const auto starts_folder = [&](std::size_t at) {
    return directory_of(name.substr(0, at)).size() == at;
  };
  std::vector<std::size_t> begins;
  std::vector<std::size_t> ends;
  for (std::size_t at = 0; at <= name.size(); ++at) {
    const bool in_stem = at >= file && at <= stem_end;
    if (at < file ? starts_folder(at) : in_stem && (is_edge(name, at) || at <= file + most_joined))
      begins.push_back(at);
    if (at < file ? starts_folder(at + 1)
                  : at > file && (is_edge(name, at) || (in_stem && at + most_joined > stem_end)))
      ends.push_back(at);
  }
  std::string frame;
  for (const std::size_t begin : begins) {
    for (const std::size_t end : ends) {
      const bool has_edges = is_edge(name, begin) && is_edge(name, end);
      if (end < begin + (has_edges ? 2 : 4)) continue;
      const std::string_view text = name.substr(begin, end - begin);
      const auto term = index.terms().find(text);
      if (!term) continue;
      const std::size_t from = std::max(begin, file);
      const std::size_t to = std::max(from, std::min(end, stem_end));
      const float share = static_cast<float>(letters_in(name.substr(from, to - from)) + 1) /
                          static_cast<float>(letters + 1);
      const bool is_folder = end < file;
      const float fit = is_folder ? 0.3F : std::max(share * share, text.size() >= 10 ? 0.4F : 0);
      if (fit < 0.1) continue;
      frame.assign(name).replace(begin, text.size(), 1, Fill::hole);
      visit({*term, frame, has_edges ? fit : fit / 2, is_folder});
      // A folder is often named after its file, as in "cars/gt/gt.xml".
      const std::size_t twin = name.substr(0, file).rfind(text);
      if (begin < file || twin == std::string_view::npos || !is_edge(name, twin) ||
          !is_edge(name, twin + text.size()))
        continue;
      visit({*term, frame.replace(twin, text.size(), 1, Fill::hole), 1, false});
    }
  }
}

bool restores_extension(const MentionIndex& index, const Form& form, std::string_view frame) {
  return form.respelling.drops_extension &&
         start_of(frame).size() + end_of(frame).size() + 1 == frame.size() &&
         to_lower(plain_extension_of(index.texts().text(form.text))) == to_lower(end_of(frame));
}

}  // namespace unhash::mentions
