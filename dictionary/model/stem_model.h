#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "dictionary/model/word_model.h"

namespace unhash {

// A stem is a file name up to its first dot: "rock01" in the frame "props/*/*.mdl".
struct StemPrice {
  float cost = 0;  // Of the stem, in its frame.
  float frame_cost = 0;
  std::uint64_t frame = 0;
  std::uint64_t series = 0;  // The same for the stems of a frame that differ only in their digits.
  bool is_in_known_series = false;
  float recovered = 0;  // How many series of the frame began with a recovered name.
};

// Prices a name as a known one with another stem, in its file name and in any folder of that name.
// The stem is written a word at a time, like the others of its frame. The context model expects
// little new of a folder whose few names are alike, and this makes up for that.
class StemModel {
 public:
  void learn(std::string_view name, std::span<const Word> words, bool is_recovered);
  // If most names have one frame, the context model is fitted to that, and this one adds nothing.
  bool is_of_use() const { return 2 * largest_frame_ <= frames_.total(); }
  // Nothing if no known name has its frame.
  std::optional<StemPrice> price(std::string_view name, std::span<const Word> words,
                                 const WordModel& word_model) const;

 private:
  struct Seen {
    float uses = 0;
    float kinds = 0;
  };

  // `contexts` go from the narrowest to the widest.
  void count(std::span<const std::uint64_t> contexts, std::uint64_t choice);
  double probability(std::span<const std::uint64_t> contexts, std::uint64_t choice,
                     double unseen) const;

  Tally frames_;
  float largest_frame_ = 0;
  Tally recovered_;
  boost::unordered_flat_map<std::uint64_t, float> series_sizes_;
  boost::unordered_flat_map<std::uint64_t, Seen> contexts_;
  // Uses, by context and choice.
  boost::unordered_flat_map<std::pair<std::uint64_t, std::uint64_t>, float> choices_;
};

}  // namespace unhash
