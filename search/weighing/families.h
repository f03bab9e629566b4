#pragma once

#include <span>

#include "base/workers.h"
#include "search/corpus.h"
#include "search/weighing/lead.h"

namespace unhash {

// Finds leads for different targets that share a fragment which no known name has, and raises their
// odds to those of the family: the fragment is paid for once, and each member that is an
// independent test of it adds its evidence.
void credit_families(std::span<Lead> leads, const Corpus& corpus, const NameModel& model,
                     const Workers& workers);

}  // namespace unhash
