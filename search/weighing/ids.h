#pragma once

#include <span>

#include "search/corpus.h"
#include "search/weighing/lead.h"

namespace unhash {

// A random 32-bit id uses up all the evidence of a 32-bit hash, so no model can make it likely. It
// can still be known by elimination: where several targets prove the text around an id, and that
// place has always held one, the truth is among the ids that fit, and often only one does.
void credit_ids(std::span<Lead> leads, const Corpus& corpus, std::span<const Target> open);

}  // namespace unhash
