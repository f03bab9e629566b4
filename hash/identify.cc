#include "hash/identify.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <ranges>

#include "base/error.h"
#include "base/stopwatch.h"
#include "hash/description.h"
#include "hash/fit.h"
#include "hash/notation.h"
#include "hash/readings.h"
#include "hash/usual.h"

namespace unhash {
namespace {

// Fewer matching bits than these could be chance: among the usual functions, and among the millions
// that are tried after them.
constexpr int convincing_bits = 28;
constexpr int convincing_bits_after_search = 46;
// The searches take about half of this. It ends them on a slow machine.
constexpr double most_seconds = 7;
constexpr std::size_t longest_sampled_name = 400;

constexpr std::array<std::uint64_t, 12> favourite_seeds = {
    0xFFFFFFFF, 0x9747B28C, 0xDEADBEEF, 0x12345678, 0xCAFEBABE, 0x9E3779B9,
    0x5BD1E995, 0xC70F6907, 0x811C9DC5, 0xBAADF00D, 0x1337B33F, 123456789};
constexpr auto usual_suffixes = std::to_array<std::string_view>({{"\0", 1},
                                                                 {"\0\0", 2},
                                                                 "/",
                                                                 "\\",
                                                                 "\n",
                                                                 "++",
                                                                 ".bin",
                                                                 ".dat",
                                                                 ".dds",
                                                                 ".png",
                                                                 ".xml",
                                                                 ".lua",
                                                                 ".wav",
                                                                 ".txt"});

// Not by parse_key where the key is one hash: it would let a narrower scheme drop the high bits.
bool explains(const Scheme& scheme, const WrittenPair& pair, Radix radix) {
  if (scheme.layout.is_one_hash())
    return parse_hash(pair.hash, radix, scheme.function.bits) == scheme.key(pair.name).hash;
  const auto key = parse_key(scheme, pair.hash, radix);
  return key && scheme.is_name_of(*key, pair.name);
}

// In the radix that suits the scheme better.
std::vector<std::size_t> unexplained_by(const Scheme& scheme, std::span<const WrittenPair> pairs) {
  std::array<std::vector<std::size_t>, 2> missed;
  for (const Radix radix : {Radix::hex, Radix::decimal}) {
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      if (!explains(scheme, pairs[i], radix)) missed[radix != Radix::hex].push_back(i);
    }
    if (missed[0].empty()) break;
  }
  return missed[!missed[0].empty() && missed[1].size() < missed[0].size() ? 1 : 0];
}

// Published lists are sorted, so pairs are taken from all over. A hash counts only once: a function
// that gives every name one hash would otherwise explain a column of zeros.
void add_spread(std::vector<WrittenPair>& sample, std::span<const WrittenPair> pairs, auto places,
                std::size_t most) {
  const std::size_t count = std::min<std::size_t>(places.size(), most);
  for (std::size_t i = 1; i <= count; ++i) {
    const WrittenPair& pair = pairs[places[i * places.size() / count - 1]];
    if (pair.name.size() > longest_sampled_name) continue;
    if (std::ranges::count(sample, pair.hash, &WrittenPair::hash) == 0) sample.push_back(pair);
  }
}

std::vector<PairReading> with_usual_roots(const PairReading& reading) {
  std::vector<PairReading> all;
  if (!reading.spelling.prefix.empty() || reading.spelling.form != NameForm::whole) return all;
  for (const std::string_view root : std::span(usual_roots).subspan(2)) {
    PairReading& rooted = all.emplace_back(reading);
    rooted.spelling.prefix = root;
    for (HashedText& sample : rooted.samples) sample.bytes.insert(0, reading.spelling.encode(root));
  }
  return all;
}

class Identifier {
 public:
  Identifier(std::span<const WrittenPair> pairs, const Stopwatch& clock)
      : pairs_(pairs), clock_(clock) {}

  // A built-in scheme that misses some pairs may be a near miss, so it does not end the search.
  std::optional<Identified> run() {
    for (const Scheme& scheme : built_in_schemes()) consider(scheme, 0);
    if (best_) best_->built_in = true;
    const std::vector<PairReading> readings = readings_of(pairs_);
    for (const auto stage : {&Identifier::try_usual_functions, &Identifier::try_usual_ends,
                             &Identifier::try_solved_seeds, &Identifier::try_solved_constants,
                             &Identifier::try_solved_suffixes, &Identifier::try_seeds_with_ends,
                             &Identifier::try_small_seeds}) {
      for (const PairReading& reading : readings) {
        if ((best_ && best_->unexplained.empty()) || clock_.seconds() > most_seconds) break;
        (this->*stage)(reading);
      }
      bits_needed_ = convincing_bits_after_search;
      if (pairs_.size() == 1 || (best_ && !best_->built_in)) break;
    }
    return with_alternatives();
  }

