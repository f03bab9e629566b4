#include "dictionary/frames.h"

#include <algorithm>

#include "dictionary/words.h"

namespace unhash {
namespace {

// Calls `use(frame, word)` for each word of the name blanked out, alone and, if it repeats,
// everywhere.
template <class Use>
void for_each_frame(std::string_view name, const std::vector<Word>& words, Use use) {
  std::string frame;
  const auto blank = [&](std::size_t first, bool everywhere) {
    const std::string_view text = words[first].in(name);
    frame.clear();
    std::size_t at = 0;
    for (std::size_t i = first; i < (everywhere ? words.size() : first + 1); ++i) {
      if (words[i].in(name) != text) continue;
      frame.append(name.substr(at, words[i].begin - at)).push_back(frame_hole);
      at = words[i].end;
    }
    use(frame.append(name.substr(at)), text);
  };
  for (std::size_t i = 0; i < words.size(); ++i) {
    const auto same = [&](Word other) { return other.in(name) == words[i].in(name); };
    blank(i, false);
    const auto here = words.begin() + static_cast<std::ptrdiff_t>(i);
    if (std::none_of(words.begin(), here, same) && std::any_of(here + 1, words.end(), same)) {
      blank(i, true);
    }
  }
}

void count_variants(std::string_view name, const std::vector<Word>& words, Tally& variants) {
  const std::size_t base = directory_of(name).size();
  for (std::size_t i = 1; i < words.size(); ++i) {
    const Word a = words[i - 1];
    const Word b = words[i];
    if (a.begin < base) continue;
    variants.add(std::string(name.substr(0, a.begin))
                     .append(b.in(name))
                     .append(name.substr(a.end, b.begin - a.end))
                     .append(a.in(name))
                     .append(name.substr(b.end)));
  }
}

}  // namespace

void count_frames(std::span<const std::string> names, Pieces& pieces) {
  boost::unordered_flat_map<std::uint64_t, std::uint32_t> fillers;
  for (const std::string& name : names) {
    for_each_frame(name, words_of(name), [&](std::string_view frame, std::string_view /*word*/) {
      ++fillers[fingerprint_of(frame)];
    });
  }
  // How often each word has been seen to give way to another. A root directory never does.
  Tally uses;
  Tally exchanges;
  for (const std::string& name : names) {
    for_each_frame(name, words_of(name), [&](std::string_view frame, std::string_view word) {
      uses.add(word);
      if (fillers[fingerprint_of(frame)] > 1) exchanges.add(word);
    });
  }
  constexpr float worth_keeping = 0.01F;
  for (const std::string& name : names) {
    const std::vector<Word> words = words_of(name);
    for_each_frame(name, words, [&](std::string_view frame, std::string_view word) {
      const float weight =
          fillers[fingerprint_of(frame)] > 1
              ? 1
              : 0.5F * (exchanges.weight_of(word) + 1) / (uses.weight_of(word) + 2);
      if (weight < worth_keeping) return;
      pieces[is_number(word) ? PieceKind::number_frame : PieceKind::frame].add(frame, weight);
    });
    count_variants(name, words, pieces[PieceKind::variant]);
  }
}

}  // namespace unhash
