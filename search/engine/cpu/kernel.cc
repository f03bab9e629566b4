#include "search/engine/cpu/kernel.h"

#include <cstring>
#include <span>

#include "search/engine/cpu/sink.h"
#include "search/engine/lanes.h"
#include "search/engine/row.h"

namespace unhash::engine {
namespace {

template <class Word>
struct Vector {
  // An alias would lose the attribute.
  typedef Word Type __attribute__((vector_size(32)));  // NOLINT(modernize-use-using)
};

// As many vectors as leave the state in registers.
template <class A>
using Vectors = Lanes<typename Vector<typename A::Word>::Type, A::registers == 1 ? 4 : 2>;

template <class Value, class Word>
struct ItemWords {
  const Word* first;
  std::size_t pitch;

  UNHASH_HOST_DEVICE Value operator()(std::uint32_t w) const {
    const Word* words = first + w * pitch;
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
template <class A>
struct Opening {
  using Word = typename A::Word;

  A algorithm;
  const BatchView& view;
  Hasher<A> at_hole;
  Frame frame;
  Slice slice;
  bool ends_with_item;

  // Writes whole `Value`s of keys, so it may write more than `count`.
  template <class Value, bool plain>
  UNHASH_HOST_DEVICE void hash(std::uint32_t first, std::uint32_t count, Word* keys) const {
    const Opening here = *this;  // The keys could otherwise alias it.
    const Word* items = static_cast<const Word*>(view.words) + slice.first_word + first;
    for (std::size_t i = 0; i < count; i += sizeof(Value) / sizeof(Word)) {
      const ItemWords<Value, Word> words{items + i, here.slice.pitch};
      store_keys(hash_items<Value, plain>(here.algorithm, view, here.at_hole, here.frame, words,
                                          here.slice.length),
                 keys + i);
    }
  }

  UNHASH_VECTOR_CODE void hash_in_lanes(std::uint32_t first, std::uint32_t count,
                                        Word* keys) const {
    ends_with_item ? hash<Vectors<A>, true>(first, count, keys)
                   : hash<Vectors<A>, false>(first, count, keys);
  }

  void pour_into(Sink<Word>& sink, std::uint64_t ordinal, bool vectors) const {
    constexpr std::uint32_t lanes = sizeof(Vectors<A>) / sizeof(Word);
    for (std::uint32_t done = 0; done < slice.count;) {
      if (sink.room() < lanes) sink.flush();
      const std::uint32_t count = std::min(slice.count - done, sink.room() / lanes * lanes);
      Word* keys = sink.reserve(ordinal + done, count);
      // A few items left over are quicker one by one.
      const std::uint32_t few = count % lanes <= 3 ? count % lanes : 0;
      const std::uint32_t many = vectors ? count - few : 0;
      if (many != 0) hash_in_lanes(done, many, keys);
      if (many != count) hash<Word, false>(done + many, count - many, keys + many);
      done += count;
    }
  }
};

template <class A>
void run_task(const A& algorithm, const BatchView& view, const Task& task,
              Sink<typename A::Word>& sink) {
  static const bool vectors = has_vectors();
  const Box& box = *task.box;
  for (std::uint32_t number = task.first_row; number < task.end_row; ++number) {
    const Row<A> row(algorithm, view, box, number);
    for (const Slice& whole : std::span(view.slices + box.first_slice, box.slices)) {
      const Slice slice = task.share_of(whole);
      if (slice.count == 0) continue;
      const Opening<A> opening{algorithm,   view,  row.at_hole(algorithm, view, box, slice.length),
                               row.frame(), slice, box.ends_with_item};
      opening.pour_into(sink, task.ordinal(number, slice.first_item), vectors);
    }
  }
}

}  // namespace

void run_on_thread(const algorithms::Any& algorithm, const BatchView& view, const TableView& table,
                   std::atomic<std::uint64_t>& next, std::uint64_t end,
                   std::vector<Match>* matches) {
  const auto run = [&]<class A>(const A& chosen) {
    Sink<typename A::Word> sink(table, matches);
    for (std::uint64_t task = 0; (task = next++) < end;)
      run_task(chosen, view, view.task(task), sink);
    sink.flush();
  };
  std::visit(run, algorithm);
}

}  // namespace unhash::engine
