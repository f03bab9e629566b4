#include "search/engine/cpu/key_buffer.h"

#include <algorithm>
#include <atomic>

namespace unhash::engine {
namespace {

// A filter larger than this is not in a core's own cache.
constexpr std::uint32_t near_filter_words = 1 << 17;

template <class Word>
UNHASH_HOST_DEVICE void mix_keys(const TableShape table, std::uint32_t count,
                                 const Word* __restrict keys, std::uint32_t* __restrict places,
                                 std::uint32_t* __restrict bits) {
  for (std::size_t i = 0; i < count; ++i) {
    const MixedKey mixed = table.mixed(keys[i]);
    places[i] = mixed.place;
    bits[i] = TableShape::bits_of(mixed);
  }
}

}  // namespace

template <class Word>
void KeyBuffer<Word>::flush() {
  static const bool vectors = has_vectors();
  vectors ? mix_with_vectors() : mix();
  matches_ != nullptr ? probe() : insert();
  count_ = run_count_ = 0;
}

template <class Word>
void KeyBuffer<Word>::mix() {
  mix_keys(table_, count_, keys_.data(), places_.data(), bits_.data());
}

template <class Word>
UNHASH_VECTOR_CODE void KeyBuffer<Word>::mix_with_vectors() {
  mix_keys(table_, count_, keys_.data(), places_.data(), bits_.data());
}

template <class Word>
void KeyBuffer<Word>::insert() {
  const auto word_of = [&](std::uint32_t i) -> std::uint32_t& {
    return table_.filter[table_.word_of({places_[i]})];
  };
  const auto head_of = [&](std::uint32_t i) {
    return table_.heads + table_.bucket_of({places_[i]});
  };
  for (std::uint32_t next = 0, run = 0; next < count_ + lookahead; ++next) {
    if (next < count_) {
      __builtin_prefetch(&word_of(next), 1);
      __builtin_prefetch(head_of(next), 1);
    }
    if (next < lookahead) continue;
    const std::uint32_t i = next - lookahead;
    if (run + 1 < run_count_ && runs_[run + 1].first == i) ++run;
    const auto entry = static_cast<std::uint32_t>(runs_[run].offset + i);
    std::atomic_ref(word_of(i)).fetch_or(bits_[i], std::memory_order_relaxed);
    const std::uint32_t earlier =
        std::atomic_ref(*head_of(i)).exchange(entry + 1, std::memory_order_relaxed);
    table_.links[entry] = {table_.mixed(keys_[i]).tag, earlier};
  }
}

// Lists the keys that pass the filter, and counts them.
template <class Word>
std::uint32_t KeyBuffer<Word>::screen() {
  const TableView table = table_;  // A copy stays in registers.
  const auto word = [&](std::size_t i) -> const std::uint32_t& {
    return table.filter[table.word_of({places_[i]})];
  };
  const std::size_t count = count_;
  std::uint32_t passed = 0;
  std::size_t i = 0;
  const auto test = [&] {
    if ((~word(i) & bits_[i]) == 0) [[unlikely]] {
      survivors_[passed++] = static_cast<std::uint32_t>(i);
    }
  };
  if (table_.filter_words > near_filter_words) {
    for (std::size_t first = 0; first < std::min<std::size_t>(lookahead, count); ++first) {
      __builtin_prefetch(&word(first));
    }
    for (; i + lookahead < count; ++i) {
      __builtin_prefetch(&word(i + lookahead));
      test();
    }
  }
  UNHASH_UNROLL
  for (; i < count; ++i) test();
  return passed;
}

// All the chains are walked together, a link at a time.
template <class Word>
void KeyBuffer<Word>::probe() {
  std::uint32_t walking = screen();
  auto& entries = bits_;
  for (std::uint32_t i = 0; i < walking; ++i) {
    entries[i] = table_.heads[table_.bucket_of({places_[survivors_[i]]})];
  }
  while (walking != 0) {
    std::uint32_t left = 0;
    for (std::uint32_t i = 0; i < walking; ++i) {
      survivors_[left] = survivors_[i];
      entries[left] = entries[i];
      __builtin_prefetch(table_.links + std::max(entries[i], 1U) - 1);
      left += entries[i] != 0 ? 1 : 0;
    }
    for (std::uint32_t i = 0; i < left; ++i) {
      const Link link = table_.links[entries[i] - 1];
      if (link.tag == table_.mixed(keys_[survivors_[i]]).tag) {
        matches_->push_back({ordinal_at(survivors_[i]), entries[i] - 1});
      }
      entries[i] = link.next;
    }
    walking = left;
  }
}

template <class Word>
std::uint64_t KeyBuffer<Word>::ordinal_at(std::uint32_t place) const {
  const auto after = std::ranges::upper_bound(runs_.begin(), runs_.begin() + run_count_, place, {},
                                              &KeyRun::first);
  return after[-1].offset + place;
}

template class KeyBuffer<std::uint32_t>;
template class KeyBuffer<std::uint64_t>;

}  // namespace unhash::engine
