#pragma once

#include "scoring/candidate.h"
#include "scoring/open_targets.h"
#include "storage/matches.h"

namespace unhash {

// The control of a search. It estimates the false discovery rate after the target-decoy method of
// proteomics. The search also looks for some made-up hashes, the *decoys*, which pick a fair sample
// of its guesses at no cost. Each guess that they pick is scored behind a junk prefix, one that
// makes it match a real open target. All that is then believed is false, and counts what the search
// itself gets wrong.

// How many decoys a search of this size needs beside so many goals.
struct Decoys {
  std::size_t count = 0;
  int level = 0;  // As in DecoyMatch.
};
Decoys decoys_for(const StoredScheme& scheme, double size, std::size_t goals);
std::uint64_t decoy_hash(const HashFunction& function, std::size_t number);

// How many false names these matches of the control show. One standard deviation comes off, so that
// a single one of great weight shows nothing.
double false_names_shown(std::span<const float> weights);

// Bits, at most 0, by which all odds must move for the candidates' own confidences to predict as
// many false names as the control shows.
float control_correction(std::span<const ScoredCandidate> candidates,
                         std::span<const ScoredCandidate> control);

}  // namespace unhash
