#pragma once

#include <array>
#include <memory>
#include <vector>

#include "dictionary/pieces.h"

namespace unhash {

// Ranked lists of every kind of fragment, from a mixture of sets of names.
class Lexicon {
 public:
  struct Source {
    const Pieces* pieces = nullptr;
    double share = 1;
  };

  Lexicon() = default;
  // With `stocked`, the lists go on to English and asset words, plain numbers and the like.
  Lexicon(const std::vector<Source>& sources, bool stocked, const Workers& workers);

  const std::shared_ptr<const Fragments>& operator[](PieceKind kind) const {
    return lists_[static_cast<std::size_t>(kind)];
  }

 private:
  std::array<std::shared_ptr<const Fragments>, piece_kinds> lists_;
};

}  // namespace unhash
