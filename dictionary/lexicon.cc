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
        [[fallthrough]];
      case PieceKind::directory:
        make(only(""), 1);
        make(wrapped("", asset_words(), "/"), 2);
        break;
      case PieceKind::tail:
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

Fragments ranked(PieceKind kind, const std::vector<Lexicon::Source>& sources, bool stocked) {
  double seen = 0;
  double shares = 0;
  double dashes = 0;
  for (const auto& [pieces, share] : sources) {
    seen += (*pieces)[kind].total();
    shares += (*pieces)[kind].size() > 0 ? share : 0;
    dashes += pieces->gaps().weight_of("-") - pieces->gaps().weight_of("_");
  }
  // However many names a game has, new ones keep bringing new words and numbers.
  const bool open_ended = kind == PieceKind::word || kind == PieceKind::phrase ||
                          kind == PieceKind::link || kind == PieceKind::number;
  if (open_ended) seen = std::min(seen, kind == PieceKind::number ? 1000.0 : 4000.0);
  std::vector<Share> mixture;
  for (const auto& [pieces, share] : sources) {
    if ((*pieces)[kind].size() > 0) mixture.push_back({&(*pieces)[kind], seen * share / shares});
  }
  if (!stocked) return rank(mixture);
  const Stock stock(kind, dashes > 0 ? "-" : "_");
  mixture.insert(mixture.end(), stock.shares().begin(), stock.shares().end());
  return rank(mixture);
}

}  // namespace

Lexicon::Lexicon(const std::vector<Source>& sources, bool stocked, const Workers& workers) {
  workers.for_each(piece_kinds, [&](std::size_t i) {
    lists_[i] = std::make_shared<Fragments>(ranked(static_cast<PieceKind>(i), sources, stocked));
  });
}

}  // namespace unhash
