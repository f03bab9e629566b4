#pragma once

#include <cstring>

#include "search/engine/cpu/kernel.h"
#include "search/engine/cpu/key_buffer.h"
#include "search/engine/lanes.h"
#include "search/engine/row.h"

// The CPU's kernel, which is compiled once for vector instructions and once without.
namespace unhash::engine::cpu {

template <class Word>
struct Vector {
  // An alias would lose the attribute.
  typedef Word Type __attribute__((vector_size(32)));  // NOLINT(modernize-use-using)
};

// As many vectors as leave the state in registers.
template <class A>
using Vectors = Lanes<typename Vector<typename A::Word>::Type, A::registers == 1 ? 4 : 2>;

template <class Value, class Word>
struct ItemCursor {
  const Word* first;
  std::size_t pitch;
  std::size_t passed = 0;

  UNHASH_HOST_DEVICE void skip() { passed += pitch; }
  UNHASH_HOST_DEVICE Value get() const { return at(0, 0); }
  UNHASH_HOST_DEVICE Value at(std::uint32_t index, std::uint32_t count) const {
    const Word* words = first + passed + std::min(index, count) * pitch;
    if constexpr (HasLanes<Value>) {
      Value value;
      UNHASH_UNROLL
      for (auto& pack : value.packs) {
        std::memcpy(&pack, words, sizeof pack);
        words += sizeof pack / sizeof(Word);
      }
      return value;
    } else {
      return *words;
    }
  }
};

template <class Value, class Word>
UNHASH_HOST_DEVICE void store_keys(const Value& value, Word* keys) {
  if constexpr (HasLanes<Value>) {
    UNHASH_UNROLL
    for (const auto& pack : value.packs) {
      std::memcpy(keys, &pack, sizeof pack);
      keys += sizeof pack / sizeof(Word);
    }
  } else {
    *keys = value;
  }
}

// One row, ready for the items of one slice.
template <class A, bool vectors>
struct RowAtSlice {
  using Word = typename A::Word;

  A algorithm;
  const BatchView& view;
  const Box& box;
  std::uint32_t row;
  AtHole<A> at_hole;
  Frame frame;
  Slice slice;

  // Writes whole `Value`s of keys, so it may write more than `count`.
  template <class Value, bool ends_with_item>
  [[gnu::noinline]] void hash(std::uint32_t first, std::uint32_t count,
                              Word* __restrict keys) const {
    const Word* items = view.pooled<Word>(slice.first_word + first);
    for (std::size_t i = 0; i < count; i += HasLanes<Value> ? lanes : 1) {
      const ItemCursor<Value, Word> words{items + i, slice.pitch};
      store_keys(hash_items<Value, ends_with_item>(algorithm, view, box, row, at_hole, frame, words,
                                                   slice.length),
                 keys + i);
    }
  }

  // Returns how many it hashed. The few items left over are quicker one by one.
  std::uint32_t hash_in_lanes(std::uint32_t first, std::uint32_t count, Word* keys) const {
    if constexpr (vectors && !ReadsText<A>) {
      const std::uint32_t many = count % lanes <= 2 ? count / lanes * lanes : count;
      if (many != 0 && box.ends_with_item) hash<Vectors<A>, !TakesBlocks<A>>(first, many, keys);
      if (many != 0 && !box.ends_with_item) hash<Vectors<A>, false>(first, many, keys);
      return many;
    } else {
      return 0;
    }
  }

  void hash_into(KeyBuffer<Word>& keys_out, std::uint64_t ordinal) const {
    for (std::uint32_t done = 0; done < slice.count;) {
      if (keys_out.room() < lanes) keys_out.flush();
      const std::uint32_t count = std::min(slice.count - done, keys_out.room() / lanes * lanes);
      Word* keys = keys_out.reserve(ordinal + done, count);
      const std::uint32_t many = hash_in_lanes(done, count, keys);
      if (many != count) hash<Word, false>(done + many, count - many, keys + many);
      done += count;
    }
  }

  static constexpr std::uint32_t lanes = sizeof(Vectors<A>) / sizeof(Word);
};

template <bool vectors, class A>
void run_portion(const A& algorithm, const BatchView& view, const Portion& portion,
                 KeyBuffer<typename A::Word>& keys_out) {
  const Box& box = *portion.box;
  for (std::uint32_t number = portion.first_row; number < portion.end_row; ++number) {
    const RowHasher<A> row(algorithm, view, box, number);
    portion.for_each_slice([&](const Slice& slice) {
      const RowAtSlice<A, vectors> ready{
          algorithm,   view, box, number, row.at_hole(algorithm, view, box, slice.length),
          row.frame(), slice};
      ready.hash_into(keys_out, portion.ordinal(number, slice.first_item));
    });
  }
}

template <bool vectors>
void run_portions(const KernelWork& work) {
  const auto run = [&]<class A>(const A& algorithm) {
    KeyBuffer<typename A::Word> keys_out(work.table, work.matches);
    for (std::uint64_t portion = 0; (portion = work.next_portion++) < work.end_portion;) {
      run_portion<vectors>(algorithm, work.view, work.view.portion(portion), keys_out);
    }
    keys_out.flush();
  };
  std::visit(run, work.algorithm);
}

}  // namespace unhash::engine::cpu
