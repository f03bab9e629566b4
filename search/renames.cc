#include "search/renames.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <utility>

#include "dictionary/prior.h"
#include "dictionary/words.h"

namespace unhash {
namespace {

// These keep an import that follows a large patch to a few seconds.
constexpr std::size_t most_tries = 30'000'000;
constexpr std::size_t most_of_a_list = 2000;

void add_likeliest(const Tally& tally, std::vector<std::string>& texts) {
  std::vector<std::uint32_t> order(tally.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::uint32_t i) { return tally.weight(i); });
  order.resize(std::min(order.size(), most_of_a_list));
  for (const std::uint32_t i : order) texts.emplace_back(tally.text(i));
}

class Renamer {
 public:
  Renamer(const Scheme& scheme, std::span<const std::string> names) : scheme_(scheme) {
    Tally folders;
    Tally extensions;
    Tally words;
    for (const std::string& name : names) {
      folders.add(directory_of(name));
      extensions.add(extension_of(name));
      for (const Word word : words_of(name)) words.add(word.in(name));
    }
    add_likeliest(folders, folders_);
    add_likeliest(extensions, extensions_);
    for (const Tally* list : {&std::as_const(words), &prior(Prior::words), &plain_numbers()})
      add_likeliest(*list, words_);
    for (std::string& word : words_) word = scheme.spelling.fold(word);
    words_.emplace_back();
  }

  // With `widely`, it goes on to rewrites that have named no member yet.
  bool find(const MovedMember& member, bool widely) {
    member_ = &member;
    tries_ = 0;
    const std::string& name = member.old_name;
    for (const auto& [from, to] : proven_) {
      const std::size_t at = name.find(from);
      if (at != name.npos && fits(at, at + from.size(), to)) return true;
    }
    return widely && all_tries_ < most_tries && find_widely();
  }

  const std::string& found() const { return guess_; }
  std::size_t tries() const { return tries_; }

 private:
  bool fits(std::size_t begin, std::size_t end, std::string_view text, std::string_view more = "") {
    ++tries_;
    ++all_tries_;
    guess_.assign(member_->old_name, 0, begin)
        .append(text)
        .append(more)
        .append(member_->old_name, end);
    return scheme_.folded_key(guess_) == member_->key;
  }

  bool find_widely() {
    const std::string& name = member_->old_name;
    const auto any_of = [](const std::vector<std::string>& texts, const auto& test) {
      return std::ranges::any_of(texts, test);
    };
    const std::size_t file = directory_of(name).size();
    const std::size_t extension = name.size() - extension_of(name).size();
    bool found =
        any_of(folders_, [&](auto& folder) { return fits(0, file, folder); }) ||
        any_of(extensions_, [&](auto& ending) { return fits(extension, name.size(), ending); });
    const std::string slash = scheme_.spelling.fold("a/b").substr(1, 1);
    for (const Word place : words_of(name)) {
      const auto [begin, end] = std::pair(place.begin, place.end);
      found = found || (begin > 0 && fits(begin - 1, end, "")) ||
              (end < name.size() && fits(begin, end + 1, "")) ||
              any_of(words_, [&](const std::string& word) {
                return fits(begin, end, word) || fits(end, end, word) ||
                       fits(end, end, "_", word) || fits(begin, begin, word, "_") ||
                       (begin <= file && fits(begin, begin, word, slash));
              });
    }
    if (found) remember_rewrite();
    return found;
  }

  void remember_rewrite() {
    const std::string& name = member_->old_name;
    std::size_t head = shared_prefix(name, guess_);
    while (head > 0 && is_word_character(name[head - 1]) && is_word_character(name[head])) --head;
    std::size_t tail = shared_suffix(name.substr(head), guess_.substr(head));
    while (tail > 0 && head + tail < name.size() && is_word_character(name[name.size() - tail]) &&
           is_word_character(name[name.size() - tail - 1]))
      --tail;
    // Text that is only added is tied to its folder, or else to the rest of the name.
    if (head + tail == name.size())
      (head > 0 && !is_word_character(name[head - 1]) ? head : tail) = 0;
    proven_.emplace(name.substr(head, name.size() - head - tail),
                    guess_.substr(head, guess_.size() - head - tail));
  }

  const Scheme& scheme_;
  std::vector<std::string> folders_;
  std::vector<std::string> extensions_;
  std::vector<std::string> words_;
  std::set<std::pair<std::string, std::string>> proven_;  // A text, and what it became.
  const MovedMember* member_ = nullptr;
  std::string guess_;
  std::size_t tries_ = 0;
  std::size_t all_tries_ = 0;
};

}  // namespace

std::vector<Match> find_new_names(const Scheme& scheme, std::span<const MovedMember> members,
                                  std::span<const std::string> names, std::size_t open,
                                  const Cancellation& cancellation) {
  Renamer renamer(scheme, names);
  std::vector<Match> matches;
  std::vector<MovedMember> left(members.begin(), members.end());
  for (const bool widely : {true, false}) {
    std::erase_if(left, [&](const MovedMember& member) {
      cancellation.throw_if_cancelled();
      if (!renamer.find(member, widely)) return false;
      // Scoring takes it that a guess could have matched any open target, but this one was compared
      // with one key. Half of the moved members are taken to be within reach.
      const auto tries = static_cast<double>(renamer.tries());
      const double price = std::max(std::log2(2 * tries / static_cast<double>(open)), 0.01);
      matches.push_back({.target = member.target,
                         .name = renamer.found(),
                         .strategy = "moved",
                         .source = member.old_name,
                         .pattern_size = tries,
                         .price = price});
      return true;
    });
  }
  return matches;
}

}  // namespace unhash
