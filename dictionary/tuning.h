#pragma once

#include <cstddef>

namespace unhash::tuning {

// The constants of the name model and of the ranking of fragments. Those marked *fitted* gave the
// lowest cost for held-out names of the first five recall games, among a few values tried. The
// others are judgements, which results are not sensitive to.

// Context mixing. Fitted.
constexpr float learning_rate = 0.06F;
constexpr float doubt_at_start = 0.2F;
constexpr float doubt_begins = 0.02F;
constexpr float doubt_lasts = 0.8F;
// A recovered name counts as this many given ones, since the names still hidden are more like it.
constexpr unsigned recovered_weight = 2;
// Fitting is the slow part of learning, and gains little past this many characters.
constexpr std::size_t characters_to_fit = 300'000;

// The mixture of the four views. Plain words lead until a game has this many names, and always
// keep a share. The edits and the new stems have these shares of the rest. Fitted.
constexpr double names_to_lead = 20;
constexpr double least_plain_share = 0.03;
constexpr double edit_share = 0.2;
constexpr double stem_share = 0.25;

// The kinds of edit, which must add up to at most 1, and how often one takes two words. Fitted.
constexpr double change_share = 0.42;
constexpr double add_share = 0.45;
constexpr double drop_share = 0.13;
constexpr double two_word_share = 0.26;

// Text that a name repeats is changed this many times as often as any other word.
constexpr float repeated_slot_weight = 4;

// Where a word that the game has not shown comes from. They must add up to at most 1.
constexpr double prior_word_share = 0.5;
constexpr double english_share = 0.15;
constexpr double number_share = 0.15;
constexpr double spelled_share = 0.2;
// The game's own words have up to this share, and half of it once there are so many. Fitted.
constexpr double own_word_share = 0.7;
constexpr double own_words_for_half = 300;
// A name starts with a directory that other games have.
constexpr double common_directory_share = 0.25;
// After a word, a name goes on, or ends with a common extension, or ends.
constexpr double go_on_share = 0.6;
constexpr double extension_share = 0.15;

// What a fragment weighs with one neighbour. Each further neighbour adds 1.
constexpr float first_neighbour = 0.25F;
// What it weighs with a gap added or taken away at the cut, to make room for another word.
constexpr float regapped = 0.08F;
constexpr float glued = 0.02F;

}  // namespace unhash::tuning
