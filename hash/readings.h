#pragma once

#include <span>
#include <vector>

#include "hash/identify.h"
#include "hash/solve.h"

namespace unhash {

// One way to take a list of pairs: how its names are spelled, and how its hashes are written.
struct PairReading {
  Spelling spelling;
  int reversed_bits = 0;       // If not 0, each hash has been turned round at this width.
  std::vector<KeyPart> parts;  // Empty if a key is one hash.
  std::vector<HashedText> samples;

  // Whether it is one of the few on which costly searches are run.
  bool is_plain() const {
    return spelling.encoding == Encoding::bytes && spelling.form == NameForm::whole &&
           spelling.prefix.empty() && reversed_bits == 0;
  }
  // Up to three runs of samples, so that one wrong pair cannot spoil them all.
  std::vector<Samples> groups(std::size_t size) const;
  // The scheme in which a function that fits the samples gives the keys as they are written.
  Scheme scheme_for(HashFunction function) const;
};

// The likeliest first. Of the spellings that these names cannot tell apart, only one is given.
std::vector<PairReading> readings_of(std::span<const WrittenPair> pairs);

}  // namespace unhash
