#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "search/engine/chunk.h"
#include "search/engine/processor.h"

namespace unhash::engine {

// Items of one length, and the place of each in its list.
struct ItemsOfLength {
  Slice slice;
  const std::uint32_t* places;
};

// All that decides how a fragment is encoded.
struct PoolFormat {
  Spelling spelling;
  HashFunction function;
  algorithms::Any algorithm;  // Its constants follow from the function.

  bool operator==(const PoolFormat& other) const {
    return spelling == other.spelling && function == other.function &&
           algorithm.index() == other.algorithm.index();
  }
};

// The fragments of requests in a processor's memory. Lists are cut into chunks, and each is put
// in a form once, when first asked for. Words, texts and frames are all numbered from `data()`.
class FragmentPool {
 public:
  FragmentPool(PoolFormat format, Processor& processor, const Workers& workers);

  const PoolFormat& format() const { return format_; }
  std::size_t bytes() const { return bytes_; }
  // Starts on another request. What the pool holds of the lists that still exist is used again.
  void begin(const Space& space);

  const algorithms::Any& algorithm(Direction direction) const {
    return direction == Direction::forwards ? format_.algorithm : backwards_;
  }
  // What every name starts with.
  ListSpan prefix(Direction direction) const {
    return {prefixes_.get(), direction == Direction::forwards, 1};
  }

  bool adds_suffix() const { return !format_.function.suffix.empty(); }

  // One list of the members of a product of whole columns, as they read in `direction`.
  ListSpan flatten(std::span<const Axis> axes, Direction direction);

  // These return the number of the first word, text or frame.
  std::uint32_t add_words(std::span<const std::uint64_t> words);
  std::uint32_t first_of(ListSpan run, FragmentRole form, Direction direction);
  // Groups the fragments of a run by length. Their places count from zero.
  std::vector<ItemsOfLength> items_of(ListSpan run, Direction direction);

  // The pointer is valid until anything more is added to the pool.
  const void* data() const { return store_->data(); }

 private:
  // A list, encoded for one role and one direction.
  struct EncodedList {
    std::uint32_t first = 0;  // Its texts or frames have their room from the start.
    // Of a chunk in the store, only the slices and places are left here.
    std::vector<std::optional<Chunk>> chunks;
  };

  struct KeptList {
    std::weak_ptr<const Fragments> owner;  // A flattened list has none, and lasts for one request.
    std::map<std::pair<FragmentRole, Direction>, EncodedList> forms;
  };

  const EncodedList& keep(ListSpan run, FragmentRole form, Direction direction);
  Chunk store(Chunk chunk, FragmentRole form, std::uint32_t first);
  std::uint32_t allot(std::size_t count, std::size_t size);
  std::uint32_t append_words(std::span<const char> words, std::size_t word_bytes);
  template <class T>
  void write(std::uint32_t first, const std::vector<T>& values);

  PoolFormat format_;
  algorithms::Any backwards_;
  std::size_t word_bytes_;
  std::uint32_t tile_items_;
  std::unique_ptr<Store> store_;
  std::size_t bytes_ = 0;
  const Workers& workers_;
  std::shared_ptr<const Fragments> prefixes_;
  std::map<std::pair<std::vector<ListSpan>, Direction>, Fragments> flattened_;
  std::map<const Fragments*, KeptList> kept_;
};

}  // namespace unhash::engine
