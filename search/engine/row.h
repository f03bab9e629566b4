#pragma once

#include "hash/algorithms/hasher.h"
#include "search/engine/block_row.h"

// How the names of a box are hashed, on either kind of processor.
namespace unhash::engine {

using algorithms::Hasher;
using algorithms::HasOpening;
using algorithms::Linear;

// `words` is a cursor, as PackedWords is.
template <class A, class Value, class Words>
UNHASH_HOST_DEVICE void append_text(const A& algorithm, Hasher<A, Value>& hasher, Words words,
                                    std::uint32_t length) {
  constexpr std::uint32_t size = sizeof(typename A::Word);
  UNHASH_KEEP_LOOP
  for (std::uint32_t done = 0; done < length; done += size, words.skip()) {
    hasher.append(algorithm, words.get(), std::min(length - done, std::uint32_t{size}));
  }
}

template <class A, class Value>
UNHASH_HOST_DEVICE void append_packed(const A& algorithm, Hasher<A, Value>& hasher,
                                      const BatchView& view, PackedText text) {
  using Word = typename A::Word;
  append_text(algorithm, hasher, PackedWords<Word>{view.pooled<Word>(text.first_word)},
              text.length);
}

// A linear algorithm makes room for an item, and then combines it in one step.
template <class A, class Value>
UNHASH_HOST_DEVICE void make_room(const A& algorithm, Hasher<A, Value>& hasher,
                                  [[maybe_unused]] std::uint32_t length) {
  if constexpr (Linear<A>) {
    UNHASH_KEEP_LOOP
    for (; length != 0; --length) hasher.state[0] = algorithm.skip(hasher.state[0]);
  }
}

// The algorithm that hashes a row once, for items of every length.
template <class A>
UNHASH_HOST_DEVICE auto opening_of(const A& algorithm) {
  if constexpr (HasOpening<A>) {
    return algorithm.opening();
  } else {
    return algorithm;
  }
}

template <class A>
class WordRowHasher {
 public:
  UNHASH_HOST_DEVICE WordRowHasher(const A& algorithm, const BatchView& view, const Box& box,
                                   std::uint32_t number)
      : number_(number), frame_(*view.pooled<Frame>(box.first_frame + number % box.frames)) {
    if constexpr (A::bytewise || HasOpening<A>) {
      prefix_ = hash_prefix(opening_of(algorithm), view, box, 0);
      before_frame_ = prefix_.position - view.pooled<PackedText>(frame_.first_text)->length;
    } else {
      for (std::uint32_t i = 0; i < box.digits; ++i)
        before_frame_ += head_text(view, box, number_, frame_, i).length;
    }
  }

  UNHASH_HOST_DEVICE const Frame& frame() const { return frame_; }

  UNHASH_HOST_DEVICE std::uint32_t before_frame() const { return before_frame_; }

  // The hash as far as the first hole, for items of this length.
  UNHASH_HOST_DEVICE Hasher<A> at_hole(const A& algorithm, const BatchView& view, const Box& box,
                                       std::uint32_t item_length,
                                       typename A::Word* /*layout*/) const {
    const std::uint32_t length = before_frame_ + frame_.length + frame_.holes * item_length;
    if constexpr (A::bytewise) {
      Hasher<A> hasher = prefix_;
      if (frame_.holes != 0) make_room(algorithm, hasher, item_length);
      return hasher;
    } else if constexpr (HasOpening<A>) {
      Hasher<A> hasher{algorithm.settle(prefix_.state, prefix_.position, length), prefix_.pending,
                       prefix_.position, length};
      if (frame_.holes == 1 && !box.ends_with_item) look_ahead(hasher, view, item_length);
      return hasher;
    } else {
      return hash_prefix(algorithm, view, box, length);
    }
  }

 private:
  // Lets an algorithm take whatever of the suffix it can without the item.
  UNHASH_HOST_DEVICE void look_ahead([[maybe_unused]] Hasher<A>& hasher,
                                     [[maybe_unused]] const BatchView& view,
                                     [[maybe_unused]] std::uint32_t item_length) const {
    if constexpr (algorithms::LooksAhead<A>) {
      using Word = typename A::Word;
      const std::uint32_t end = hasher.position % sizeof(Word) + item_length;
      const ShiftedWords<Word, PackedWords<Word>> suffix({view.pooled<Word>(frame_.suffix_word)},
                                                         end % sizeof(Word));
      A::look_ahead(hasher.state, suffix, end / sizeof(Word) + 1, hasher.position, hasher.length);
    }
  }

  template <class B>
  UNHASH_HOST_DEVICE Hasher<B> hash_prefix(const B& algorithm, const BatchView& view,
                                           const Box& box, std::uint32_t length) const {
    Hasher<B> hasher = start_hash(algorithm, length);
    if (box.seed_weight != 0) {
      hasher.state[0] = *view.pooled<typename A::Word>(box.first_seed + number_ / box.seed_weight);
    }
    UNHASH_KEEP_LOOP
    for (std::uint32_t i = 0; i <= box.digits; ++i) {
      append_packed(algorithm, hasher, view, head_text(view, box, number_, frame_, i));
    }
    return hasher;
  }

  std::uint32_t number_;
  Frame frame_;
  std::uint32_t before_frame_ = 0;  // In bytes. Bytewise algorithms do not count them.
  // Unused if the algorithm must know a name's length before it starts.
  Hasher<decltype(opening_of(A{}))> prefix_{};
};

template <class A>
using RowHasher = std::conditional_t<TakesBlocks<A>, BlockRowHasher<A>, WordRowHasher<A>>;
template <class A>
using AtHole = std::conditional_t<TakesBlocks<A>, BlockAtHole<A>, Hasher<A>>;

// These two give the words of some names, from the one in which their items start, as
// Hasher::finish_with takes them. An item starts after the `held` bytes of `before`.

// Names that end with their items. It reads a word ahead.
template <class Word, class Value, class Words>
class WordsOfItem {
 public:
  static constexpr bool has_suffix = false;

