#pragma once

#include <cstddef>

// The constants of resolving mentions. docs/reading.md says which games they were set on.
namespace unhash::mentions::tuning {

// The share of mentions that name a file, by their look.
constexpr float file_prior = 0.5;
constexpr float path_prior = 0.05;
constexpr float word_prior = 0.005;
constexpr float title_prior = 0.3;
// The mean likeness of the mentions of a member that is no noise.
constexpr float likeness_of_text = 0.15;
// An extension that fewer mentions have makes no shape of its own.
constexpr float common_extension = 2;

// The chance that a rule holds for a second mention, when it has explained one name.
constexpr float lone_example = 0.25;
// A common word says little about any one of its groups, so only so many are looked at.
constexpr std::size_t most_groups = 6;
// The hit rates of a path in its member's own folder, and in each folder above that.
constexpr float beside_prior = 0.1;
constexpr float above_prior = 0.01;
constexpr int most_levels_up = 3;

// Most examples of a rule with a low hit rate are better explained by another.
constexpr float rare_rule = 0.35;
// The bits against a file that would be the only one of its group in an unseen folder.
constexpr float lone_in_folder = 4;

// What is left of a mention's promise once it has named a file.
constexpr float spent_mention = 0.05;

}  // namespace unhash::mentions::tuning
