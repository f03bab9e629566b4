#include "dictionary/model/stem_model.h"

#include <algorithm>
#include <array>
#include <bit>
#include <ranges>

#include "dictionary/logarithm.h"
#include "dictionary/slots.h"
#include "dictionary/tuning.h"

namespace unhash {
namespace {

// A context leaves to the wider one this much of the count of each choice that it has had, and this
// much more. Results are not sensitive to either.
constexpr float discount = 0.8F;
constexpr float strength = 2;

// A name cut into its stem and the frame around that.
struct Stem {
  Stem(std::string_view whole, std::span<const Word> all) : name(whole) {
    begin = static_cast<std::uint32_t>(directory_of(name).size());
    end = static_cast<std::uint32_t>(std::min(name.find('.', begin), name.size()));
    const auto first = std::ranges::lower_bound(all, begin, {}, &Word::begin);
    words = {first, std::ranges::lower_bound(all, end, {}, &Word::begin)};
    const std::string_view text = Word{begin, end}.in(name);
    for (const std::string_view folder : split(directory_of(name), '/'))
      frame.append(folder == text ? std::string_view(&frame_hole, 1) : folder) += '/';
    frame.append(name.substr(end));
  }

  std::uint64_t series() const {
    std::string letters(Word{begin, end}.in(name));
    std::erase_if(letters, is_digit);
    return fingerprint_of(frame + letters);
  }

  std::string_view name;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  std::span<const Word> words;
  std::string frame;
};

// The first part is a number that keeps the kinds of context apart.
template <class... Parts>
std::uint64_t context_of(Parts... parts) {
  std::uint64_t context = 0;
  ((context = std::rotl((context + parts) * 0x9E3779B97F4A7C15, 29)), ...);
  return context;
}

// The lower a digit, the likelier: its probability goes as 1 / (digit + 1).
float number_cost(std::string_view digits) {
  constexpr float sum_of_all = 2.929F;
  float bits = 0;
  for (const char digit : digits)
    bits += log_bits(sum_of_all * static_cast<float>(digit - '0' + 1));
  return bits;
}

// Calls `use(contexts, choice, unseen)` for each choice that writes the stem: a gap and the kind of
// word after it, then that word. `unseen(word_model)` gives the choice's cost with no example.
template <class Use>
void for_each_choice(const Stem& stem, Use use) {
  const std::uint64_t frame = fingerprint_of(stem.frame);
  std::uint64_t last_kind = 0;
  std::uint64_t last_word = 0;
  std::uint32_t at = stem.begin;
  for (std::size_t i = 0; i <= stem.words.size(); ++i) {
    const Word word = i < stem.words.size() ? stem.words[i] : Word{stem.end, stem.end};
    const std::string_view gap = Word{at, word.begin}.in(stem.name);
    const std::string_view text = word.in(stem.name);
    const std::size_t digits = is_number(text) ? text.size() : 0;
    const std::uint64_t kind = text.empty() ? 1 : 2 + digits;
    use(std::array{context_of(1, frame, last_word), context_of(2, frame, last_kind, i),
                   context_of(3, frame, last_kind), context_of(4, last_kind)},
        context_of(fingerprint_of(gap), kind), [&](const WordModel& model) {
          return model.gap_cost(gap) + (digits > 0 ? 2 + static_cast<float>(digits) : 1.5F);
        });
    if (text.empty()) return;
    const std::uint64_t choice = fingerprint_of(text);
    if (digits > 0) {
      use(std::array{context_of(5, frame, last_word, kind), context_of(6, frame, kind),
                     context_of(7, kind)},
          choice, [&](const WordModel&) { return number_cost(text); });
    } else {
      use(std::array{context_of(8, frame, last_word), context_of(9, frame, i == 0),
                     context_of(10, frame)},
          choice, [&](const WordModel& model) { return model.word_cost(text); });
    }
    last_kind = kind;
    last_word = digits > 0 ? kind : choice;
    at = word.end;
  }
}

}  // namespace

// A wider context counts a choice once for each narrower one that has had it, so that a long series
// does not stand for the whole game.
void StemModel::count(std::span<const std::uint64_t> contexts, std::uint64_t choice) {
  for (const std::uint64_t context : contexts) {
    Seen& seen = contexts_[context];
    ++seen.uses;
    if (choices_[{context, choice}]++ > 0) return;
    ++seen.kinds;
  }
}

double StemModel::probability(std::span<const std::uint64_t> contexts, std::uint64_t choice,
                              double unseen) const {
  for (const std::uint64_t context : std::views::reverse(contexts)) {
    const auto seen = contexts_.find(context);
    if (seen == contexts_.end()) break;
    const auto uses = choices_.find({context, choice});
    unseen = ((uses == choices_.end() ? 0 : uses->second - discount) +
              (strength + discount * seen->second.kinds) * unseen) /
             (seen->second.uses + strength);
  }
  return unseen;
}

void StemModel::learn(std::string_view name, std::span<const Word> words, bool is_recovered) {
  const Stem stem(name, words);
  // The further members of a series say ever less of its frame, and add only what is new in them.
  const float members = ++series_sizes_[stem.series()];
  const float weight = (is_recovered ? tuning::recovered_weight : 1) / members;
  largest_frame_ = std::max(largest_frame_, frames_.weight(frames_.add(stem.frame, weight)));
  if (members == 1 && is_recovered) recovered_.add(stem.frame);
  for_each_choice(stem, [&](const auto& contexts, std::uint64_t choice, auto /*unseen*/) {
    if (members == 1 || !choices_.contains({contexts[0], choice})) count(contexts, choice);
  });
}

std::optional<StemPrice> StemModel::price(std::string_view name, std::span<const Word> words,
                                          const WordModel& word_model) const {
  const Stem stem(name, words);
  const double share = frames_.share_of(stem.frame);
  if (share == 0) return std::nullopt;
  StemPrice price = {.frame_cost = -log_bits(share),
                     .frame = fingerprint_of(stem.frame),
                     .series = stem.series(),
                     .recovered = recovered_.weight_of(stem.frame)};
  price.is_in_known_series = series_sizes_.contains(price.series);
  for_each_choice(stem, [&](const auto& contexts, std::uint64_t choice, auto unseen) {
    price.cost -= log_bits(probability(contexts, choice, from_bits(-unseen(word_model))));
  });
  return price;
}

}  // namespace unhash
