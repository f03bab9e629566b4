#include "scoring/features/digits.h"

#include <bit>

#include "dictionary/logarithm.h"
#include "scoring/sibling_keys.h"
#include "scoring/tuning.h"

namespace unhash {
namespace {

constexpr std::size_t most_places = 6;    // The last digits of a name.
constexpr std::size_t most_members = 10;  // Whose digits are changed in turn.

// Letters are tested this far from the end, which leaves room for an extension.
constexpr std::size_t letters_from_end = 16;
// Of the nine others that would match if a letter stood for a digit.
constexpr int fewest_of_series = 6;

// A bit for each digit that matched at one place.
using Digits = unsigned;

// What the digits may be in the true names, if the candidate's are shifted. No shift is one of
// them.
std::vector<Digits> shifts_of(Digits seen, bool by_xor) {
  std::vector<Digits> all;
  for (int shift = by_xor ? 0 : -9; shift < 16; ++shift) {
    Digits moved = 0;
    for (int digit = 0; digit < 10; ++digit) {
      const int shifted = by_xor ? digit ^ shift : digit + shift;
      if ((seen >> digit & 1) != 0 && shifted >= 0 && shifted < 10) moved |= 1U << shifted;
    }
    if (std::popcount(moved) == std::popcount(seen)) all.push_back(moved);
  }
  return all;
}

int gaps_in(Digits digits) {
  return static_cast<int>(std::bit_width(digits)) - std::countr_zero(digits) -
         std::popcount(digits);
}

// A series such as 0, 2, 3, 4, 5 is likelier to be 1 to 5, shifted.
bool shift_closes_a_gap(Digits seen, bool by_xor) {
  constexpr int shortest_series = 3;
  return std::popcount(seen) >= shortest_series &&
         std::ranges::any_of(shifts_of(seen, by_xor),
                             [&](Digits other) { return gaps_in(other) < gaps_in(seen); });
}

}  // namespace

Term digit_term(const ScoredCandidate& candidate, const NameIndex& index, const OpenTargets& open) {
  const std::string_view path = open.scheme().layout.path_of(candidate.name());
  std::vector<std::size_t> places;
  for (std::size_t at = path.size(); at-- > 0 && places.size() < most_places;) {
    if (is_digit(path[at])) places.push_back(at);
  }
  if (places.empty() || open.scheme().layout.find(Covers::name) == nullptr) return {};

  const SiblingKeys key_of(open, candidate, path);
  const bool by_xor = open.scheme().function.algorithm->adds_by_xor;
  std::vector<Digits> seen(places.size());
  std::vector<std::string> members = {std::string(path)};
  int past_digits = 0;
  bool has_trusted_member = false;
  // The latest find comes next, which leads away from the candidate.
  for (std::size_t turn = 0; turn < std::min(members.size(), most_members); ++turn) {
    std::swap(members[turn], members.back());
    for (std::size_t i = 0; i < places.size(); ++i) {
      std::string other = members[turn];
      const char own = other[places[i]];
      seen[i] |= 1U << (own - '0');
      for (int value = by_xor ? 0 : -3; value < (by_xor ? 16 : 13); ++value) {
        const auto c = static_cast<char>('0' + value);
        other[places[i]] = c;
        if (c == own) continue;
        const bool is_trusted = index.find(other).has_value();
        has_trusted_member = has_trusted_member || is_trusted;
        if (is_trusted || open.with_key(key_of(other)) == nullptr) continue;
        if (!is_digit(c)) {
          ++past_digits;
        } else if (std::ranges::count(members, other) == 0) {
          seen[i] |= 1U << (c - '0');
          members.push_back(other);
        }
      }
    }
    if (past_digits > 0)
      return {"Characters that are no digits match in their place", -tuning::past_digits_cost};
  }
  // Where a number has several places that vary, as 9, 10 and 11 do, a gap in one means nothing.
  const auto varies = [](Digits digits) { return !std::has_single_bit(digits); };
  if (!has_trusted_member && std::ranges::count_if(seen, varies) == 1 &&
      shift_closes_a_gap(*std::ranges::find_if(seen, varies), by_xor))
    return {"Its series has a gap that a shift would close", -tuning::digit_credit};
  // The fewer shifts keep them all digits, the more they say against there being one.
  float bits = 0;
  for (const Digits digits : seen) bits += log_bits(10.0 / std::ssize(shifts_of(digits, by_xor)));
  // A name that this one may have inherited its match from has had this evidence already.
  bits = std::min(bits, candidate.odds_limit + tuning::inheritance_margin - candidate.odds);
  return {"Only digits match in their place", std::max(bits, 0.0F)};
}

Term letter_term(const ScoredCandidate& candidate, const NameIndex& index,
                 const OpenTargets& open) {
  if (open.scheme().layout.find(Covers::name) == nullptr) return {};
  const std::string_view path = open.scheme().layout.path_of(candidate.name());
  const SiblingKeys key_of(open, candidate, path);
  const bool by_xor = open.scheme().function.algorithm->adds_by_xor;
  for (std::size_t at = path.size() - std::min(path.size(), letters_from_end); at < path.size();
       ++at) {
    if (!is_lower(path[at])) continue;
    std::string other(path);
    const auto matches = [&](char c) {
      other[at] = c;
      return open.with_key(key_of(other)) != nullptr;
    };
    // The nearest come first.
    const auto beside = [&](int i) {
      return static_cast<char>(by_xor ? path[at] ^ i : path[at] + (i % 2 == 0 ? -i : i + 1) / 2);
    };
    if (!matches(beside(1)) && !matches(beside(2))) continue;
    int letters = 0;
    int unusable = 0;
    for (int i = 1; i <= (by_xor ? 15 : 18); ++i) {
      const char c = beside(i);
      if (c >= '`' && matches(c)) ++(is_lower(c) ? letters : unusable);
    }
    const auto exists = [&](char c) { return matches(c) || index.find(other); };
    if (unusable > 0 || (letters >= fewest_of_series && !exists('a') && !exists('b')))
      return {"A letter stands where its target has a digit", -tuning::past_digits_cost};
  }
  return {};
}

}  // namespace unhash
