#pragma once

#include <map>

#include "scoring/candidate.h"
#include "scoring/open_targets.h"

namespace unhash {

// The odds of one match on its own. If there are K hidden names and the model gives this one
// probability p, it exists with intensity K p. Against that, each of the n open targets that it
// could have matched does so by chance with probability 2^-bits.
struct Naming {
  NamePrice price;   // -log2 p
  KeyTest key_test;  // bits + log2(K / n)

  Term of_key() const { return {"Hash", key_test.bits}; }
  Term of_name(const Spelling& spelling) const;
};

class NamingOdds {
 public:
  NamingOdds(const TrainingSet& training, const OpenTargets& open);

  Naming weigh(std::string_view name, Key key, ContextPricer& pricer) const;
  // What a length in the key adds to its test.
  float length_bits(Key key) const;

 private:
  Naming in_known_directory(std::string_view path, const Deduction& deduction,
                            ContextPricer& pricer) const;
  Naming in_new_directory(std::string_view path, ContextPricer& pricer) const;
  void count_by_directory();
  void count_by_length(const KeyPart& length);

  const TrainingSet& training_;
  const NameModel& model_;
  const OpenTargets& open_;
  float bits_;
  // Where a key has a length, they are counted by length.
  std::map<std::uint64_t, float> bits_by_length_;
  // Where a key hashes the folder apart, K and n are counted by directory.
  std::map<std::uint64_t, std::size_t> stem_lengths_;
  Tally hidden_by_directory_;
  Tally open_by_length_;
  Tally stems_;
  Tally directories_;
};

}  // namespace unhash
