#pragma once

#include <array>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "reports/word_cutter.h"

namespace unhash {

// A name as somebody wrote it.
struct SpelledName {
  std::string text;
  std::size_t section = 0;  // Names under one heading of a list have the same.
};

// Learns where some names have their capitals, to give the like to a name that was found under a
// hash that ignores them.
class Capitals {
 public:
  // Of two spellings of a name, it takes the first. `mentions` are texts of the game's own files.
  Capitals(std::vector<SpelledName> names, std::span<const std::string> mentions);

  // The same letters: as a mention has them, and elsewhere word by word as the names would.
  std::string applied_to(std::string_view name, std::size_t section = 0) const;

 private:
  enum WordCase : std::uint8_t { lower, capitalised, upper };
  struct Known {
    std::string lower;
    SpelledName name;
  };
  using Neighbours = std::array<const Known*, 2>;

  static WordCase case_of(std::string_view word);
  Neighbours neighbours_of(const std::string& name) const;
  std::vector<Word> words_in(const std::string& name, const Neighbours& neighbours) const;
  std::vector<std::uint64_t> features_of(std::string_view name, std::span<const Word> words,
                                         std::size_t place, std::size_t section,
                                         const Neighbours& neighbours) const;
  WordCase likeliest_case(std::span<const std::uint64_t> features) const;
  void learn();
  void copy_mention(std::string& name) const;

  std::vector<Known> known_;  // Sorted.
  WordCutter cutter_;
  boost::unordered_flat_map<std::uint64_t, std::array<float, 3>> weights_;
  boost::unordered_flat_map<std::string, std::string> mentions_;  // By their lower case.
};

}  // namespace unhash
