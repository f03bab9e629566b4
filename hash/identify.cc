#include "hash/identify.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <ranges>

#include "hash/description.h"
#include "hash/notation.h"
#include "hash/solve.h"

namespace unhash {
namespace {

constexpr int narrowest_hash = 16;
// So many schemes are tried that fewer matching bits than this could be chance.
constexpr std::size_t convincing_bits = 28;

// The functions of the built-in schemes at their full width, and some common relatives.
std::vector<HashFunction> usual_functions() {
  std::vector<HashFunction> functions;
  const auto add = [&](HashFunction function) {
    function.bits = std::max(function.bits, function.state_bits);
    function.top_bits = function.signed_bytes = function.avoids_ffff = false;
    if (std::ranges::count(functions, function) == 0) functions.push_back(function);
  };
  for (const Scheme& scheme : built_in_schemes()) add(scheme.function);
  for (const std::string_view settings :
       {"'fnv1a'\nbits = 32", "'crc'\nbits = 64", "'crc'\nbits = 32\nfinal_xor = 0",
        "'crc'\nbits = 32\nseed = 0\nfinal_xor = 0", "'crc'\nbits = 32\nseed = 0",
        "'crc'\nbits = 32\npolynomial = 0x82F63B78",
        "'crc'\nbits = 64\npolynomial = '0xD800000000000000'",
        "'crc-left'\nbits = 32\nfinal_xor = 0", "'crc-left'\nbits = 64", "'city-1.0.3'",
        "'murmur2'"}) {
    add(parse_scheme("name = 'a'\nalgorithm = " + std::string(settings), "").function);
  }
  // Each again with the zero that ends a C string, and as its top half.
  for (const HashFunction& usual : std::vector(functions)) {
    if (!usual.suffix.empty() || !usual.salt.empty() || usual.forced_bits != 0) continue;
    functions.emplace_back(usual).suffix = std::string(1, '\0');
    if (usual.state_bits != 64 || !usual.algorithm->has_top_bits) continue;
    functions.emplace_back(usual).top_bits = true;
    functions.back().bits = 32;
  }
  return functions;
}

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
    if (std::ranges::count(sample, pair.hash, &WrittenPair::hash) == 0) sample.push_back(pair);
  }
}

class Identifier {
 public:
  explicit Identifier(std::span<const WrittenPair> pairs) : pairs_(pairs) {}

  std::optional<Identified> run() {
    for (const Scheme& scheme : built_in_schemes()) consider(scheme, true);
    const std::vector<Spelling> spellings =
        spellings_near({.letter_case = LetterCase::lower, .slash = Slash::forward});
    const std::vector<HashFunction> functions = usual_functions();
    for (const int unknowns : {0, 1, 2}) {
      for (const Spelling& spelling : spellings) {
        for (const Radix radix : {Radix::hex, Radix::decimal}) {
          if (best_ && best_->unexplained.empty()) return with_alternatives();
          const std::vector<HashedText> samples = samples_in(spelling, radix);
          for (const auto& function :
               unknowns == 0 ? functions : solve_constants(samples, unknowns))
            consider_function(function, spelling, samples, unknowns);
        }
      }
    }
    return with_alternatives();
  }

 private:
  // Each constant that was solved for uses up the evidence of one pair.
  void consider(const Scheme& scheme, bool built_in, std::size_t solved = 0) {
    std::vector<std::size_t> missed = unexplained_by(scheme, pairs_);
    const std::size_t explained = pairs_.size() - missed.size();
    if (explained < missed.size() || explained <= solved || is_constant(scheme)) return;
    if ((explained - solved) * scheme.function.bits < convincing_bits) return;
    if (!best_ || missed.size() < best_->unexplained.size())
      best_ = {scheme, built_in, std::move(missed)};
  }

  // A game may keep only some low bits, so this takes the width at which most pairs agree.
  void consider_function(HashFunction function, const Spelling& spelling,
                         std::span<const HashedText> samples, std::size_t solved) {
    if (function.algorithm->needs_utf16 && spelling.encoding != Encoding::utf16le) return;
    std::array<std::size_t, 65> agreeing{};
    for (const HashedText& sample : samples) {
      const int same = std::countr_zero(hash_bytes(function, sample.bytes) ^ sample.hash);
      const int needed = std::max<int>(narrowest_hash, std::bit_width(sample.hash));
      for (int bits = needed; bits <= std::min<int>(same, function.bits); ++bits)
        ++agreeing.at(bits);
    }
    const auto widest = std::max_element(agreeing.rbegin(), agreeing.rend());
    if (*widest == 0) return;
    function.bits = agreeing.rend() - widest - 1;
    function.forced_bits &= function.mask();
    // The bits of a solved constant above those that are kept mean nothing.
    if (solved > 0 && function.algorithm->truncates && !function.top_bits) {
      for (std::uint64_t* constant : {&function.multiplier, &function.seed, &function.addend})
        *constant &= function.mask();
    }
    consider({.name = "my-game",
              .function = function,
              .spelling = spelling,
              .layout = KeyLayout({KeyPart{.bits = function.bits}})},
             false, solved);
  }

  std::vector<HashedText> samples_in(const Spelling& spelling, Radix radix) const {
    const bool narrow = std::ranges::all_of(pairs_, [&](const WrittenPair& pair) {
      return parse_hash(pair.hash, radix, 32) || !parse_hash(pair.hash, radix, 64);
    });
    std::vector<HashedText> samples;
    for (const WrittenPair& pair : pairs_) {
      if (const auto hash = parse_hash(pair.hash, radix, narrow ? 32 : 64)) {
        samples.push_back({spelling.encode(spelling.prefix + spelling.fold(pair.name)), *hash});
      }
    }
    return samples;
  }

  std::optional<Identified> with_alternatives() {
    if (!best_) return std::nullopt;
    const auto does_as_well = [&](const Scheme& scheme) {
      return unexplained_by(scheme, pairs_).size() == best_->unexplained.size();
    };
    for (const Scheme& other : built_in_schemes()) {
      if (other.name != best_->scheme.name && does_as_well(other)) {
        best_->alternatives.push_back("scheme " + other.name);
      }
    }
    if (best_->built_in) return best_;
    Scheme respelt = best_->scheme;
    for (const Spelling& spelling : spellings_near(best_->scheme.spelling)) {
      respelt.spelling = spelling;
      const std::vector<std::string> changes =
          spelling_differences(best_->scheme.spelling, spelling);
      if (changes.size() == 1 && does_as_well(respelt)) best_->alternatives.push_back(changes[0]);
    }
    best_->scheme.toml = describe(best_->scheme);
    return best_;
  }

  std::span<const WrittenPair> pairs_;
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
  // The first sample may lack the few names that have a capital or a slash.
  while (answers.size() < 2) {
    std::optional<Identified> found = Identifier(sample).run();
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
  if (best->scheme.layout.is_one_hash()) note_widths(*best, pairs);
  return std::move(*best);
}

}  // namespace unhash
