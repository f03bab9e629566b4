#pragma once

namespace unhash::tuning {

// The constants that share out a recovery's work. They decide how soon a name is found, and never
// whether it is believed. Those marked *timed* come from profiles on a CPU. The others were chosen
// among a few values by the names found in the recall games.

// A round's depth is log2 of the hashing steps that it may take. These two define --effort.
constexpr double first_depth = 24;
constexpr double depth_per_effort = 3;
// Spaces are cut from lists that memory bounds, so deeper rounds gain little; and a round that
// lasts for hours would hold back what it finds.
constexpr double deepest = 48;
constexpr double shallowest = 22;
// The first round of a run against the clock, before any speed is known.
constexpr double first_timed_depth = 27;
// Every deepening round is at least this much deeper than the last.
constexpr double least_deepening = 0.25;
// A catch-up round is this much deeper than the last.
constexpr double catch_up_stride = 4;

// An expansion makes up to 2^this guesses for each new name.
constexpr int expansion_bits = 14;
// Its spaces are small, which slows any device to about this many steps a second. Timed.
constexpr double expansion_rate = 1e8;
// A follow-up gets this many times the share of a deepening round that the new names are of all,
// within these bounds, since new names are where the hidden ones are.
constexpr double follow_up_factor = 16;
constexpr double least_follow_up_share = 1.0 / 32;
constexpr double most_follow_up_share = 1.0 / 4;
// Fewer new names than this share of the open targets wait for the next deepening round.
constexpr double few_new_names = 1.0 / 500;

// This much of a round is divided evenly among the strategies, and the rest by what each has found.
constexpr double even_share = 0.4;
// What a strategy found counts for this much a round later.
constexpr double yield_decay = 0.25;

// Scoring a match takes as long as this many steps. Timed.
constexpr double steps_per_match = 8000;
// Past this many chance matches in one space, they grow only slowly with the budget: few of the
// rest are likely enough to be believed.
constexpr double ample_matches = 4000;
// Testing a match behind a second start takes as long as this many steps. Timed.
constexpr double steps_per_second_test = 200;
// Past this many of those in a space, its names are too unlikely to be believed even in pairs.
constexpr double most_second_tests = 1 << 22;
// Planning a frame takes as long as searching this many names. Timed.
constexpr double names_per_frame = 60;

// A length, or a folder's hash, rules out at least all but one in this many chance matches.
constexpr double second_test_gain = 8;
// Guessing folders gets this share of a round's steps, up to a limit, since the host does it.
constexpr double folder_guess_share = 1.0 / 8;
constexpr double most_folder_guesses = 1 << 24;
// Hashing a whole folder takes as long as adding an end to this many.
constexpr double whole_folder_cost = 32;
// So many files of each folder are also searched as whole paths, with stems of up to this length.
constexpr int paths_per_folder = 4;
constexpr int longest_stem_in_path = 48;

// What speaks for a grid, where each name in it counts 1: its first name, a window that is not
// simply its last digits, and a grid of a neighbouring directory or word.
constexpr double first_of_grid = 0.3;
constexpr float other_window = 0.5F;
constexpr float neighbouring_grid = 0.1F;

// The shares of the four searches for a rewrite.
constexpr double suffix_share = 0.3;
constexpr double other_word_share = 0.2;
constexpr double version_share = 0.3;
constexpr double mask_share = 0.2;
// They are multiplied by up to this where the given names match no target.
constexpr double unmatched_list_factor = 16;

// Rounds that resolve mentions. The shares are of the targets that have no name.
constexpr double exploration_per_effort = 3.5;
// Where this share of all targets has no name, exploration goes just as deep as the effort says.
constexpr double usual_open_share = 0.3;
constexpr double resolving_depth = 23;
constexpr double few_resolved = 0.005;  // Fewer new names wait for the next exploration.
constexpr double paying_exploration = 0.08;
constexpr std::int64_t few_explored = 30;

}  // namespace unhash::tuning
