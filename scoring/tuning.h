#pragma once

// The constants of scoring that several files share, or that a reader may want to try. Odds are in
// bits. They were set by hand, and weights.tsv, which is fitted, corrects the terms that they give.
namespace unhash::tuning {

// A match this far under even odds is not priced further, and its siblings are not tried.
constexpr float hopeless = 18;
// From these odds on, its siblings could change nothing.
constexpr float beyond_doubt = 14;

// The share of the open targets that are taken to have names like the known ones.
constexpr float open_share = 0.5;

// How many names the odds take to have been hidden, those recovered since included.
constexpr double assumed_hidden(double recovered, double open_targets) {
  return recovered + open_share * open_targets;
}
// All that a length in the key can prove. The model knows little of lengths that are rarer.
constexpr float most_length_bits = 8;
// Hidden names are this much less likely around a given name than around a recovered one.
constexpr float given_hidden = 0.3F;

// How often a set of a true name's siblings has one among the open targets.
constexpr float one_sibling_matches = 0.1F;
// All that siblings can prove which differ only in their digits.
constexpr float digit_credit = 3;
// The best of a name's sets of siblings is taken, which overrates it by about this much.
constexpr float gain_offset = -1;
// Siblings are tried, and then the siblings of those that matched.
constexpr int passes = 2;

// A name that may have inherited its match stays this far under the name that it may have it from.
constexpr float inheritance_margin = 3;
// A true name next to never matches with other characters for its digits.
constexpr float past_digits_cost = 14;
// A twin that the trigram model finds this much less likely is not priced.
constexpr float twin_window = 10;

// The costlier tests are kept for a name that they could make believable. Its digits are tested
// from the first odds on, its twins are sought from the second, and its siblings are compared with
// those of other targets from the third.
constexpr float digit_test_from = -8;
constexpr float twins_from = -4;
constexpr float rarity_from = -2;
// From these odds, a match of a small search under a wide hash needs no model.
constexpr float sure_without_model = 10;
// The control lowers the odds by no more than this.
constexpr float most_correction = 8;
}  // namespace unhash::tuning