 private:
  void try_usual_functions(const PairReading& reading) {
    const int width = std::bit_width(std::ranges::max(reading.samples, {}, &HashedText::hash).hash);
    for (HashFunction function : usual_functions()) {
      try_function(function, reading, 0);
      if (!function.algorithm->truncates || width < 16 || width >= function.bits) continue;
      function.bits = width;
      function.xor_folded = true;
      if (hash_bytes(function, reading.samples[0].bytes) == reading.samples[0].hash)
        consider_described(reading.scheme_for(function), 0);
    }
  }

  void try_usual_ends(const PairReading& reading) {
    for (const std::string_view suffix : usual_suffixes) {
      for (HashFunction function : usual_functions()) {
        function.suffix = suffix;
        try_function(function, reading, 0);
      }
    }
    for (const PairReading& rooted : with_usual_roots(reading)) {
      for (const HashFunction& function : usual_functions()) try_function(function, rooted, 0);
    }
  }

  // Where a hash runs backwards a root is a seed. Elsewhere it has to be guessed.
  void try_seeds_with_ends(const PairReading& reading) {
    const auto solve = [&](const HashFunction& usual, const PairReading& one) {
      if (const auto function = solve_seed(usual, one.groups(5).front()))
        try_function(*function, one, 1);
    };
    if (!reading.is_plain()) return;
    const std::vector<PairReading> rooted = with_usual_roots(reading);
    for (HashFunction usual : textbook_functions()) {
      if (!runs_backwards(usual)) {
        for (const PairReading& one : rooted) solve(usual, one);
      }
      for (const std::string_view suffix : usual_suffixes) {
        usual.suffix = suffix;
        if (!usual.algorithm->linear) solve(usual, reading);
      }
    }
  }

  void try_solved_seeds(const PairReading& reading) {
    for (const HashFunction& usual : usual_functions()) {
      // A seed that is xored in takes long to solve for, and solve_crc does that on every reading.
      if (usual.algorithm->linear && usual.algorithm->adds_by_xor && !reading.is_plain()) continue;
      for (const Samples group : reading.groups(5)) {
        if (const auto function = solve_seed(usual, group)) try_function(*function, reading, 1);
      }
    }
  }

  void try_solved_constants(const PairReading& reading) {
    for (const int unknowns : {1, 2, 3}) {
      for (const Samples group : reading.groups(unknowns + 2)) {
        for (const HashFunction& function : solve_constants(group, unknowns))
          try_function(function, reading, unknowns);
      }
    }
    for (const Samples group : reading.groups(6)) {
      for (const HashFunction& function : solve_crc(group)) try_function(function, reading, 2);
    }
  }

  void try_solved_suffixes(const PairReading& reading) {
    if (!reading.is_plain()) return;
    for (const HashFunction& usual : textbook_functions()) {
      for (const Samples group : reading.groups(1)) {
        for (const HashFunction& function : solve_suffix(usual, group[0]))
          try_function(function, reading, 1);
      }
    }
  }

