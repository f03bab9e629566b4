#include "search/strategies/repeats.h"

#include <algorithm>

#include "base/text.h"
#include "dictionary/slots.h"

namespace unhash {
namespace {

// The texts that names repeat, and the pieces that new ones are made of.
class Repeats {
 public:
  Repeats(std::span<const StartingName> seeds, const Segmenter& segmenter) : segmenter_(segmenter) {
    constexpr std::size_t most_names = 20'000;
    // A file that is named elsewhere may also have a folder of its own.
    constexpr float other_stem = 0.05F;
    for_each_sampled(seeds, most_names, [&](const StartingName& seed) { learn_repeat(seed); });
    if (frames.size() == 0) return;
    for_each_sampled(seeds, most_names, [&](const StartingName& seed) {
      const std::string_view file = base_name_of(seed.text);
      learn_text(file.substr(0, file.find('.', 1)), other_stem * seed.weight);
    });
  }

  Tally frames;
  Tally texts;
  // Of "rockcolumn02", around its second word: "rock", "column02" and "02".
  Tally heads;
  Tally rests;
  Tally tails;

 private:
  void learn_repeat(const StartingName& seed) {
    std::string frame;
    std::string_view longest;
    for_each_frame(seed.text, words_of(seed.text), [&](auto other, std::string_view text) {
      if (text.size() <= longest.size() || std::ranges::count(other, frame_hole) < 2) return;
      frame = other;
      longest = text;
    });
    // Grids count through a repeated number.
    if (longest.empty() || is_number(longest)) return;
    // One name alone may repeat a word by accident.
    constexpr float first_name = 0.1F;
    frames.add(frame, frames.find(frame) ? seed.weight : first_name * seed.weight);
    learn_text(longest, seed.weight);
  }

  void learn_text(std::string_view text, float weight) {
    const bool is_new = !texts.find(text);
    texts.add(text, weight);
    if (!is_new) return;
    for (const Word word : segmenter_.words(text)) {
      heads.add(text.substr(0, word.begin), weight);
      rests.add(text.substr(word.begin), weight);
      tails.add(text.substr(word.end), weight);
    }
    heads.add(text, weight);
    tails.add("", weight);
  }

  const Segmenter& segmenter_;
};

}  // namespace

std::vector<Task> repeat_tasks(const StrategyContext& context) {
  using enum FragmentKind;
  // The host spells out each text, which costs this much.
  constexpr double steps_per_text = 32;
  constexpr double bytes_per_text = 400;
  RoundNames& names = context.names;
  const Repeats repeats(names.seeds(), names.training().segmenter());
  if (repeats.frames.size() == 0) return {};
  const auto list = [](const Tally& tally) {
    return std::make_shared<const Fragments>(rank(tally));
  };
  const auto frames = names.in_directory(list(repeats.frames));
  const auto heads = list(repeats.heads);
  const auto tails = list(repeats.tails);
  const Lexicon& lexicon = names.lexicon();
  const std::vector<Chain> chains = {{heads, list(repeats.rests)},
                                     {heads, lexicon[phrase], tails},
                                     {heads, lexicon[number], tails},
                                     {heads, lexicon[phrase], lexicon[link], tails}};
  const Budget budget = context.budget(1.0 / (std::ssize(chains) + 1));
  const double most = std::min({budget.steps / steps_per_text, budget.filled_frames(),
                                static_cast<double>(names.training().memory()) / bytes_per_text});
  std::vector<Task> tasks;
  context.add(tasks, cover_frames(frames, list(repeats.texts), budget));
  for (const Chain& chain : chains)
    context.add(tasks, cover_frames(frames, spelled_out(chain, most), budget));
  return tasks;
}

}  // namespace unhash
