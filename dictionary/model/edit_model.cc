#include "dictionary/model/edit_model.h"

#include "dictionary/logarithm.h"
#include "dictionary/words.h"

namespace unhash {
namespace {

// What each kind of edit costs, in bits.
constexpr float change_cost = 1.3F;
constexpr float add_cost = 1.5F + 1;  // The 1 says which side the gap goes.
constexpr float drop_cost = 3;
constexpr float second_word_cost = 1.5F;

std::uint64_t cut_out(std::string_view name, std::size_t begin, std::size_t end,
                      std::string_view mark) {
  thread_local std::string text;
  return fingerprint_of(text.assign(name.substr(0, begin)).append(mark).append(name.substr(end)));
}

constexpr std::string_view changed = "\1";

}  // namespace

void EditModel::learn(std::string_view name) {
  const std::vector<Word> words = words_of(name);
  const auto offer = [&](std::uint64_t remainder) {
    Source& source = sources_[remainder];
    source = {source.weight + 1 / static_cast<float>(words.size() + 1), names_.size()};
  };
  offer(fingerprint_of(name));
  for (std::size_t i = 0; i < words.size(); ++i) {
    offer(cut_out(name, words[i].begin, words[i].end, changed));
    const Word span = i > 0              ? Word{words[i - 1].end, words[i].end}
                      : words.size() > 1 ? Word{0, words[1].begin}
                                         : words[0];
    offer(~cut_out(name, span.begin, span.end, ""));
  }
  names_.add(name);
}

EditModel::Price EditModel::price(std::string_view name, const WordModel& word_model) const {
  Price price;
  double sum = 0;
  double best = 0;
  const auto consider = [&](std::uint64_t remainder, auto edit_cost) {
    const auto source = sources_.find(remainder);
    if (source == sources_.end()) return;
    const double share = double{source->second.weight} * from_bits(-edit_cost()) / names_.size();
    sum += share;
    if (share <= best) return;
    best = share;
    price.original = names_[source->second.name];
  };
  const std::vector<Word> words = words_of(name);
  const auto gap_cost = [&](std::size_t before) {
    const std::size_t begin = words[before - 1].end;
    return word_model.gap_cost(name.substr(begin, words[before].begin - begin));
  };
  consider(~fingerprint_of(name), [] { return drop_cost; });
  for (std::size_t first = 0; first < words.size(); ++first) {
    for (std::size_t last = first; last < std::min(first + 2, words.size()); ++last) {
      const auto text_cost = [&] {
        const float cost = word_model.word_cost(words[first].in(name));
        if (last == first) return cost;
        return cost + second_word_cost + gap_cost(last) +
               word_model.word_cost(words[last].in(name));
      };
      consider(cut_out(name, words[first].begin, words[last].end, changed),
               [&] { return change_cost + text_cost(); });
      if (first > 0) {
        consider(cut_out(name, words[first - 1].end, words[last].end, ""),
                 [&] { return add_cost + gap_cost(first) + text_cost(); });
      }
      if (last + 1 < words.size()) {
        consider(cut_out(name, words[first].begin, words[last + 1].begin, ""),
                 [&] { return add_cost + gap_cost(last + 1) + text_cost(); });
      }
    }
  }
  if (sum > 0) price.cost = -log_bits(sum);
  return price;
}

}  // namespace unhash