  void try_small_seeds(const PairReading& reading) {
    const Samples group = reading.groups(3).front();
    for (HashFunction function : textbook_functions()) {
      if (!function.algorithm->has_seed || runs_backwards(function)) continue;
      for (std::size_t i = 0; i < favourite_seeds.size() + (reading.is_plain() ? 20'000 : 256);
           ++i) {
        function.seed =
            i < favourite_seeds.size() ? favourite_seeds[i] : i - favourite_seeds.size();
        try_on_group(function, reading, group, 0);
      }
    }
  }

  void try_function(const HashFunction& function, const PairReading& reading, int solved) {
    for (const Samples group : reading.groups(4)) try_on_group(function, reading, group, solved);
  }

  void try_on_group(const HashFunction& function, const PairReading& reading, Samples group,
                    int solved) {
    if (best_ && best_->unexplained.empty()) return;
    if (const auto fitted = fit_result(function, group, reading.samples))
      consider_described(reading.scheme_for(fitted->function), solved + fitted->solved);
  }

  // What is printed must be what was checked, and not every fit has a description.
  void consider_described(Scheme scheme, int solved) {
    HashFunction& function = scheme.function;
    // The bits of a solved constant above those that are kept mean nothing.
    if (solved > 0 && function.algorithm->truncates && !function.top_bits) {
      for (std::uint64_t* constant : {&function.multiplier, &function.seed, &function.addend})
        *constant &= function.mask();
    }
    try {
      consider(parse_scheme(describe(scheme), ""), solved);
      if (!function.algorithm->has_addend) return;
      function.signed_bytes = true;
      consider(parse_scheme(describe(scheme), ""), solved);
    } catch (const InputError&) {
      return;
    }
  }

  // Each constant that was solved for uses up the evidence of one pair.
  void consider(const Scheme& scheme, int solved) {
    std::vector<std::size_t> missed = unexplained_by(scheme, pairs_);
    const auto explained = std::ssize(pairs_) - std::ssize(missed);
    if (explained < std::ssize(missed) || is_constant(scheme)) return;
    const int needed = solved == 0 ? bits_needed_ : convincing_bits;
    if ((explained - solved) *
            std::popcount(scheme.function.mask() & ~scheme.function.forced_bits) <
        needed)
      return;
    if (!best_ || missed.size() < best_->unexplained.size())
      best_ = {scheme, false, std::move(missed)};
  }

  bool does_as_well(const Scheme& scheme) const {
    return best_ && unexplained_by(scheme, pairs_).size() <= best_->unexplained.size();
  }

  // A seed that is only the state after a root is better told as that root.
  void turn_seed_into_root(Scheme& scheme) const {
    for (const HashFunction& usual : usual_functions()) {
      Scheme rooted = scheme;
      rooted.function.seed = usual.seed;
      if (usual.algorithm != scheme.function.algorithm ||
          usual.multiplier != scheme.function.multiplier || usual.seed == scheme.function.seed ||
          !scheme.spelling.prefix.empty() || !scheme.layout.is_one_hash())
        continue;
      for (std::string& root : solve_root(scheme.function, rooted.function, scheme.spelling)) {
        rooted.spelling.prefix = std::move(root);
        if (!does_as_well(rooted)) continue;
        scheme = parse_scheme(describe(rooted), "");
        return;
      }
    }
  }

  std::optional<Identified> with_alternatives() {
    if (!best_) return std::nullopt;
    for (const Scheme& other : built_in_schemes()) {
      if (other.name != best_->scheme.name && does_as_well(other))
        best_->other_schemes.push_back(other.name);
    }
    if (best_->built_in) return best_;
    turn_seed_into_root(best_->scheme);
    Scheme respelt = best_->scheme;
    for (const Spelling& spelling : spellings_near(best_->scheme.spelling)) {
      respelt.spelling = spelling;
      const std::vector<std::string> changes =
          spelling_differences(best_->scheme.spelling, spelling);
      if (changes.size() == 1 && does_as_well(respelt)) best_->alternatives.push_back(changes[0]);
    }
    return best_;
  }

  std::span<const WrittenPair> pairs_;
  const Stopwatch& clock_;
  int bits_needed_ = convincing_bits;
  std::optional<Identified> best_;
};

// Small hashes leave open how many bits the game keeps, if the function's next bits are zero too.
void note_widths(Identified& found, std::span<const WrittenPair> pairs) {
  Scheme whole = found.scheme;
  int widest = whole.function.bits = whole.function.state_bits;
  int narrowest = 1;
  for (std::size_t i = 0; i < pairs.size() && narrowest < widest; ++i) {
    if (std::ranges::binary_search(found.unexplained, i)) continue;
    const std::uint64_t hash = found.scheme.key(pairs[i].name).hash;
    narrowest = std::max<int>(narrowest, std::bit_width(hash));
    widest = std::min(widest, std::countr_zero(hash ^ whole.key(pairs[i].name).hash));
  }
  if (narrowest >= widest) return;
  found.alternatives.push_back(
      fmt::format("any width from bits = {} to bits = {}", narrowest, widest));
}

}  // namespace

std::optional<Identified> identify(std::span<const WrittenPair> pairs) {
  constexpr std::size_t sample_size = 200;
  std::vector<WrittenPair> sample;
  add_spread(sample, pairs, std::views::iota(std::size_t{0}, pairs.size()), sample_size);
  std::vector<Identified> answers;
  const Stopwatch clock;
  // The first sample may lack the few names that have a capital or a slash.
  while (answers.size() < 2 && !sample.empty()) {
    std::optional<Identified> found = Identifier(sample, clock).run();
    if (!found) break;
    const std::size_t missed_in_sample = found->unexplained.size();
    Identified& answer = answers.emplace_back(std::move(*found));
    answer.unexplained = unexplained_by(answer.scheme, pairs);
    if (answer.unexplained.size() <= missed_in_sample) break;
    add_spread(sample, pairs, std::span(answer.unexplained), sample_size / 4);
  }
  const auto best = std::ranges::min_element(
      answers, {}, [](const Identified& answer) { return answer.unexplained.size(); });
  if (best == answers.end() || 2 * best->unexplained.size() > pairs.size()) return std::nullopt;
  const HashFunction& function = best->scheme.function;
  if (best->scheme.layout.is_one_hash() && !function.top_bits && !function.reversed_bytes)
    note_widths(*best, pairs);
  return std::move(*best);
}

}  // namespace unhash
