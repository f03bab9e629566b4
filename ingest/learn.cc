#include "ingest/learn.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "base/units.h"
#include "ingest/near_miss.h"
#include "storage/given.h"

namespace unhash {
namespace {

// Large batches are quicker to store, as they are sorted first; this bounds their memory.
constexpr std::size_t largest_batch = 1 << 21;

// Names such as "20240101" or "facade door.png" read like hashes, until they are tried.
bool only_seems_hashed(const ListReader& list, const Matcher& matcher) {
  double rows = 0;
  double short_hashes = 0;
  double matching_whole = 0;
  for (const Row& row : list.preview()) {
    if (row.hash.empty()) continue;
    const auto explains = [&](const Scheme& scheme) { return rehashes(scheme, row); };
    if (!row.name.empty() && std::ranges::any_of(matcher.schemes(), explains)) return false;
    ++rows;
    if (row.hash == trim(row.text) && row.hash.size() < 7) ++short_hashes;
    if (!matcher.match(row.text).empty()) ++matching_whole;
  }
  return 2 * short_hashes > rows || matching_whole > 20 * rows * matcher.chance();
}

Row in_form(const Row& row, LineForm form) {
  Row again = {.line = row.line, .text = row.text};
  split_row(again, form);
  return again;
}

// A line of a joined list may be in another form than most are.
void read_in_own_form(Row& row, const ListReader& list, const Matcher& matcher) {
  const auto is_separator = [](char c) { return c == ' ' || c == '\t' || c == ',' || c == ':'; };
  if (list.form() != LineForm::name) {
    const bool hashed =
        row.hash.empty() || looks_like_hash(row.hash) || likeliest_form(row.text) != LineForm::name;
    if (!hashed && !list.is_table()) row = in_form(row, LineForm::name);
  } else if (row.hash.empty() && std::ranges::any_of(row.text, is_separator)) {
    const Row pair = in_form(row, LineForm::hash_first);
    const auto explains = [&](const Scheme& scheme) { return rehashes(scheme, pair); };
    if (!pair.name.empty() && std::ranges::any_of(matcher.schemes(), explains)) row = pair;
  }
}

// By scheme, as a long list for a game's wide hashes also meets its narrow ones.
void warn_of_chance(const Matcher& matcher, Learned& learned) {
  for (std::size_t i = 0; i < matcher.schemes().size(); ++i) {
    const std::string& scheme = matcher.schemes()[i].name;
    const double expected = static_cast<double>(learned.names) * matcher.chance(i);
    const auto found = static_cast<double>(learned.matches_by_scheme[scheme]);
    if (found == 0 || expected < 0.1 || expected < found / 100) continue;
    const bool no_better = found <= expected + 4 * std::sqrt(expected);
    if (!no_better && expected < 1) continue;
    learned.warnings.push_back(fmt::format(
        "{:.0f} of {} names match under scheme {}, where chance alone gives {:.1f}, so {} of them "
        "are probably false; `learn --guesses` is for generated names",
        found, format_count(learned.names), scheme, expected, no_better ? "all" : "some"));
  }
}

struct ListOutcome {
  std::string file;
  std::size_t names = 0;
  std::size_t matched = 0;
  std::vector<std::string> sample;
};

ListOutcome learn_list(Database& database, const Matcher& matcher,
                       const std::filesystem::path& file, Learned& learned) {
  ListReader list(file);
  ListOutcome outcome = {list.name(), learned.names, learned.matched};
  const bool plain =
      list.form() != LineForm::name && !list.is_table() && only_seems_hashed(list, matcher);
  NameColumn column(list, learned.warnings);
  std::size_t bare_hashes = 0;
  const auto store = [&] {
    GivenNames given = column.take();
    if (outcome.sample.empty()) outcome.sample = sample_of(given.names);
    learn_names(database, matcher, std::move(given), learned);
  };
  while (auto row = list.next()) {
    if (plain) {
      *row = in_form(*row, LineForm::name);
    } else {
      read_in_own_form(*row, list, matcher);
    }
    if (!row->hash.empty() && row->name.empty()) ++bare_hashes;
    column.add(std::move(*row), matcher.schemes());
    if (column.size() == largest_batch) store();
  }
  store();
  outcome.names = learned.names - outcome.names;
  outcome.matched = learned.matched - outcome.matched;
  if (bare_hashes == 0) return outcome;
  const std::string remark =
      fmt::format("{}: holds hashes without names ({}); `unhash import` makes targets of those",
                  list.name(), format_count(bare_hashes));
  if (outcome.names == 0) throw InputError(remark);
  learned.warnings.push_back(remark);
  return outcome;
}

}  // namespace

Learned learn_files(Database& database, std::span<const std::filesystem::path> files) {
  Transaction transaction(database);
  const Matcher matcher(database);
  Learned learned;
  std::vector<ListOutcome> outcomes;
  for (const auto& file : files) outcomes.push_back(learn_list(database, matcher, file, learned));
  const std::size_t known_before = learned.known;
  if (settle_schemes(database, learned)) {
    // The names that settled a scheme had been counted as examples.
    const std::size_t late = std::min(learned.known - known_before, learned.examples);
    learned.matched += late;
    learned.examples -= late;
    if (late > 0) outcomes.clear();
  }
  for (const ListOutcome& list : outcomes) {
    if (list.names > 0 && list.matched == 0) {
      learned.warnings.push_back(no_match_warning(database, matcher, list.file, list.sample));
    }
  }
  warn_of_chance(matcher, learned);
  transaction.commit();
  return learned;
}

std::size_t learn_words(Database& database, std::span<const std::filesystem::path> files) {
  Transaction transaction(database);
  std::size_t added = 0;
  std::vector<std::string> words;
  for (const auto& file : files) {
    LineReader lines(file);
    while (const auto line = lines.next()) {
      if (is_remark(*line)) continue;
      std::string text(*line);
      std::ranges::replace(text, '\t', ' ');
      for (const std::string_view word : split(text, ' ')) {
        if (!word.empty() && word.size() <= longest_name) words.emplace_back(word);
      }
      if (words.size() >= largest_batch) added += add_words(database, std::exchange(words, {}));
    }
  }
  added += add_words(database, std::move(words));
  transaction.commit();
  return added;
}

Guessed match_guesses(const Database& database, std::span<const std::filesystem::path> files) {
  const Matcher matcher(database);
  Guessed guessed;
  std::set<std::pair<TargetId, std::string>> seen;
  for (const auto& file : files) {
    LineReader lines(file);
    while (const auto line = lines.next()) {
      if (line->empty() || line->size() > longest_name) continue;
      ++guessed.guesses;
      for (const Matcher::Hit& hit : matcher.match(*line)) {
        const std::string folded = matcher.schemes()[hit.scheme].spelling.fold(hit.name);
        if (!seen.emplace(hit.target, folded).second) continue;
        guessed.matches.push_back(
            {hit.target, folded, std::string(outside_strategy), lines.name()});
      }
    }
  }
  for (Match& match : guessed.matches) match.pattern_size = static_cast<double>(guessed.guesses);
  return guessed;
}

}  // namespace unhash
