#pragma once

#include <array>
#include <memory>

#include "dictionary/pieces.h"

namespace unhash {

// Adds English and asset words, plain numbers and the like to a game's own pieces, and sorts them.
Pieces with_stock(Pieces pieces, const Workers& workers);

// Ranked lists of every kind of fragment.
class Lexicon {
 public:
  Lexicon() = default;
  // `pieces` get `share` of each list, and `stocked`, which comes from with_stock, the rest.
  Lexicon(const Pieces& pieces, const Workers& workers, const Pieces& stocked = {},
          double share = 1);

  const std::shared_ptr<const Fragments>& operator[](PieceKind kind) const {
    return lists_[static_cast<std::size_t>(kind)];
  }

 private:
  std::array<std::shared_ptr<const Fragments>, piece_kinds> lists_;
};

}  // namespace unhash
