#include "dictionary/model/edit_model.h"

#include "dictionary/logarithm.h"
#include "dictionary/slots.h"
#include "dictionary/tuning.h"
#include "dictionary/words.h"

namespace unhash {
namespace {

const float change_cost = -log_bits(tuning::change_share);
const float add_cost = -log_bits(tuning::add_share);
const float drop_cost = -log_bits(tuning::drop_share);

constexpr std::string_view hole(&frame_hole, 1);

std::uint64_t cut_out(std::string_view name, Word span, std::string_view mark = "") {
  thread_local std::string text;
  text.assign(name.substr(0, span.begin)).append(mark).append(name.substr(span.end));
  return fingerprint_of(text);
}

// Calls `use` with each run of one or two words.
template <class Use>
void for_each_run(const std::vector<Word>& words, Use use) {
  for (std::size_t first = 0; first < words.size(); ++first) {
    for (std::size_t last = first; last < std::min(first + 2, words.size()); ++last)
      use(first, last);
  }
}

// A run of words with the gap that would have come with it, had it been added to the others.
Word with_gap(const std::vector<Word>& words, std::size_t first, std::size_t last) {
  if (first > 0) return {words[first - 1].end, words[last].end};
  return {words[first].begin, last + 1 < words.size() ? words[last + 1].begin : words[last].end};
}

// Added text, with whether it ends the name.
std::string addition(std::string_view name, Word span) {
  return std::string(span.in(name)).append(span.end == name.size() ? hole : "");
}

// What fills a frame: one word, or the several of a directory that the name repeats.
float filler_cost(std::string_view name, std::span<const Word> words, std::string_view filler,
                  const WordModel& model) {
  const auto begin = static_cast<std::uint32_t>(filler.data() - name.data());
  const auto first = std::ranges::find(words, begin, &Word::begin);
  float cost = model.word_cost(first->in(name));
  if (first->end == begin + filler.size()) return cost - log_bits(1 - tuning::two_word_share);
  // Each further word is half as likely as the one before.
  for (auto word = first; word->end < begin + filler.size(); ++word) {
    cost += 1 + model.gap_cost(Word{word->end, word[1].begin}.in(name)) +
            model.word_cost(word[1].in(name));
  }
  return cost - log_bits(tuning::two_word_share);
}

// Most new names of a kind differ from the old ones in the text that they repeat.
float weight_of_slot(std::string_view frame) {
  return std::ranges::count(frame, frame_hole) > 1 ? tuning::repeated_slot_weight : 1;
}

float run_cost(std::string_view name, std::span<const Word> run, const WordModel& model) {
  const float cost = model.word_cost(run.front().in(name));
  if (run.size() == 1) return cost - log_bits(1 - tuning::two_word_share);
  return cost - log_bits(tuning::two_word_share) +
         model.gap_cost(Word{run[0].end, run[1].begin}.in(name)) + model.word_cost(run[1].in(name));
}

}  // namespace

void EditModel::learn(std::string_view name, const std::vector<Word>& words) {
  float slots = 1;
  float slot_weights = 1;
  for_each_frame(name, words, [&](auto frame, auto /*word*/) {
    ++slots;
    slot_weights += weight_of_slot(frame);
  });
  for_each_run(words, [&](std::size_t first, std::size_t last) {
    const Word span = with_gap(words, first, last);
    if (originals_.contains(cut_out(name, span))) additions_.add(addition(name, span));
  });
  const auto offer = [&](std::uint64_t remainder, float share) {
    Original& source = originals_[remainder];
    source = {source.weight + share, names_.size()};
  };
  offer(fingerprint_of(name), 1 / slots);
  for_each_frame(name, words, [&](std::string_view frame, auto /*word*/) {
    offer(fingerprint_of(frame), weight_of_slot(frame) / slot_weights);
  });
  for (std::size_t i = 0; i < words.size(); ++i) {
    offer(~cut_out(name, with_gap(words, i, i)), 1 / slots);
  }
  names_.add(name);
}

EditModel::Price EditModel::price(std::string_view name, const std::vector<Word>& words,
                                  const WordModel& word_model) const {
  Price price;
  double sum = 0;
  double best = 0;
  const auto consider = [&](std::uint64_t remainder, auto edit_cost) {
    const auto source = originals_.find(remainder);
    if (source == originals_.end()) return;
    const double share = double{source->second.weight} * from_bits(-edit_cost()) / names_.size();
    sum += share;
    if (share <= best) return;
    best = share;
    price.original = names_[source->second.name];
  };
  consider(~fingerprint_of(name), [] { return drop_cost; });
  for_each_frame(name, words, [&](std::string_view frame, std::string_view filler) {
    consider(fingerprint_of(frame),
             [&] { return change_cost + filler_cost(name, words, filler, word_model); });
  });
  for_each_run(words, [&](std::size_t first, std::size_t last) {
    const std::span run(&words[first], last - first + 1);
    const Word text{words[first].begin, words[last].end};
    if (last > first) {
      consider(cut_out(name, text, hole),
               [&] { return change_cost + run_cost(name, run, word_model); });
    }
    const Word span = with_gap(words, first, last);
    consider(cut_out(name, span), [&] {
      const Word gap = first > 0 ? Word{span.begin, text.begin} : Word{text.end, span.end};
      const float afresh = 1 + word_model.gap_cost(gap.in(name)) + run_cost(name, run, word_model);
      // An addition seen before at either end of a name needs no choice of place.
      const double places = span.begin == 0 || span.end == name.size() ? std::ssize(words) : 1;
      const double again =
          places * additions_.weight_of(addition(name, span)) / (additions_.total() + 20);
      return add_cost + either_cost(afresh, 1 - log_bits(again));
    });
  });
  if (sum > 0) price.cost = -log_bits(sum);
  return price;
}

}  // namespace unhash
