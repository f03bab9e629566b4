#include "search/running/goal_set.h"

#include <xxhash.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/varint.h"

namespace unhash {
namespace {

// The hash only has to tell apart the goals of one target.
std::uint64_t goal_key(const Goal& goal) {
  const std::uint64_t prefix = XXH3_64bits(goal.prefix.data(), goal.prefix.size());
  const std::uint64_t around = XXH3_64bits_withSeed(goal.suffix.data(), goal.suffix.size(), prefix);
  return (around << 32) + goal.target.id;
}

std::vector<std::uint64_t> sorted_goal_keys(std::span<const Goal> goals) {
  std::vector<std::uint64_t> keys(goals.size());
  std::ranges::transform(goals, keys.begin(), goal_key);
  if (!std::ranges::is_sorted(keys)) std::ranges::sort(keys);
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  return keys;
}

}  // namespace

GoalSet::GoalSet(std::span<const Goal> goals) : GoalSet(sorted_goal_keys(goals)) {}

GoalSet::GoalSet(Keys sorted)
    : keys_(std::make_shared<const Keys>(std::move(sorted))),
      fingerprint_(XXH3_64bits(keys_->data(), keys_->size() * sizeof(std::uint64_t))) {}

// Each key's distance from the last.
std::string GoalSet::pack() const {
  std::string packed;
  std::uint64_t last = 0;
  for (const std::uint64_t key : *keys_) append_varint(packed, key - std::exchange(last, key));
  return packed;
}

GoalSet GoalSet::unpack(std::string_view packed) {
  Keys keys;
  std::uint64_t key = 0;
  while (const auto gap = take_varint(packed)) keys.push_back(key += *gap);
  return GoalSet(std::move(keys));
}

bool GoalSet::contains(const Goal& goal) const {
  return std::ranges::binary_search(*keys_, goal_key(goal));
}

bool GoalSet::includes(const GoalSet& other) const {
  return *this == other || std::ranges::includes(*keys_, *other.keys_);
}

GoalSet GoalSet::united_with(const GoalSet& other) const {
  if (includes(other)) return *this;
  if (other.includes(*this)) return other;
  Keys keys;
  std::ranges::set_union(*keys_, *other.keys_, std::back_inserter(keys));
  return GoalSet(std::move(keys));
}

}  // namespace unhash
