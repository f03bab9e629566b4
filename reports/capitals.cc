// A name is cut into words, and an averaged perceptron (Collins, 2002) chooses the case of each
// from the word, those around it, and the names that sort next to it.

#include "reports/capitals.h"

#include <algorithm>
#include <boost/container_hash/hash.hpp>

#include "base/text.h"
#include "hash/key_layout.h"

namespace unhash {

namespace {

std::string with_forward_slashes(std::string text) {
  std::ranges::replace(text, '\\', '/');
  return text;
}

}  // namespace

Capitals::Capitals(std::vector<SpelledName> names, std::span<const std::string> mentions) {
  for (SpelledName& name : names) known_.push_back({to_lower(name.text), std::move(name)});
  std::ranges::stable_sort(known_, {}, &Known::lower);
  known_.erase(std::ranges::unique(known_, {}, &Known::lower).begin(), known_.end());
  for (const Known& known : known_) cutter_.learn(known.name.text);
  for (const std::string& text : mentions) {
    if (std::ranges::any_of(text, is_upper))
      mentions_.try_emplace(with_forward_slashes(to_lower(text)), text);
  }
  learn();
}

Capitals::WordCase Capitals::case_of(std::string_view word) {
  if (!is_upper(word[0])) return lower;
  return word.size() > 1 && is_upper(word[1]) ? upper : capitalised;
}

// The names before and after it, the one that starts more like it first. A name is not its own.
Capitals::Neighbours Capitals::neighbours_of(const std::string& name) const {
  const auto [first, last] = std::ranges::equal_range(known_, name, {}, &Known::lower);
  static const Known nobody;
  Neighbours both = {first == known_.begin() ? &nobody : &*std::prev(first),
                     last == known_.end() ? &nobody : &*last};
  if (shared_prefix(name, both[0]->lower) < shared_prefix(name, both[1]->lower))
    std::swap(both[0], both[1]);
  return both;
}

// As far as it starts like the nearest name, it is cut as that is.
std::vector<Word> Capitals::words_in(const std::string& name, const Neighbours& neighbours) const {
  const Known& nearest = *neighbours[0];
  const std::size_t shared = shared_prefix(name, nearest.lower);
  std::vector<Word> words = words_by_capitals(nearest.name.text);
  // Near the place where the two names part, a word may be the start of another.
  std::erase_if(words, [&](Word word) { return word.end > shared; });
  if (!words.empty() && words.back().end + 2 > shared && is_letter(name[words.back().end]))
    words.pop_back();
  cutter_.cut(name, words);
  return words;
}

// The words before `place` have their capitals already.
std::vector<std::uint64_t> Capitals::features_of(std::string_view name, std::span<const Word> words,
                                                 std::size_t place, std::size_t section,
                                                 const Neighbours& neighbours) const {
  const Word own = words[place];
  const auto before = [&](std::size_t back) {
    return place < back ? "" : words[place - back].in(name);
  };
  const auto case_before = [&](std::size_t back) {
    return place < back ? -1 : case_of(before(back));
  };
  const std::string word = to_lower(own.in(name));
  const std::string next = place + 1 < words.size() ? to_lower(words[place + 1].in(name)) : "";
  // All digits count as one, and a word that follows another directly has a letter for its gap.
  const auto gap_at = [&](std::size_t at) {
    return at >= name.size()     ? '\0'
           : is_letter(name[at]) ? 'a'
           : is_digit(name[at])  ? '0'
                                 : name[at];
  };
  const char gap = gap_at(own.begin - std::size_t{1});
  const bool joins_next = gap_at(own.end) == 'a';
  const std::string folded = to_lower(name);
  const std::string_view start = std::string_view(folded).substr(0, own.begin);
  const bool capitals_so_far =
      std::ranges::any_of(base_name_of(name.substr(0, own.begin)), is_upper);

  std::vector<std::uint64_t> features;
  const auto add = [&](const auto&... parts) {
    std::size_t hash = features.size();
    (boost::hash_combine(hash, parts), ...);
    features.push_back(hash);
  };
  add(gap, joins_next);
  add(word);
  add(word, gap, joins_next);
  add(word, gap, case_before(1));
  add(word, before(1));
  add(word, next);
  add(before(1), gap);
  add(case_before(1), case_before(2), gap, joins_next);
  add(capitals_so_far, gap);
  add(std::min<std::size_t>(word.size(), 5), gap, case_before(1));
  add(start);
  add(directory_of(start), gap, place + 1 == words.size());
  add(section, gap);
  const auto earlier =
      std::ranges::find(words.first(place), word, [&](Word one) { return one.in(folded); });
  add(earlier != words.first(place).end() ? case_of(earlier->in(name)) : -1, gap);
  for (const Known* other : neighbours) {
    const std::string_view text = other->name.text;
    const std::size_t shared = shared_prefix(folded, other->lower);
    const std::vector<Word> theirs = words_by_capitals(text);
    // How it writes what stands in the same place, and this word wherever it has it.
    const auto here = std::ranges::find(theirs, own.begin, &Word::begin);
    add(shared >= own.begin && here != theirs.end() ? case_of(here->in(text)) : -1,
        shared >= own.end, gap == 'a');
    const auto same =
        std::ranges::find(theirs, word, [&](Word one) { return one.in(other->lower); });
    add(same != theirs.end() ? case_of(same->in(text)) : -1, gap == 'a');
  }
  return features;
}

Capitals::WordCase Capitals::likeliest_case(std::span<const std::uint64_t> features) const {
  std::array<float, 3> sums{};
  for (const std::uint64_t feature : features) {
    const auto found = weights_.find(feature);
    for (std::size_t i = 0; found != weights_.end() && i < sums.size(); ++i)
      sums[i] += found->second[i];
  }
  return static_cast<WordCase>(std::ranges::max_element(sums) - sums.begin());
}

void Capitals::learn() {
  constexpr std::size_t most_names = 50'000;
  constexpr int passes = 4;
  // Names that sort together are alike, so they are taken in steps of a large prime.
  constexpr std::size_t step = 2'147'483'647;
  std::vector<std::pair<std::vector<std::uint64_t>, WordCase>> lessons;
  for (std::size_t i = 0; i < std::min(known_.size(), most_names); ++i) {
    const auto& [folded, name] = known_[i * step % known_.size()];
    const std::vector<Word> words = words_by_capitals(name.text);
    const Neighbours neighbours = neighbours_of(folded);
    for (std::size_t place = 0; place < words.size(); ++place) {
      lessons.emplace_back(features_of(name.text, words, place, name.section, neighbours),
                           case_of(words[place].in(name.text)));
    }
  }
  // A correction counts in the average for the share of the lessons that come after it.
  decltype(weights_) averages;
  const double all = passes * static_cast<double>(lessons.size());
  for (std::size_t done = 0; done < passes * lessons.size(); ++done) {
    const auto& [features, right] = lessons[done % lessons.size()];
    const WordCase chosen = likeliest_case(features);
    if (chosen == right) continue;
    const auto share = static_cast<float>(1 - static_cast<double>(done) / all);
    for (const std::uint64_t feature : features) {
      ++weights_[feature][right];
      --weights_[feature][chosen];
      averages[feature][right] += share;
      averages[feature][chosen] -= share;
    }
  }
  weights_ = std::move(averages);
}

// A mention may lack some of the name's folders, and its extension. The longest one counts.
void Capitals::copy_mention(std::string& name) const {
  const std::string folded = to_lower(name);
  for (std::size_t start = 0; start < name.size();
       start = std::min(folded.find_first_of("/\\", start), name.size()) + 1) {
    for (const std::size_t end : {name.size(), text_covered(Covers::path, folded).size()}) {
      const auto mention = mentions_.find(with_forward_slashes(folded.substr(start, end - start)));
      if (mention == mentions_.end()) continue;
      for (std::size_t at = start; at < end; ++at) {
        if (is_letter(name[at])) name[at] = mention->second[at - start];
      }
      return;
    }
  }
}

std::string Capitals::applied_to(std::string_view name, std::size_t section) const {
  std::string text = to_lower(name);
  const Neighbours neighbours = neighbours_of(text);
  const std::vector<Word> words = words_in(text, neighbours);
  for (std::size_t place = 0; place < words.size(); ++place) {
    const WordCase chosen = likeliest_case(features_of(text, words, place, section, neighbours));
    const auto [begin, end] = words[place];
    for (std::size_t at = begin; at < (chosen == upper         ? end
                                       : chosen == capitalised ? begin + 1
                                                               : begin);
         ++at)
      text[at] = to_upper(text[at]);
  }
  copy_mention(text);
  return text;
}

}  // namespace unhash
