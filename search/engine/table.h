#pragma once

#include <cstddef>
#include <cstdint>

#include "base/portable.h"

// The set of keys that hashes are looked up in. A filter turns nearly all away at the cost of one
// word read; the rest walk a chain. Chains, unlike open addressing, do not mind that a weak hash
// repeats one key many times.
namespace unhash::engine {

// A key, mixed. Equal keys have equal mixed keys, and the host sorts out the rare converse.
struct MixedKey {
  std::uint32_t place;
  std::uint32_t tag;
};

// An entry. Its number in the table is the ordinal of the name that it came from.
struct alignas(8) Link {
  std::uint32_t tag;
  std::uint32_t next;  // An entry's number plus one, or zero. Buckets hold the same.
};

struct TableMatch {
  std::uint64_t ordinal;  // Of the name that was looked up.
  std::uint64_t entry;    // Wider than it need be, so that the GPU returns no padding.
};

struct TableShape {
  std::uint64_t key_mask = 0;
  std::uint32_t entries = 0;
  std::uint32_t buckets = 0;
  std::uint32_t filter_words = 0;

  static constexpr std::size_t most_bytes_per_entry = 14;

  // The filter and the buckets come first, and must start as zeros.
  std::size_t cleared_pairs() const { return (std::size_t{filter_words} + buckets + 1) / 2; }
  std::size_t cleared_bytes() const { return cleared_pairs() * sizeof(Link); }
  std::size_t bytes() const { return cleared_bytes() + entries * sizeof(Link); }

  template <class Word>
  UNHASH_HOST_DEVICE MixedKey mixed(Word key) const {
    return mixed_whole(key & static_cast<Word>(key_mask));
  }
  UNHASH_HOST_DEVICE static MixedKey mixed_whole(std::uint32_t key) {
    return {key * 0x9E3779B1U, key * 0x85EBCA77U};
  }
  UNHASH_HOST_DEVICE static MixedKey mixed_whole(std::uint64_t key) {
    const auto high = static_cast<std::uint32_t>(key >> 32);
    const auto low = static_cast<std::uint32_t>(key);
    const std::uint32_t tag = low * 0x85EBCA77U + high;
    return {tag * 0x9E3779B1U + low, tag};
  }

  UNHASH_HOST_DEVICE std::uint32_t word_of(MixedKey mixed) const {
    return scale(mixed, filter_words);
  }
  UNHASH_HOST_DEVICE std::uint32_t bucket_of(MixedKey mixed) const { return scale(mixed, buckets); }
  // A key sets a few bits in one word of the filter (a blocked Bloom filter). A table never leaves
  // its processor, so each kind picks the bits in its own cheapest way.
  UNHASH_HOST_DEVICE static std::uint32_t bits_of(MixedKey mixed) {
#ifdef __CUDA_ARCH__
    return __byte_perm(0x08040201, 0x80402010, mixed.tag);  // One bit in each byte.
#else
    return 1U << mixed.tag % 32 | 1U << (mixed.tag >> 22) % 32 | 1U << (mixed.tag >> 27);
#endif
  }

  UNHASH_HOST_DEVICE static std::uint32_t scale(MixedKey mixed, std::uint32_t count) {
#ifdef __CUDA_ARCH__
    return __umulhi(mixed.place, count);
#else
    return static_cast<std::uint32_t>(std::uint64_t{mixed.place} * count >> 32);
#endif
  }
};

struct TableView : TableShape {
  std::uint32_t* filter = nullptr;
  std::uint32_t* heads = nullptr;  // One for each bucket.
  Link* links = nullptr;

  TableView(const TableShape& shape, void* memory)
      : TableShape(shape),
        filter(static_cast<std::uint32_t*>(memory)),
        heads(filter + filter_words),
        links(static_cast<Link*>(memory) + cleared_pairs()) {}
};

}  // namespace unhash::engine
