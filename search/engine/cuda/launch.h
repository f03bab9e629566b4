#pragma once

#include <cstddef>
#include <cstdint>

#include "search/engine/box.h"
#include "search/engine/table.h"

// What the host and the kernels share. On Windows two compilers lay these out, so nothing in them
// or in an algorithm may be a `long`, a `wchar_t` or a bit-field.
namespace unhash::engine {

// They start as zeros.
struct Counters {
  unsigned long long portions;
  unsigned long long matches;  // Those past the buffer's capacity are counted, but not kept.
};

// What each block keeps of the filter in its shared memory.
enum class SharedFilter : std::uint8_t {
  none,
  whole,
  summary,  // A bit for each word, set unless the word is zero. It saves most reads of the rest.
};

struct Launch {
  bool probes;  // Or else it inserts.
  SharedFilter shared;
  BatchView view;
  TableView table;
  std::uint64_t first_portion;
  std::uint64_t portions;
  Counters* counters;
  TableMatch* matches;
  std::uint64_t capacity;
  std::byte* layouts = nullptr;  // `layout_bytes` for each thread, if the algorithm takes blocks.

  UNHASH_HOST_DEVICE std::uint32_t shared_words() const {
    if (shared == SharedFilter::none) return 0;
    return shared == SharedFilter::whole ? table.filter_words : (table.filter_words + 31) / 32;
  }
};

constexpr std::uint32_t warp_size = 32;
// The threads of a block: at most, and where each needs a layout.
constexpr std::uint32_t most_threads = 1024;
constexpr std::uint32_t layout_threads = 512;
// The shared memory that a block needs for each thread, besides the filter.
constexpr std::uint32_t queue_bytes = 32;

}  // namespace unhash::engine
