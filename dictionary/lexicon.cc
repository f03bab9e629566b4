#include "dictionary/lexicon.h"

#include <deque>

#include "dictionary/frames.h"
#include "dictionary/stock.h"

namespace unhash {
namespace {

Tally wrapped(std::string_view before, const Tally& texts, std::string_view after) {
  Tally tally;
  std::string text;
  for (std::uint32_t i = 0; i < texts.size(); ++i) {
    tally.add(text.assign(before).append(texts.text(i)).append(after), texts.weight(i));
  }
  return tally;
}

Tally only(std::string_view text) {
  Tally tally;
  tally.add(text);
  return tally;
}

// Stock fragments of a kind. A share counts like so many of the game's own fragments, so the stock
// leads in a game with no names and trails in one with many.
class Stock {
 public:
  Stock(PieceKind kind, std::string_view joiner) {
    switch (kind) {
      case PieceKind::head:
      case PieceKind::number_head:
        make(only(""), 4);
        make(wrapped("", asset_words(), joiner), 4);
        make(wrapped("", asset_words(), ""), 1);
        make(wrapped("", short_words(), joiner), 4);
        [[fallthrough]];
      case PieceKind::directory:
        make(only(""), 1);
        make(wrapped("", asset_words(), "/"), 2);
        break;
      case PieceKind::tail:
        make(wrapped(joiner, asset_words(), ""), 2);
        [[fallthrough]];
      case PieceKind::number_tail:
      case PieceKind::extension:
        make(only(""), 2);
        use(asset_extensions(), 2);
        break;
      case PieceKind::word:
      case PieceKind::phrase:
        use(asset_words(), 300);
        use(english_words(), 300);
        break;
      case PieceKind::link:
        make(wrapped(joiner, asset_words(), ""), 300);
        make(wrapped("", asset_words(), ""), 60);
        make(wrapped(joiner, english_words(), ""), 300);
        break;
      case PieceKind::number:
        use(plain_numbers(), 1000);
        break;
      case PieceKind::half_id:
        use(half_ids(), 1);
        break;
      case PieceKind::short_word:
        use(short_words(), 1);
        break;
      default:
        break;
    }
  }

  const std::vector<Share>& shares() const { return shares_; }

 private:
  void use(const Tally& tally, double share) { shares_.push_back({&tally, share}); }
  void make(Tally tally, double share) { use(made_.emplace_back(std::move(tally)), share); }

  std::deque<Tally> made_;
  std::vector<Share> shares_;
};

Tally with_stock_of(PieceKind kind, const Tally& own, std::string_view joiner) {
  double share = own.total();
  // However many names a game has, new ones keep bringing new words and numbers.
  if (kind == PieceKind::number) share = std::min(share, 1000.0);
  if (kind == PieceKind::word || kind == PieceKind::phrase || kind == PieceKind::link) {
    share = std::min(share, 4000.0);
  }
  const Stock stock(kind, joiner);
  std::vector<Share> mixture = stock.shares();
  mixture.push_back({&own, share});
  return mix(mixture);
}

}  // namespace

Pieces with_stock(Pieces pieces, const Workers& workers) {
  const bool dashed = pieces.gaps().weight_of("-") > pieces.gaps().weight_of("_");
  workers.for_each(piece_kinds, [&](std::size_t i) {
    const auto kind = static_cast<PieceKind>(i);
    pieces[kind] = with_stock_of(kind, pieces[kind], dashed ? "-" : "_");
  });
  return pieces;
}

Lexicon::Lexicon(const Pieces& pieces, const Workers& workers, const Pieces& stocked,
                 double share) {
  workers.for_each(piece_kinds, [&](std::size_t i) {
    const auto kind = static_cast<PieceKind>(i);
    lists_[i] = std::make_shared<Fragments>(rank(pieces[kind], stocked[kind], share));
  });
}

}  // namespace unhash
