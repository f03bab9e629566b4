#include "ingest/lists/name_list.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "base/units.h"
#include "ingest/lists/xcc.h"

namespace unhash {
namespace {

// Large batches are quicker to store, as they are sorted first; this bounds their memory.
constexpr std::size_t largest_batch = 1 << 21;

// A line of a joined list may be in another form than most are.
void read_in_own_form(ListRow& row, const ListReader& list, const Matcher& matcher) {
  static const ListLayout pairs = ListLayout::of_form(LineForm::hash_first);
  if (list.form() == LineForm::json || list.form() == LineForm::table) return;
  if (list.form() != LineForm::name) {
    if (row.hash.empty() || looks_like_hash(row.hash) || likeliest_form(row.text) != LineForm::name)
      return;
    row.hash.clear();
    row.name = from_hex_notation(row.text);
  } else if (row.hash.empty() && row.text.find_first_of(" \t,:") != std::string::npos) {
    const ListRow pair = pairs.row_of(row.text);
    const auto explains = [&](const Scheme& scheme) { return fit_pair(scheme, pair).has_value(); };
    if (std::ranges::any_of(matcher.schemes(), explains)) row = pair;
  }
}

GivenNames names_of_xcc(std::vector<XccTable> tables, const std::filesystem::path& file) {
  GivenNames given = {"learn", file.string()};
  for (XccTable& table : tables) {
    for (XccEntry& entry : table) given.names.push_back(std::move(entry.name));
  }
  return given;
}

}  // namespace

void read_names(const std::filesystem::path& file, const ListOptions& options,
                const Matcher& matcher, std::vector<std::string>& warnings,
                const std::function<void(GivenNames)>& use) {
  if (auto tables = read_xcc_database(file)) return use(names_of_xcc(std::move(*tables), file));
  ListReader list(file, options,
                  {.needs_names = true,
                   .schemes = matcher.schemes(),
                   .targets = [&]() -> const Matcher& { return matcher; }});
  NameColumn column(list, warnings);
  std::size_t bare_hashes = 0;
  bool any_name = false;
  while (auto row = list.next()) {
    read_in_own_form(*row, list, matcher);
    if (!row->hash.empty() && row->name.empty()) ++bare_hashes;
    any_name = any_name || !row->name.empty();
    column.add(std::move(*row), matcher.schemes());
    if (column.size() == largest_batch) use(column.take());
  }
  std::ranges::move(list.finish(), std::back_inserter(warnings));
  use(column.take());
  if (bare_hashes == 0) return;
  const std::string remark =
      fmt::format("{}: holds hashes without names ({}); `unhash import` makes targets of those",
                  list.name(), format_count(bare_hashes));
  if (!any_name) throw InputError(remark);
  warnings.push_back(remark);
}

void read_words(
    const std::filesystem::path& file,
    const std::function<void(std::vector<std::string>, const std::string& source)>& use) {
  std::vector<std::string> words;
  LineReader lines(file);
  while (const auto line = lines.next()) {
    if (is_remark(*line)) continue;
    std::string text(*line);
    std::ranges::replace(text, '\t', ' ');
    for (const std::string_view word : split(text, ' ')) {
      if (!word.empty() && word.size() <= longest_name) words.emplace_back(word);
    }
    if (words.size() >= largest_batch) use(std::exchange(words, {}), lines.name());
  }
  use(std::move(words), lines.name());
}

}  // namespace unhash
