#pragma once

#include <string_view>
#include <vector>

#include "base/cache.h"
#include "dictionary/fragments.h"
#include "dictionary/name_index.h"

// A *table* has frames for its rows, and for its columns fillers that have shared a frame
// somewhere. Search and scoring both take theirs from here.
namespace unhash {

// A filler that has been seen in the same frames as another: "right" for "left", or one fighter's
// name for the next.
struct Partner {
  std::string_view text;
  std::uint32_t name = 0;  // A name of the index that has it. A word need not have one.
  float share = 0;         // The share of the first filler's frames that have it too.
};

// How much of the index to read for one filler.
struct PartnerSample {
  std::size_t frames = 0;
  std::size_t fillers = 0;  // Of each frame.
};

// The partners of a filler in these of its names, the closest first. A word's include its tags in
// other games.
std::vector<Partner> partners_of(const NameIndex& index, SlotKind kind, std::string_view filler,
                                 NameIndex::Ids names, PartnerSample sample);

// Remembers the partners of words in all their names. Any thread may ask.
class WordPartners {
 public:
  WordPartners(const NameIndex& index, PartnerSample sample) : index_(index), sample_(sample) {}

  std::span<const Partner> of(std::string_view word, std::size_t most) const;

 private:
  const NameIndex& index_;
  PartnerSample sample_;
  Cache<std::vector<Partner>> partners_;
};

// Adds each of these names of the index with each text in the place of its filler.
void spell_table(Fragments& spelled, const NameIndex& index, SlotKind kind, std::string_view filler,
                 NameIndex::Ids names, std::span<const std::string_view> texts);

}  // namespace unhash
