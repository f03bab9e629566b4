#include "search/discovery/scheme_search.h"

#include <algorithm>
#include <ctime>
#include <map>
#include <set>

#include "base/chance.h"
#include "base/text.h"
#include "search/discovery/trials.h"

namespace unhash {
namespace {

// A match is looked into further only if one of this many mentions on either side of it matches
// too.
constexpr std::ptrdiff_t neighbours_tested = 32;

// Mentions in an order that puts alike ones side by side: by extension, and then by text.
class SortedMentions {
 public:
  explicit SortedMentions(std::vector<std::string> texts) : texts_(std::move(texts)) {
    std::ranges::sort(texts_, {}, order);
  }

  std::span<const std::string> all() const { return texts_; }
  // Empty unless it has the text.
  std::span<const std::string> around(std::string_view text) const {
    const auto found = std::ranges::lower_bound(texts_, order(text), {}, order);
    if (found == texts_.end() || *found != text) return {};
    return {found - std::min(found - texts_.begin(), neighbours_tested),
            found + std::min(texts_.end() - found, neighbours_tested)};
  }

 private:
  static std::pair<std::string_view, std::string_view> order(std::string_view text) {
    return {extension_of(text), text};
  }

  std::vector<std::string> texts_;
};

std::vector<std::string> stems_and_words(const PathClues& clues) {
  std::vector<std::string> all = clues.stems;
  for (const std::string& word : clues.words) all.push_back(word.substr(0, word.size() - 1));
  return all;
}

class SchemeSearcher {
 public:
  SchemeSearcher(const KeyPool& pool, const PathClues& clues)
      : pool_(pool), files_(clues.files), stems_(stems_and_words(clues)) {}

  // Looks into a guess that matched: the start that it has may be that of other mentions too.
  std::optional<SchemeLead> follow(const SchemeTrial& trial, const std::string& guess,
                                   double starts_tried) const {
    const Scheme scheme = {.function = trial.function, .spelling = trial.spelling};
    for (std::size_t cut = 0; cut < guess.size();
         cut = std::min(guess.find('/', cut), guess.size()) + 1) {
      const std::string start = guess.substr(0, cut);
      const std::string_view rest = std::string_view(guess).substr(cut);
      const std::string_view stem = text_covered(Covers::path, rest);
      const std::string end(rest.substr(stem.size()));
      const bool is_whole = trial.spelling.form == NameForm::whole;
      if (is_whole && lead_for(scheme, start, files_.around(rest), "").names.size() < 2 &&
          lead_for(scheme, start, stems_.around(stem), end).names.size() < 2)
        continue;
      const SchemeLead lead = whole_lead_for(scheme, start, end);
      const double matches = independent_matches(lead);
      if (is_beyond_chance(matches, lead.expected, starts_tried) &&
          is_beyond_chance(matches, std::max(lead.expected, control_matches(lead, end)),
                           starts_tried))
        return best_spelled(lead, end);
    }
    return std::nullopt;
  }

 private:
  SchemeLead lead_for(const Scheme& scheme, const std::string& start,
                      std::span<const std::string> mentions, const std::string& end) const {
    SchemeLead lead = {
        scheme, start, {}, static_cast<double>(mentions.size() * pool_.size()) * 0x1p-32};
    std::set<const KeySpot*> taken;
    for (const std::string& mention : mentions) {
      std::string name = start + mention + end;
      const KeySpot* const spot = pool_.find(scheme.hash(scheme.spelling.fold(name)));
      if (spot != nullptr && taken.insert(spot).second)
        lead.names.push_back({std::move(name), *spot});
    }
    return lead;
  }

  SchemeLead whole_lead_for(const Scheme& scheme, const std::string& start,
                            const std::string& end) const {
    SchemeLead of_files = lead_for(scheme, start, files_.all(), "");
    SchemeLead of_stems = lead_for(scheme, start, stems_.all(), end);
    return of_stems.names.size() > of_files.names.size() ? of_stems : of_files;
  }

  // A function that leaves some bits zero meets offsets and sizes far more often than its width
  // suggests. So chance is measured too, behind junk prefixes, and then doubled for safety.
  double control_matches(const SchemeLead& lead, const std::string& end) const {
    constexpr std::string_view junk = "jkqvwxyz";
    double matches = 0;
    for (const char letter : junk) {
      Scheme scheme = lead.scheme;
      scheme.spelling.prefix = {'q', letter, 'z'};
      matches += independent_matches(whole_lead_for(scheme, lead.start, end));
    }
    return 2 * matches / junk.size();
  }

