#pragma once

#include "scoring/candidate.h"
#include "scoring/open_targets.h"

namespace unhash {

// A false name that has the hash of one member of a grid matches the others too, but with its
// digits shifted, and a shift takes some of them past 0 or 9. So this tries the characters beside
// the digits. A match there shows that the name is false. If there is none, and many digits do
// match, it is likelier to be true.
Term digit_term(const ScoredCandidate& candidate, const NameIndex& index, const OpenTargets& open);

// A false name may also have a letter where the true name has a digit. The characters beside that
// letter then match, whether or not they are letters, and a true series of letters would begin at
// "a".
Term letter_term(const ScoredCandidate& candidate, const NameIndex& index, const OpenTargets& open);

}  // namespace unhash
