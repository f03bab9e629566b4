#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <vector>

#include "dictionary/pieces.h"

namespace unhash {

// Ranked lists of every kind of fragment, from a mixture of sets of names. Each list is ranked when
// it is first asked for, from any thread.
class Lexicon {
 public:
  struct Source {
    std::shared_ptr<const Pieces> pieces;
    double share = 1;
  };

  // With `stocked`, the lists go on to English and asset words, plain numbers and the like.
  Lexicon(std::vector<Source> sources, bool stocked);

  std::shared_ptr<const Fragments> operator[](PieceKind kind) const;

 private:
  Fragments ranked(PieceKind kind) const;

  std::vector<Source> sources_;
  bool stocked_;
  mutable std::array<std::once_flag, piece_kinds> once_;
  mutable std::array<std::shared_ptr<const Fragments>, piece_kinds> lists_;
};

}  // namespace unhash
