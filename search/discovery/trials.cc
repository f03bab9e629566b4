// The chances here are rough guesses. They only set the order of the trials.
#include "search/discovery/trials.h"

#include <algorithm>
#include <array>
#include <span>

#include "base/text.h"
#include "hash/usual.h"

namespace unhash {
namespace {

template <class Thing>
struct Likely {
  Thing thing;
  double chance = 0;
};

struct Guesses {
  Product heads;
  Product tails;
  NameForm form = NameForm::whole;
};

Column first_of(const auto& texts, std::size_t count, std::size_t skipped = 0) {
  Fragments fragments;
  for (std::size_t i = skipped; i < std::min(texts.size(), skipped + count); ++i)
    fragments.add(texts[i]);
  return column_of(std::move(fragments));
}

std::vector<Likely<HashFunction>> likely_functions(const KeyPool& pool) {
  const double wide = pool.wide_share() > 0.4 ? 0.8 : 0.15;
  std::vector<Likely<HashFunction>> all;
  for (HashFunction function : usual_functions()) {
    const bool is_textbook = std::ranges::count(textbook_functions(), function) > 0;
    const double chance = is_textbook                                        ? 1
                          : function.algorithm->multiplier_key == "rotation" ? 0.01
                                                                             : 0.08;
    function.bits = 32;
    if (function.algorithm->mirrored) function.bits = function.state_bits;  // That is its register.
    const double of_width = function.state_bits == 64 ? std::max(wide, 0.3) : 1 - wide;
    all.push_back({function, chance * of_width});
    if (function.suffix.empty() && function.salt.empty()) {
      all.push_back({function, chance * of_width / 16});
      all.back().thing.suffix = std::string(1, '\0');
    }
    if (function.bits == function.state_bits || !function.algorithm->has_top_bits) continue;
    function.top_bits = true;
    all.push_back(
        {function, chance * (1 - wide) * (function.algorithm->digest_digits != 0 ? 0.8 : 0.1)});
  }
  return all;
}

std::vector<Likely<Spelling>> likely_spellings() {
  std::vector<Likely<Spelling>> all;
  using enum LetterCase;
  for (const auto& [letters, of_case] :
       {std::pair(lower, 0.55), {upper, 0.25}, {kept, 0.15}, {or_20, 0.01}}) {
    for (const auto& [slash, of_slash] : {std::pair(Slash::forward, 0.6), {Slash::backward, 0.4}}) {
      all.push_back({{letters, slash}, of_case * of_slash});
      if (letters != or_20)
        all.push_back({{letters, slash, Encoding::utf16le}, of_case * of_slash / 8});
    }
  }
  return all;
}

// A game's code puts a folder or two before what its files mention, and may add an extension. A
// small sample of the mentions is enough to try such a start on.
std::vector<Likely<Guesses>> likely_guesses(const PathClues& clues) {
  std::vector<std::string> paths;
  std::ranges::copy_if(clues.files, std::back_inserter(paths),
                       [](const std::string& file) { return !directory_of(file).empty(); });
  std::vector<std::string> folders = clues.folders;
  folders.insert(folders.begin(), "");
  std::vector<Likely<Guesses>> all = {{{{}, {first_of(clues.files, 4000)}}, 0.4},
                                      {{{}, {first_of(clues.stems, 2000)}}, 0.05}};
  // A short list of names may have neither folders nor extensions.
  std::vector<std::string_view> words;
  for (const std::string_view word : clues.words) words.push_back(word.substr(0, word.size() - 1));
  all.push_back({{{}, {first_of(words, 2000)}}, 0.03});
  for (const NameForm form : {NameForm::file, NameForm::path, NameForm::stem}) {
    std::vector<std::string> parts;
    for (const std::string& file : clues.files) parts.push_back(Spelling{.form = form}.fold(file));
    all.push_back({{{}, {first_of(parts, 4000)}, form}, 0.02});
  }
  for (const auto& [scale, share] : {std::pair<std::size_t, double>(1, 1), {3, 0.3}}) {
    const Column few = first_of(clues.folders, 24 * scale);
    all.push_back({{{first_of(clues.folders, 150 * scale)}, {first_of(clues.files, 64 * scale)}},
                   0.3 * share});
    all.push_back({{{first_of(folders, 40 * scale)},
                    {first_of(clues.stems, 48 * scale), first_of(clues.extensions, 4 * scale)}},
                   0.15 * share});
    all.push_back({{{few, first_of(clues.words, 200 * scale)}, {first_of(clues.files, 32 * scale)}},
                   0.15 * share});
  }
  // Mods and add-ons lie in folders of their own, whose names may be any of the game's words.
  for (const auto& [parents, names, chance] :
       {std::tuple<std::size_t, std::size_t, double>(24, 3000, 0.1), {10, 20'000, 0.04}}) {
    all.push_back(
        {{{first_of(clues.folders, parents), first_of(clues.words, names)}, {first_of(paths, 4)}},
         chance});
  }
  return all;
}

double seconds_for(const SchemeTrial& trial, double goals) {
  const auto heads = static_cast<double>(size_of(trial.heads));
  const auto tails = static_cast<double>(size_of(trial.tails));
  const double finish = trial.function.algorithm->work.finish;
  const double forward =
      heads * tails * (2 + finish / 12) * (trial.spelling.encoding == Encoding::bytes ? 1 : 2);
  const double joined = runs_backwards(trial.function) ? 8 * (heads + tails * goals) : forward;
  // Each chance match must be looked into, and the engine must lay out the goals.
  const double matches = heads * tails * goals * 0x1p-32;
  // It also joins short lists into one. Under a CRC it then hashes each member, a bit at a time.
  const Algorithm& algorithm = *trial.function.algorithm;
  const double laid_out = std::min(heads * tails / 4, 30'000.0);
  const double laying_out = laid_out * (algorithm.linear && algorithm.adds_by_xor ? 1000 : 60);
  return 1e-9 * (std::min(forward, joined) + laying_out + 20'000 * matches + 100 * goals + 500'000);
}

}  // namespace

std::vector<SchemeTrial> plan_trials(const KeyPool& pool, const PathClues& clues) {
  const std::array<Likely<Column>, 3> roots = {
      {{first_of(usual_roots, 2), 0.5},
       {first_of(usual_roots, 6, 2), 0.35},
       {first_of(usual_roots, usual_roots.size(), 8), 0.15}}};
  const std::vector<Likely<HashFunction>> functions = likely_functions(pool);
  const std::vector<Likely<Spelling>> spellings = likely_spellings();
  std::vector<SchemeTrial> trials;
  for (const auto& [guesses, of_guesses] : likely_guesses(clues)) {
    const bool has_folders = guesses.form == NameForm::whole || guesses.form == NameForm::path;
    for (const auto& [root, of_root] : std::span(roots).first(has_folders ? roots.size() : 1)) {
      SchemeTrial trial = {.heads = guesses.heads, .tails = guesses.tails};
      trial.heads.insert(trial.heads.begin(), root);
      if (size_of(trial.heads) * size_of(trial.tails) == 0) continue;
      for (const auto& [function, of_function] : functions) {
        for (const auto& [spelling, of_spelling] : spellings) {
          if (function.algorithm->needs_utf16 && spelling.encoding != Encoding::utf16le) continue;
          trial.function = function;
          trial.spelling = spelling;
          trial.spelling.form = guesses.form;
          trial.worth = of_guesses * of_root * of_function * of_spelling /
                        seconds_for(trial, static_cast<double>(pool.size()));
          trials.push_back(trial);
        }
      }
    }
  }
  std::ranges::stable_sort(trials, std::greater(), &SchemeTrial::worth);
  return trials;
}

}  // namespace unhash
