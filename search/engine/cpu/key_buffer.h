#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "search/engine/table.h"

namespace unhash::engine {

// Marks a function for processors that `has_vectors`.
#if defined(__x86_64__)
#define UNHASH_VECTOR_CODE [[gnu::target("avx2,bmi,bmi2")]]
inline bool has_vectors() {
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
}
inline bool has_wide_vectors() {
  return has_vectors() && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
         __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw");
}
#else
#define UNHASH_VECTOR_CODE
inline bool has_vectors() {
  return true;
}
inline bool has_wide_vectors() {
  return false;
}
#endif

// Gathers one thread's keys and takes them to a table many at a time, so that mixing them is vector
// work and their cache misses overlap.
template <class Word>
class KeyBuffer {
 public:
  static constexpr std::uint32_t capacity = 1024;
  static constexpr std::uint32_t spill = 32;  // Keys that may be written past those reserved.

  // It probes if given `matches`, and otherwise inserts.
  KeyBuffer(const TableView& table, std::vector<TableMatch>* matches)
      : table_(table), matches_(matches) {}

  std::uint32_t room() const { return capacity - count_; }

  // Where to write the keys of `count` names, from `ordinal` on. They must fit the room.
  Word* reserve(std::uint64_t ordinal, std::uint32_t count) {
    if (count_ == 0 || ordinal - count_ != runs_[run_count_ - 1].offset) {
      runs_[run_count_++] = {ordinal - count_, count_};
    }
    count_ += count;
    return keys_.data() + (count_ - count);
  }

  void flush();

 private:
  // Keys from `first` on belong to the ordinals at their places plus `offset`.
  struct KeyRun {
    std::uint64_t offset;
    std::uint32_t first;
  };

  void mix();
  UNHASH_VECTOR_CODE void mix_with_vectors();
  void insert();
  std::uint32_t screen();
  void probe();
  std::uint64_t ordinal_at(std::uint32_t place) const;

  static constexpr std::uint32_t lookahead = 48;

  TableView table_;
  std::vector<TableMatch>* matches_;
  std::uint32_t count_ = 0;
  std::uint32_t run_count_ = 0;
  alignas(64) std::array<Word, capacity + spill> keys_;
  alignas(64) std::array<std::uint32_t, capacity> places_;
  alignas(64) std::array<std::uint32_t, capacity> bits_;
  std::array<std::uint32_t, capacity> survivors_;
  std::array<KeyRun, capacity> runs_;
};

}  // namespace unhash::engine
