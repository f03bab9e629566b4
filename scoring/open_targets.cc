#include "scoring/open_targets.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace unhash {

OpenTargets::OpenTargets(const Scheme& scheme, std::vector<Target> targets,
                         const TrainingSet& training)
    : scheme_(scheme), group_(scheme.layout.group()), targets_(std::move(targets)) {
  if (runs_backwards(scheme.function)) stepper_.emplace(scheme.function);
  const Deducer deducer = deducer_for(scheme, training);
  places_.reserve(targets_.size());
  for (const Target& target : targets_) {
    places_.emplace(KeyPair(target.key.hash, target.key.rest), &target - targets_.data());
    if (scheme.layout.is_one_hash()) {
      hashes_.push_back(target.key.hash);
    } else if (const auto& deduction = deductions_.emplace_back(deducer.deduce(target.key))) {
      hashes_.push_back(deduction->path_hash ? *deduction->path_hash : *deduction->stem_hash);
      if (group_ != nullptr) hashes_by_group_[group_of(target.key)].push_back(hashes_.back());
    }
  }
  hash_set_.insert(hashes_.begin(), hashes_.end());
  filter_shift_ = 64 - 4 - std::bit_width(hashes_.size());
  filter_.resize(std::size_t{1} << (64 - filter_shift_));
  for (const std::uint64_t hash : hashes_) filter_[filter_place(hash)] = true;
}

const Target* OpenTargets::with_id(TargetId id) const {
  const auto found = std::ranges::lower_bound(targets_, id, {}, &Target::id);
  return found == targets_.end() || found->id != id ? nullptr : &*found;
}

const Target* OpenTargets::with_key(Key key) const {
  if (scheme_.layout.is_one_hash() && !has_hash(key.hash)) return nullptr;
  const auto found = places_.find(KeyPair(key.hash, key.rest));
  return found == places_.end() ? nullptr : &targets_[found->second];
}

const Deduction* OpenTargets::deduction(Key key) const {
  const Target* target = deductions_.empty() ? nullptr : with_key(key);
  if (target == nullptr) return nullptr;
  const std::optional<Deduction>& found = deductions_[target - targets_.data()];
  return found ? &*found : nullptr;
}

double OpenTargets::chance() const {
  return std::ldexp(static_cast<double>(std::max<std::size_t>(targets_.size(), 1)),
                    -scheme_.function.tested_bits());
}

double OpenTargets::chance(Key key) const {
  if (group_ == nullptr) return chance();
  return std::ldexp(static_cast<double>(std::max<std::size_t>(hashes_in_group(key).size(), 1)),
                    -scheme_.function.tested_bits());
}

std::span<const std::uint64_t> OpenTargets::hashes_in_group(Key key) const {
  if (group_ == nullptr) return hashes_;
  const auto found = hashes_by_group_.find(group_of(key));
  if (found == hashes_by_group_.end()) return {};
  return found->second;
}

Deducer deducer_for(const Scheme& scheme, const TrainingSet& training, const Snapshot& snapshot) {
  std::vector<std::string> names;
  const auto add = [&](const TrainingName& name) {
    if (name.within(snapshot)) names.push_back(name.text);
  };
  if (scheme.layout.extension() != nullptr || scheme.layout.hashes_folder())
    training.for_each_name(add);
  return {scheme, names};
}

}  // namespace unhash
