#include "search/engine/pool.h"

#include <algorithm>
#include <cstring>
#include <mutex>
#include <ranges>
#include <string>
#include <utility>

#include "base/error.h"

namespace unhash::engine {
namespace {

// Enough that a chunk's items of one length fill many lanes, and few enough that each thread can
// hold one. Other chunks are smaller, so that a short list has one for every thread.
std::uint32_t chunk_size_of(FragmentRole role) {
  return role == FragmentRole::item ? 1 << 15 : 1 << 12;
}

auto chunks_holding(ListSpan run, FragmentRole role) {
  return std::views::iota(run.first / chunk_size_of(role),
                          (run.first + run.count - 1) / chunk_size_of(role) + 1);
}

algorithms::Any reverse_of(const algorithms::Any& algorithm) {
  const auto reverse = []<class A>(const A& forwards) -> algorithms::Any {
    if constexpr (algorithms::Reversible<A>) {
      return forwards.reversed();
    } else {
      return forwards;  // Never run.
    }
  };
  return std::visit(reverse, algorithm);
}

std::shared_ptr<const Fragments> prefixes_of(const Spelling& spelling) {
  Fragments prefixes;
  prefixes.add("");
  prefixes.add(spelling.prefix);
  return column_of(std::move(prefixes)).list;
}

void for_each_column(const Part& part, const auto& work) {
  if (const auto* fill = std::get_if<Fill>(&part)) {
    work(fill->frames);
    work(fill->words);
    return;
  }
  for (const auto* side : {&std::get<Cross>(part).heads, &std::get<Cross>(part).tails}) {
    for (const Product& product : *side) std::ranges::for_each(product, work);
  }
}

}  // namespace

FragmentPool::FragmentPool(PoolFormat format, Processor& processor, const Workers& workers)
    : format_(std::move(format)),
      backwards_(reverse_of(format_.algorithm)),
      word_bytes_(word_bytes_of(format_.algorithm)),
      tile_items_(processor.profile().tile_items),
      store_(processor.make_store()),
      workers_(workers),
      prefixes_(prefixes_of(format_.spelling)) {
  kept_[prefixes_.get()].owner = prefixes_;
}

// A list is known by its address, which a new list may take once the old one has gone.
void FragmentPool::begin(const Space& space) {
  flattened_.clear();
  std::erase_if(kept_, [](const auto& kept) { return kept.second.owner.expired(); });
  for (const Part& part : space.parts()) {
    for_each_column(part,
                    [&](const Column& column) { kept_[column.list.get()].owner = column.list; });
  }
}

ListSpan FragmentPool::flatten(std::span<const Axis> axes, Direction direction) {
  if (axes.empty()) return prefix(Direction::backwards);
  if (axes.size() == 1) return axes[0].run;
  std::vector<ListSpan> runs;
  for (const Axis& axis : axes) runs.push_back(axis.run);
  const auto [entry, is_new] = flattened_.try_emplace({runs, direction});
  Fragments& members = entry->second;
  if (is_new) {
    kept_[&members] = {};
    members.add("");
    std::string text;
    for (const ListSpan& run : runs) {
      const Fragments before = std::exchange(members, {});
      for (std::uint32_t i = 0; i < before.size(); ++i) {
        for (std::uint32_t j = run.first; j < run.first + run.count; ++j) {
          text = before[i];
          members.add(
              text.insert(direction == Direction::forwards ? text.size() : 0, (*run.list)[j]));
        }
      }
    }
  }
  return {&members, 0, members.size()};
}

std::uint32_t FragmentPool::add_words(std::span<const std::uint64_t> words) {
  std::vector<char> bytes(words.size() * word_bytes_);
  for (std::size_t i = 0; i < words.size(); ++i)
    std::memcpy(&bytes[i * word_bytes_], &words[i], word_bytes_);
  return append_words(bytes, word_bytes_);
}

std::uint32_t FragmentPool::first_of(ListSpan run, FragmentRole form, Direction direction) {
  return keep(run, form, direction).first + run.first;
}

// The items of each length are in the order of their list, so those of a run are together.
std::vector<ItemsOfLength> FragmentPool::items_of(ListSpan run, Direction direction) {
  const EncodedList& kept = keep(run, FragmentRole::item, direction);
  std::vector<ItemsOfLength> items;
  std::uint32_t earlier = 0;
  for (const std::uint32_t number : chunks_holding(run, FragmentRole::item)) {
    const Chunk& chunk = *kept.chunks[number];
    for (const Slice& whole : chunk.slices) {
      const std::uint32_t* places = &chunk.places[whole.first_item];
      const auto count_below = [&](std::uint32_t place) {
        return static_cast<std::uint32_t>(std::lower_bound(places, places + whole.count, place) -
                                          places);
      };
      const std::uint32_t skipped = count_below(run.first);
      Slice slice = whole.between(skipped, count_below(run.first + run.count));
      slice.first_item = std::exchange(earlier, earlier + slice.count);
      if (slice.count != 0) items.push_back({slice, places + skipped});
    }
  }
  return items;
}

const FragmentPool::EncodedList& FragmentPool::keep(ListSpan run, FragmentRole form,
                                                    Direction direction) {
  const std::uint32_t size = run.list->size();
  const std::uint32_t chunk_size = chunk_size_of(form);
  EncodedList& kept = kept_[run.list].forms[{form, direction}];
  if (kept.chunks.empty()) {
    if (form != FragmentRole::item)
      kept.first = allot(size, form == FragmentRole::text ? sizeof(PackedText) : sizeof(Frame));
    kept.chunks.resize((size - 1) / chunk_size + 1);
  }
  std::vector<std::uint32_t> missing;
  for (const std::uint32_t number : chunks_holding(run, form)) {
    if (!kept.chunks[number]) missing.push_back(number);
  }
  if (missing.empty()) return kept;
  std::mutex storing;
  workers_.for_each(missing.size(), [&](std::size_t i) {
    const std::uint32_t first = missing[i] * chunk_size;
    Chunk chunk = make_chunk({run.list, first, std::min(size - first, chunk_size)}, form, direction,
                             format_.spelling, format_.function, algorithm(direction), tile_items_);
    const std::lock_guard lock(storing);
    kept.chunks[missing[i]] = store(std::move(chunk), form, kept.first + first);
  });
  return kept;
}

// `first` is the number of the chunk's first text, or of its first frame if its fragments are
// frames.
Chunk FragmentPool::store(Chunk chunk, FragmentRole form, std::uint32_t first) {
  const std::uint32_t first_word = append_words(chunk.words, chunk.word_bytes);
  const std::uint32_t first_text =
      form == FragmentRole::text ? first : allot(chunk.texts.size(), sizeof(PackedText));
  for (Slice& slice : chunk.slices) slice.first_word += first_word;
  for (PackedText& text : chunk.texts) text.first_word += first_word;
  for (Frame& frame : chunk.frames) {
    frame.first_text += first_text;
    frame.suffix_word += first_word;
  }
  write(first_text, chunk.texts);
  write(first, chunk.frames);
  return {.slices = std::move(chunk.slices), .places = std::move(chunk.places)};
}

// Makes room for so many things of one size. Returns the number of the first.
std::uint32_t FragmentPool::allot(std::size_t count, std::size_t size) {
  const std::size_t first = (bytes_ + size - 1) / size;
  if (first + count > ~0U) throw InputError("the lists of one search hold more than 16 GiB");
  bytes_ = (first + count) * size;
  store_->reserve(bytes_);
  return static_cast<std::uint32_t>(first);
}

std::uint32_t FragmentPool::append_words(std::span<const char> words, std::size_t word_bytes) {
  allot(0, gpu_tile_items * word_bytes);  // This aligns them.
  const std::uint32_t first = allot(words.size() / word_bytes, word_bytes);
  if (!words.empty()) store_->write(first * word_bytes, std::as_bytes(words));
  return first;
}

template <class T>
void FragmentPool::write(std::uint32_t first, const std::vector<T>& values) {
  if (!values.empty()) store_->write(first * sizeof(T), std::as_bytes(std::span(values)));
}

}  // namespace unhash::engine