  UNHASH_HOST_DEVICE WordsOfItem(Word before, std::uint32_t held, const Words& items)
      : items_(items, held), word_((items.get() << 8 * held) | before) {}

  UNHASH_HOST_DEVICE Value next(const auto& use) {
    const Value made = use(word_);
    word_ = items_.next();
    return made;
  }
  UNHASH_HOST_DEVICE Value rest(const auto& use) const { return use(word_); }

 private:
  ShiftedWords<Word, Words> items_;
  Value word_;
};

// Names in which a suffix follows. Past the item a word is the same in every lane, so `use` is
// given a plain integer, and what it does with that alone is done once.
template <class Word, class Value, class Words>
class WordsOfItemAndSuffix {
 public:
  static constexpr bool has_suffix = true;

  UNHASH_HOST_DEVICE WordsOfItemAndSuffix(Word before, std::uint32_t held, const Words& items,
                                          std::uint32_t item_length, PackedWords<Word> suffix)
      : items_(items.before(), held),
        item_words_((held + item_length) / sizeof(Word) + 1),
        suffix_(suffix, (held + item_length) % sizeof(Word)),
        after_item_(suffix.get() << 8 * ((held + item_length) % sizeof(Word))),
        beside_item_(item_words_ == 1 ? before | after_item_ : before) {}

  UNHASH_HOST_DEVICE Value next(const auto& use) {
    if (item_words_ == 0) return Value(use(suffix_.next()));
    const Value word = items_.next() | beside_item_;
    beside_item_ = --item_words_ == 1 ? after_item_ : 0;
    return use(word);
  }
  UNHASH_HOST_DEVICE Value rest(const auto& use) { return next(use); }

  UNHASH_HOST_DEVICE std::uint32_t item_words() const { return item_words_; }
  UNHASH_HOST_DEVICE void skip_in_suffix() { suffix_.next(); }

 private:
  ShiftedWords<Word, Words> items_;
  std::uint32_t item_words_;  // How many words are left until the item has ended.
  ShiftedWords<Word, PackedWords<Word>> suffix_;
  Word after_item_;   // The suffix's part of the last of those.
  Word beside_item_;  // What else is in the next.
};

// Whether a row can take the shorter of an algorithm's two paths through `hash_items`.
template <class A>
UNHASH_HOST_DEVICE bool is_plain(const Box& box, const Hasher<A>& /*at_hole*/) {
  return box.ends_with_item;
}
template <class A>
UNHASH_HOST_DEVICE bool is_plain(const Box& /*box*/, const BlockAtHole<A>& at_hole) {
  return at_hole.is_plain;
}

// The hashes of a row with as many items as `Value` has lanes. `item_words` is a cursor on them.
// The flag may be set if the row `is_plain`.
template <class Value, bool ends_with_item, class A, class Words>
UNHASH_HOST_DEVICE Value hash_items(const A& algorithm, const BatchView& view, const Box& /*box*/,
                                    std::uint32_t /*row*/, const Hasher<A>& at_hole,
                                    const Frame& frame, const Words& item_words,
                                    std::uint32_t item_length) {
  Hasher<A, Value> hasher{{}, Value(at_hole.pending), at_hole.position, at_hole.length};
  UNHASH_UNROLL
  for (int i = 0; i < A::registers; ++i) hasher.state[i] = Value(at_hole.state[i]);

  // With one hole, each word of the name can be made when the algorithm asks for it, which spares
  // it most of its branches.
  if constexpr (!A::bytewise) {
    using Word = typename A::Word;
    const std::uint32_t held = at_hole.position % sizeof(Word);
    if (ends_with_item) {
      return hasher.finish_with(algorithm,
                                WordsOfItem<Word, Value, Words>(at_hole.pending, held, item_words));
    }
    if (frame.holes == 1) {
      return hasher.finish_with(algorithm, WordsOfItemAndSuffix<Word, Value, Words>(
                                               at_hole.pending, held, item_words, item_length,
                                               {view.pooled<Word>(frame.suffix_word)}));
    }
  }

  UNHASH_KEEP_LOOP
  for (std::uint32_t hole = 1; hole <= (ends_with_item ? 1 : frame.holes); ++hole) {
    if constexpr (Linear<A>) {
      if (hole > 1) make_room(algorithm, hasher, item_length);
      hasher.state[0] = A::combine(hasher.state[0], item_words.get());
    } else {
      append_text(algorithm, hasher, item_words, item_length);
    }
    if constexpr (ends_with_item) break;
    append_packed(algorithm, hasher, view, *view.pooled<PackedText>(frame.first_text + hole));
  }
  return hasher.finish(algorithm);
}

template <class Value, bool plain, class A, class Words>
UNHASH_HOST_DEVICE Value hash_items(const A& algorithm, const BatchView& view, const Box& box,
                                    std::uint32_t row, const BlockAtHole<A>& at_hole,
                                    const Frame& frame, const Words& item_words,
                                    std::uint32_t item_length) {
  const RowText<typename A::Word> text{
      view, box, frame, row, at_hole.head_length, static_cast<int>(item_length)};
  return hash_blocks<Value, plain>(algorithm, text, at_hole, item_words);
}

}  // namespace unhash::engine
