#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>
#include <optional>
#include <span>
#include <vector>

#include "hash/deduction.h"
#include "hash/stepper.h"
#include "scoring/training_set.h"

namespace unhash {

// The targets of one scheme that matches are scored against, with what their keys give away.
class OpenTargets {
 public:
  // They must be sorted by id. The scheme must outlive this.
  OpenTargets(const Scheme& scheme, std::vector<Target> targets, const TrainingSet& training);

  const Scheme& scheme() const { return scheme_; }
  std::span<const Target> all() const { return targets_; }
  const Target* with_id(TargetId id) const;
  const Target* with_key(Key key) const;
  // Null for a key that is one hash, or whose extension is unknown.
  const Deduction* deduction(Key key) const;
  // The chance that the hash of a false name is that of some target.
  double chance() const;
  // The same for a name with this key, which can match only the targets of its group.
  double chance(Key key) const;

  // For a hash that runs backwards.
  const std::optional<Stepper>& stepper() const { return stepper_; }
  // The hash of each target's path, or if its key has none, of its stem.
  std::span<const std::uint64_t> hashes() const { return hashes_; }
  // Those of a key's group, which is all of them unless KeyLayout::group divides them.
  std::span<const std::uint64_t> hashes_in_group(Key key) const;
  std::uint64_t group_of(Key key) const { return group_ != nullptr ? group_->of(key) : 0; }
  bool has_hash(std::uint64_t hash) const {
    return filter_[filter_place(hash)] && hash_set_.contains(hash);
  }

 private:
  using KeyPair = std::pair<std::uint64_t, std::uint64_t>;

  std::size_t filter_place(std::uint64_t hash) const {
    return hash * 0x9E3779B97F4A7C15 >> filter_shift_;
  }

  const Scheme& scheme_;
  const KeyPart* group_;
  std::vector<Target> targets_;
  boost::unordered_flat_map<KeyPair, std::uint32_t> places_;
  std::vector<std::optional<Deduction>> deductions_;
  std::optional<Stepper> stepper_;
  std::vector<std::uint64_t> hashes_;
  boost::unordered_flat_map<std::uint64_t, std::vector<std::uint64_t>> hashes_by_group_;
  boost::unordered_flat_set<std::uint64_t> hash_set_;
  // A Bloom filter of one hash, which is small enough to stay in the cache.
  int filter_shift_ = 0;
  std::vector<bool> filter_;
};

// Knows the directories and the extensions of the names up to a snapshot, where the scheme needs
// that.
Deducer deducer_for(const Scheme& scheme, const TrainingSet& training,
                    const Snapshot& snapshot = {});

}  // namespace unhash
