#include "scoring/sibling_sets.h"

#include <algorithm>
#include <set>

#include "dictionary/grids.h"

namespace unhash {
namespace {

// These bound the work for one candidate at a few hundred hashes.
constexpr std::size_t most_words = 8;  // Those nearest to what is new in the name.
constexpr std::size_t last_digits = 4;
constexpr std::size_t most_partners = 10;
constexpr std::size_t most_originals = 3;
constexpr std::size_t near_names = 3;  // On each side of an original.
constexpr std::size_t far_names = 6;

SiblingSet grid_of(std::string_view frame, std::string_view digits) {
  SiblingSet grid{"grid", filled(frame, std::string(digits.size(), '#'))};
  for_each_window(digits, Counter::kind_of(digits), 1, 1, [&](const Window& window) {
    if (window.after.size() >= last_digits) return;
    for (const char digit : window.counter.alphabet())
      grid.names.add(filled(frame, (std::string(window.before) + digit).append(window.after)));
  });
  if (digits.size() == 1) grid.names.add(filled(frame, "10"));
  return grid;
}

}  // namespace

std::vector<SiblingSet> SiblingSets::of(std::string_view name) const {
  const std::vector<Word> words = index_.words(name);
  const auto words_ending_by = [&](std::size_t at) -> std::size_t {
    return std::ranges::upper_bound(words, at, {}, &Word::end) - words.begin();
  };
  const auto words_starting_before = [&](std::size_t at) -> std::size_t {
    return std::ranges::lower_bound(words, at, {}, &Word::begin) - words.begin();
  };
  // The span of the name that is new: for "ui/boss_dragon_01.png" beside "ui/boss_troll_01.png",
  // that is "dragon".
  const std::size_t new_begin = index_.longest_head(name);
  const std::size_t new_end = name.size() - index_.longest_tail(name);
  const std::size_t middle = words_ending_by((new_begin + new_end) / 2);
  const std::size_t last = std::min(std::max(middle + most_words / 2, most_words), words.size());
  const std::span near = std::span(words).first(last).last(std::min(last, most_words));

  std::vector<SiblingSet> all;
  for_each_frame(name, words, [&](std::string_view frame, std::string_view word) {
    if (std::ranges::none_of(near, [&](Word other) { return other.in(name) == word; }) &&
        std::ranges::count(frame, frame_hole) == 1)
      return;
    all.push_back(is_numeral(word) ? grid_of(frame, word) : row_of(frame, word));
    all.push_back(column_of(SlotKind::word, frame, word));
  });
  // The name is cut after its longest known head, a word earlier, and after its known directory.
  const std::size_t known = words_ending_by(std::min(new_begin, name.size() - 1));
  const std::size_t in_directory = words_ending_by(directory_of(name.substr(0, new_begin)).size());
  for (const std::size_t count : std::set{known, known - 1, in_directory}) {
    if (count >= 1 && count <= known)
      all.push_back(column_at_cut(SlotKind::tail, name, words[count - 1]));
  }
  // It is also cut before its longest known tail, a word later, and before its file name.
  const std::size_t first = words_starting_before(std::max<std::size_t>(new_end, 1));
  const std::size_t file = std::max(first, words_starting_before(directory_of(name).size()));
  for (const std::size_t word :
       std::set{first, first + 1, file, std::min(first, words.size() - 1)}) {
    if (word >= 1 && word < words.size())
      all.push_back(column_at_cut(SlotKind::head, name, words[word]));
  }
  return all;
}

// The partners of a word, in its place.
SiblingSet SiblingSets::row_of(std::string_view frame, std::string_view word) const {
  SiblingSet row{"table", filled(frame, "*")};
  for (const Partner& partner : partners_.of(word, most_partners))
    row.names.add(filled(frame, partner.text));
  return row;
}

// The name rewrites its *originals*, the trusted names that have other fillers in its frame. This
// makes the same change to other names that have those fillers.
SiblingSet SiblingSets::column_of(SlotKind kind, std::string_view frame,
                                  std::string_view own) const {
  const std::string stars = kind == SlotKind::word ? "*" : "";
  SiblingSet column{"rewrite", (kind == SlotKind::tail ? "*" : stars) + std::string(own) +
                                   (kind == SlotKind::head ? "*" : stars)};
  std::vector<Partner> originals;
  index_.for_each_filler(kind, frame, 4 * most_originals, [&](std::uint32_t id, auto filler) {
    originals.push_back({filler, id});
  });
  // The fillers that are most like its own come first.
  std::ranges::stable_sort(originals, {}, [&](const Partner& original) {
    return original.text.size() -
           (kind == SlotKind::tail ? shared_suffix : shared_prefix)(original.text, own);
  });
  originals.resize(std::min(originals.size(), most_originals));
  for (const Partner& original : originals) {
    const NameIndex::Ids users = index_.with_filler(kind, original.name, original.text);
    std::vector<std::uint32_t> picked;
    if (kind != SlotKind::word) {
      const std::size_t at =
          index_.with_filler(kind, original.name, index_[original.name]).data() - users.data();
      const NameIndex::Ids from = users.subspan(at - std::min(at, near_names));
      picked.assign(from.begin(), from.begin() + std::min(from.size(), 2 * near_names + 1));
    }
    for_each_sampled(users, picked.empty() ? far_names + near_names : far_names,
                     [&](std::uint32_t id) { picked.push_back(id); });
    spell_table(column.names, index_, kind, original.text, picked, {&own, 1});
  }
  return column;
}

// The column of the head before a word, or of the tail after it.
SiblingSet SiblingSets::column_at_cut(SlotKind kind, std::string_view name, Word beside) const {
  const bool is_tail = kind == SlotKind::tail;
  const std::string own(is_tail ? name.substr(beside.end) : name.substr(0, beside.begin));
  const std::string frame = is_tail ? std::string(name.substr(0, beside.end)) + frame_hole
                                    : frame_hole + std::string(name.substr(beside.begin));
  SiblingSet column = column_of(kind, frame, own);
  // It may also go wherever else that word has stood.
  const std::string_view word = beside.in(name);
  for_each_sampled(index_.with_word(word), far_names + near_names, [&](std::uint32_t id) {
    const std::string other(index_[id]);
    const std::size_t at = other.rfind(word);
    column.names.add(is_tail ? other.substr(0, at + word.size()) + own : own + other.substr(at));
  });
  return column;
}

}  // namespace unhash
