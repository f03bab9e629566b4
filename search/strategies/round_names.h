#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "dictionary/lexicon.h"
#include "search/strategies/goal_group.h"

namespace unhash {

// What is kept from one round to the next, for as long as the names are the same.
struct KeptCounts {
  std::size_t given = 0;
  std::optional<FragmentCounts> of_given;
  std::uint64_t recovered = 0;  // A fingerprint of those in the lexicon.
  std::optional<Lexicon> lexicon;
};

// A name that grids, tables and rewrites start from.
struct StartingName {
  std::string_view text;
  float weight = 1;  // How much it says for there being hidden names like it.
  bool is_example = false;
};

// One view of the names that a round knows, and what is made of them. Each thing is made when it is
// first asked for, by one thread at a time.
class RoundNames {
 public:
  // With `older`, the round follows up the names that came after it. With a `directory`, it
  // starts from the names in that.
  RoundNames(const TrainingSet& training, View view, const Snapshot& snapshot,
             std::optional<Snapshot> older, std::string directory, KeptCounts& kept,
             SortDevice sort_device, const Workers& workers)
      : training_(training),
        view_(view),
        snapshot_(snapshot),
        older_(older),
        directory_(std::move(directory)),
        kept_(kept),
        sort_device_(sort_device),
        workers_(workers) {}

  const TrainingSet& training() const { return training_; }
  bool follows_up() const { return older_.has_value(); }
  // The names to start from: all, or those that are followed up. Sorted and distinct.
  const std::vector<StartingName>& seeds();
  // The same in batches that are small enough to plan for at once. Counting them is quick.
  std::size_t batches() const;
  std::span<const StartingName> seeds(std::size_t batch);
  const NameIndex& index();
  // Ranked fragments of all the names, and of those that are followed up.
  const Lexicon& lexicon();
  const Lexicon& fresh_lexicon();
  // Fragments that start names, moved to the round's directory if it has one.
  std::shared_ptr<const Fragments> in_directory(const std::shared_ptr<const Fragments>& starts);

 private:
  bool takes(const TrainingName& name, bool only_fresh) const;
  bool is_seed(const TrainingName& name) const;
  template <class Names>
  std::vector<std::string_view> texts_of(const Names& names, bool only_fresh = false) const;
  std::vector<std::string> sample(std::vector<std::string_view> texts,
                                  std::uint64_t salt = 0) const;
  FragmentCounts count(std::span<const std::string> names,
                       std::span<const std::string> words) const;

  const TrainingSet& training_;
  View view_;
  Snapshot snapshot_;
  std::optional<Snapshot> older_;
  std::string directory_;
  KeptCounts& kept_;
  SortDevice sort_device_;
  const Workers& workers_;

  mutable std::optional<std::size_t> batches_;
  std::optional<std::vector<StartingName>> seeds_;
  std::optional<NameIndex> index_;
  std::optional<Lexicon> lexicon_;
  std::optional<Lexicon> fresh_lexicon_;
  std::map<std::shared_ptr<const Fragments>, std::shared_ptr<const Fragments>> in_directory_;
};

}  // namespace unhash
