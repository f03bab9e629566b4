#pragma once

#include "hash/algorithms/hasher.h"
#include "search/engine/box.h"

// How the names of a box are hashed, on either kind of processor.
namespace unhash::engine {

using algorithms::Hasher;
using algorithms::Linear;

// `word_at(w)` gives the text's words.
template <class A, class Value, class Words>
UNHASH_HOST_DEVICE void append_text(const A& algorithm, Hasher<A, Value>& hasher,
                                    const Words& word_at, std::uint32_t length) {
  constexpr std::uint32_t size = sizeof(typename A::Word);
  UNHASH_KEEP_LOOP
  for (std::uint32_t done = 0, w = 0; done < length; done += size, ++w) {
    hasher.append(algorithm, word_at(w), std::min(length - done, std::uint32_t{size}));
  }
}

template <class Word>
struct PieceWords {
  const Word* words;
  UNHASH_HOST_DEVICE Word operator()(std::uint32_t w) const { return words[w]; }
};

template <class A, class Value>
UNHASH_HOST_DEVICE void append_piece(const A& algorithm, Hasher<A, Value>& hasher,
                                     const BatchView& view, Piece piece) {
  using Word = typename A::Word;
  const PieceWords<Word> words{static_cast<const Word*>(view.words) + piece.first_word};
  append_text(algorithm, hasher, words, piece.length);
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

template <class A>
class Row {
 public:
  UNHASH_HOST_DEVICE Row(const A& algorithm, const BatchView& view, const Box& box,
                         std::uint32_t number)
      : number_(number), frame_(view.frames[box.first_frame + number % box.frames]) {
    if constexpr (A::bytewise) {
      lead_ = hash_lead(algorithm, view, box, 0);
    } else {
      for (std::uint32_t i = 0; i < box.digits; ++i) frame_.length += piece(view, box, i).length;
    }
  }

  UNHASH_HOST_DEVICE const Frame& frame() const { return frame_; }

  // The hash as far as the first hole, for items of this length.
  UNHASH_HOST_DEVICE Hasher<A> at_hole(const A& algorithm, const BatchView& view, const Box& box,
                                       std::uint32_t item_length) const {
    if constexpr (A::bytewise) {
      Hasher<A> hasher = lead_;
      if (frame_.holes != 0) make_room(algorithm, hasher, item_length);
      return hasher;
    } else {
      return hash_lead(algorithm, view, box, frame_.length + frame_.holes * item_length);
    }
  }

 private:
  // The last is the frame's first.
  UNHASH_HOST_DEVICE Piece piece(const BatchView& view, const Box& box, std::uint32_t i) const {
    if (i == box.digits) return view.pieces[frame_.first_piece];
    const Digit digit = view.digits[box.first_digit + i];
    const std::uint32_t place = digit.count == 1 ? 0 : number_ / digit.weight % digit.count;
    return view.pieces[digit.first_piece + place];
  }

  UNHASH_HOST_DEVICE Hasher<A> hash_lead(const A& algorithm, const BatchView& view, const Box& box,
                                         std::uint32_t length) const {
    Hasher<A> hasher = start_hash(algorithm, length);
    if (box.seed_weight != 0) {
      const auto* words = static_cast<const typename A::Word*>(view.words);
      hasher.state[0] = words[box.first_seed + number_ / box.seed_weight];
    }
    UNHASH_KEEP_LOOP
    for (std::uint32_t i = 0; i <= box.digits; ++i) {
      append_piece(algorithm, hasher, view, piece(view, box, i));
    }
    return hasher;
  }

  std::uint32_t number_;
  Frame frame_;
  Hasher<A> lead_{};  // The other algorithms must know a name's length before they start.
};

// The hashes of a row with as many items as `Value` has lanes. `item_words(w)` gives their words.
// The frame is not read if the box `ends_with_item`.
template <class Value, bool ends_with_item, class A, class Words>
UNHASH_HOST_DEVICE Value hash_items(const A& algorithm, const BatchView& view,
                                    const Hasher<A>& at_hole, const Frame& frame,
                                    const Words& item_words, std::uint32_t item_length) {
  Hasher<A, Value> hasher{{}, Value(at_hole.pending), at_hole.position, at_hole.length};
  UNHASH_UNROLL
  for (int i = 0; i < A::registers; ++i) hasher.state[i] = Value(at_hole.state[i]);

  UNHASH_KEEP_LOOP
  for (std::uint32_t hole = 1; hole <= (ends_with_item ? 1 : frame.holes); ++hole) {
    if constexpr (Linear<A>) {
      if (hole > 1) make_room(algorithm, hasher, item_length);
      hasher.state[0] = A::combine(hasher.state[0], item_words(0));
    } else {
      append_text(algorithm, hasher, item_words, item_length);
    }
    if constexpr (ends_with_item) break;
    append_piece(algorithm, hasher, view, view.pieces[frame.first_piece + hole]);
  }
  return hasher.finish(algorithm);
}

}  // namespace unhash::engine
