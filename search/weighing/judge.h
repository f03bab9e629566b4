#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "base/workers.h"
#include "search/corpus.h"
#include "search/weighing/lead.h"

namespace unhash {

// Weighs the matches of one scheme. It keeps its name model from one round to the next.
class Judge {
 public:
  // The corpus must outlive it.
  Judge(const Corpus& corpus, const Workers& workers) : corpus_(corpus), workers_(workers) {}

  // Brings the model up to date with the corpus. Weighing does so too; this is to do it earlier.
  void study();

  // The likeliest few of each open target's beliefs, whose names must be folded, each on its own
  // merits. They are sorted by target, the likeliest first.
  std::vector<Lead> shortlist(const Database& database, std::span<const Target> open,
                              std::vector<Belief> beliefs);

  // The shortlist, weighed together: each with its status, confidence and reason.
  std::vector<Belief> weigh(const Database& database, std::span<const Target> open,
                            std::vector<Belief> beliefs);

 private:
  std::string reason_for(const Lead& lead) const;

  const Corpus& corpus_;
  const Workers& workers_;
  std::unique_ptr<NameModel> model_;
  std::size_t recovered_studied_ = 0;
};

}  // namespace unhash
