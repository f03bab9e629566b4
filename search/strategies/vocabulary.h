#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "dictionary/lexicon.h"
#include "search/recovery.h"
#include "search/strategies/subject.h"

namespace unhash {

// One view of the names that a round knows, and the lists that are cut from them.
struct Vocabulary {
  std::vector<std::string> given;  // Sampled, if there are too many for the memory.
  std::vector<std::string> recovered;
  Lexicon all;
  std::optional<Lexicon> fresh;  // From the names that have not been followed up.
};

// Makes vocabularies, and keeps the pieces of the given names from one round to the next.
class VocabularyCache {
 public:
  VocabularyCache(const Corpus& corpus, const RecoveryOptions& options, const Workers& workers)
      : corpus_(corpus), options_(options), workers_(workers) {}

  std::shared_ptr<const Vocabulary> vocabulary(View view, const Horizon& horizon,
                                               const std::optional<Horizon>& followed);

 private:
  struct Given {
    std::size_t lessons = 0;
    std::optional<Pieces> pieces;
  };
  const Corpus& corpus_;
  RecoveryOptions options_;
  const Workers& workers_;
  std::map<View, Given> given_;
};

}  // namespace unhash
