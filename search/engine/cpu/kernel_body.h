#pragma once

#include <cstring>

#include "search/engine/cpu/kernel.h"
#include "search/engine/cpu/key_buffer.h"
#include "search/engine/lanes.h"
#include "search/engine/row.h"

// The CPU's kernel, which is compiled once for each size of vector, and once without any.
namespace unhash::engine::cpu {

template <class Word, int bytes>
struct Vector {
  // An alias would lose the attribute.
  typedef Word Type __attribute__((vector_size(bytes)));  // NOLINT(modernize-use-using)
};

// As many vectors as leave the state in registers, but no more lanes than a short slice can fill.
template <class A>
constexpr int vectors_at_once(int bytes) {
  if (ReadsText<A>) return 1;
  return A::registers == 1 && bytes == 32 ? 4 : 2;
}

template <class A, int bytes>
using Vectors = Lanes<typename Vector<typename A::Word, bytes>::Type, vectors_at_once<A>(bytes)>;

// One word of some neighbouring items, each widened to a `Word`.
template <class Value, class Word, class Stored>
UNHASH_HOST_DEVICE Value load_items(const Stored* words) {
  if constexpr (HasLanes<Value>) {
    using Pack = std::remove_extent_t<decltype(Value::packs)>;
    Value value;
    UNHASH_UNROLL
    for (Pack& pack : value.packs) {
      typename Vector<Stored, sizeof(Pack) / sizeof(Word) * sizeof(Stored)>::Type stored;
      std::memcpy(&stored, words, sizeof stored);
      pack = __builtin_convertvector(stored, Pack);
      words += sizeof(Pack) / sizeof(Word);
    }
    return value;
  } else {
    return *words;
  }
}

template <class Value, class A>
struct ItemCursor {
  using Word = typename A::Word;
  static constexpr std::size_t parts = parts_of_word<Word, StoredWord<A>>;

  const StoredWord<A>* first;
  std::ptrdiff_t pitch;
  std::size_t passed = 0;

  UNHASH_HOST_DEVICE ItemCursor before() const { return {first - parts * pitch, pitch, passed}; }
  UNHASH_HOST_DEVICE void skip() { passed += parts * pitch; }
  UNHASH_HOST_DEVICE Value get() const { return at(0, 0, 0); }
  UNHASH_HOST_DEVICE Value at(int index, int step, std::uint32_t /*count*/) const {
    const StoredWord<A>* words = first + (index + step) * std::ptrdiff_t{parts} * pitch + passed;
    if constexpr (parts == 2) {
      return load_items<Value, Word>(words) | load_items<Value, Word>(words + pitch) << 32;
    } else {
      return load_items<Value, Word>(words);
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
template <class A, int vector_bytes>
struct RowAtSlice {
  using Word = typename A::Word;
  using InLanes = Vectors<A, std::max(vector_bytes, 32)>;

  A algorithm;
  const BatchView& view;
  const Box& box;
  std::uint32_t row;
  AtHole<A> at_hole;
  Frame frame;
  Slice slice;

  // Writes whole `Value`s of keys, so it may write more than `count`.
  template <class Value, bool plain>
  [[gnu::noinline, gnu::flatten]] void hash(const StoredWord<A>* items, std::uint32_t count,
                                            Word* __restrict keys) const {
    for (std::size_t i = 0; i < count; i += HasLanes<Value> ? lanes : 1) {
      const ItemCursor<Value, A> words{items + i, slice.tile_items};
      store_keys(
          hash_items<Value, plain>(algorithm, view, box, row, at_hole, frame, words, slice.length),
          keys + i);
    }
  }

  // Returns how many it hashed. The few items left over are quicker one by one.
  std::uint32_t hash_in_lanes(const StoredWord<A>* items, std::uint32_t count, Word* keys) const {
    if constexpr (vector_bytes != 0 && !BranchesOnBytes<A>) {
      const std::uint32_t many = count % lanes <= 2 ? count / lanes * lanes : count;
      if (many == 0) return 0;
      is_plain(box, at_hole) ? hash<InLanes, true>(items, many, keys)
                             : hash<InLanes, false>(items, many, keys);
      return many;
    } else {
      return 0;
    }
  }

  void hash_into(KeyBuffer<Word>& keys_out, std::uint64_t ordinal) const {
    const auto* tile = view.pooled<StoredWord<A>>(slice.first_word);
    for (std::uint32_t done = 0, place = slice.skipped; done < slice.count;) {
      for (; place >= slice.tile_items; place -= slice.tile_items) tile += slice.tile_words;
      if (keys_out.room() < lanes) keys_out.flush();
      const std::uint32_t count =
          std::min({slice.count - done, slice.tile_items - place, keys_out.room() / lanes * lanes});
      Word* keys = keys_out.reserve(ordinal + done, count);
      const std::uint32_t many = hash_in_lanes(tile + place, count, keys);
      if (many != count) hash<Word, false>(tile + place + many, count - many, keys + many);
      done += count;
      place += count;
    }
  }

  static constexpr std::uint32_t lanes = sizeof(InLanes) / sizeof(Word);
};

// It is flattened, as is `hash`, since of a function that stayed apart in each build of this file
// the linker would keep any one copy, whatever instructions that has.
template <int vector_bytes, class A>
[[gnu::flatten]] void run_portion(const A& algorithm, const BatchView& view, const Portion& portion,
                                  KeyBuffer<typename A::Word>& keys_out) {
  const Box& box = *portion.box;
  alignas(16) std::array<typename A::Word, layout_bytes / sizeof(typename A::Word)> layout;
  for (std::uint32_t number = portion.first_row; number < portion.end_row; ++number) {
    const RowHasher<A> row(algorithm, view, box, number);
    portion.for_each_slice([&](const Slice& slice) {
      const RowAtSlice<A, vector_bytes> ready{
          algorithm,
          view,
          box,
          number,
          row.at_hole(algorithm, view, box, slice.length, layout.data()),
          row.frame(),
          slice};
      ready.hash_into(keys_out, portion.ordinal(number, slice.first_item));
    });
  }
}

// MPQ's hash looks up a table for each lane, which is slower in wider vectors.
template <class A>
constexpr bool gains_from_width = !BranchesOnBytes<A> && !std::is_same_v<A, algorithms::Mpq>;

template <int vector_bytes>
void run_portions(const KernelWork& work) {
  const auto run = [&]<class A>([[maybe_unused]] const A& algorithm) {
    if constexpr (vector_bytes == 64 && !gains_from_width<A>) {
      run_with_256_bit_vectors(work);
    } else {
      KeyBuffer<typename A::Word> keys_out(work.table, work.matches);
      for (std::uint64_t portion = 0; (portion = work.next_portion++) < work.end_portion;) {
        run_portion<vector_bytes>(algorithm, work.view, work.view.portion(portion), keys_out);
      }
      keys_out.flush();
    }
  };
  std::visit(run, work.algorithm);
}

}  // namespace unhash::engine::cpu