  // Under a simple hash, one chance match brings along others of its length, such as a numbered
  // series.
  static double independent_matches(const SchemeLead& lead) {
    const Algorithm& algorithm = *lead.scheme.function.algorithm;
    const bool is_simple =
        algorithm.linear || algorithm.truncates || algorithm.null_changes != nullptr;
    std::set<std::size_t> lengths;
    for (const PooledName& found : lead.names) lengths.insert(found.name.size());
    return static_cast<double>(is_simple ? lengths.size() : lead.names.size());
  }

  // The names that matched first may have had no capital, slash or folder to tell spellings apart.
  SchemeLead best_spelled(SchemeLead best, const std::string& end) const {
    const auto try_with = [&](auto Spelling::*rule, auto value) {
      Scheme scheme = best.scheme;
      scheme.spelling.*rule = value;
      SchemeLead other = whole_lead_for(scheme, best.start, end);
      if (other.names.size() > best.names.size() + best.names.size() / 50) best = std::move(other);
    };
    for (const LetterCase letters : {LetterCase::lower, LetterCase::kept, LetterCase::or_20})
      try_with(&Spelling::letter_case, letters);
    for (const Slash slash : {Slash::forward, Slash::backward}) try_with(&Spelling::slash, slash);
    if (best.start.empty()) try_with(&Spelling::form, NameForm::file);
    return best;
  }

  const KeyPool& pool_;
  SortedMentions files_, stems_;
};

// A function that cannot be cut to 32 bits is compared with the eight bytes whose low half each
// word is.
std::vector<std::uint64_t> goals_for(const HashFunction& function, const KeyPool& pool) {
  std::vector<std::uint64_t> goals = pool.words();
  if (function.bits == 32) return goals;
  for (std::uint64_t& goal : goals) {
    const KeySpot& spot = *pool.find(goal);
    const std::uint64_t offset = spot.offset - (spot.order == std::endian::big ? 4 : 0);
    goal = number_in(pool.files()[spot.file].peek(offset, 8), 8, spot.order);
  }
  return goals;
}

// Names without a folder leave open which slash the game has.
bool settles_spelling(const SchemeLead& lead) {
  const NameForm form = lead.scheme.spelling.form;
  return form == NameForm::file || form == NameForm::stem ||
         std::ranges::any_of(
             lead.names, [](const PooledName& found) { return !directory_of(found.name).empty(); });
}

}  // namespace

SchemeSearch search_for_scheme(const KeyPool& pool, const PathClues& clues, Engine& engine,
                               const Cancellation& stop, double cpu_seconds) {
  const auto is_over = [&, end = std::clock() +
                                 static_cast<std::clock_t>(cpu_seconds * CLOCKS_PER_SEC)] {
    return stop.requested() || std::clock() > end;
  };
  const SchemeSearcher searcher(pool, clues);
  SchemeSearch search;
  std::map<int, std::vector<std::uint64_t>> goals;  // By width.
  std::set<std::tuple<const Algorithm*, int, std::uint64_t, std::uint64_t>> functions;
  double starts_tried = 0;
  for (const SchemeTrial& trial :
       pool.size() == 0 ? std::vector<SchemeTrial>() : plan_trials(pool, clues)) {
    if (is_over()) return search;
    const HashFunction& function = trial.function;
    if (search.lead && function != search.lead->scheme.function) continue;
    functions.emplace(function.algorithm, function.state_bits, function.multiplier, function.seed);
    search.functions_tried = functions.size();
    if (!goals.contains(function.bits)) goals[function.bits] = goals_for(function, pool);
    const Request request = {function, trial.spelling, Space({Cross{{trial.heads}, {trial.tails}}}),
                             goals[function.bits]};
    const std::unique_ptr<Sweep> sweep = engine.prepare(request);
    starts_tried += static_cast<double>(size_of(trial.heads));
    for (Index begin = 0; begin < request.space.size() && !is_over();) {
      const Range stride = {begin, std::min(sweep->stride_end(begin), request.space.size())};
      search.names_tried += static_cast<double>(stride.size());
      for (const Hit& hit : sweep->run(stride).hits) {
        if (auto lead = searcher.follow(trial, request.space.spell(hit.index), starts_tried)) {
          if (!search.lead || settles_spelling(*lead)) search.lead = std::move(lead);
        }
        if ((search.lead && settles_spelling(*search.lead)) || is_over()) return search;
      }
      begin = stride.end;
    }
  }
  search.is_complete = true;
  return search;
}

}  // namespace unhash
