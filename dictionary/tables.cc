#include "dictionary/tables.h"

#include <algorithm>

#include "dictionary/prior.h"

namespace unhash {

std::vector<Partner> partners_of(const NameIndex& index, SlotKind kind, std::string_view filler,
                                 NameIndex::Ids names, PartnerSample sample) {
  std::vector<Partner> partners;
  thread_local boost::unordered_flat_map<std::uint64_t, std::uint32_t> places;
  // Clearing takes as long as the table is large.
  if (places.bucket_count() > 8 * sample.fillers) places = {};
  places.clear();
  const auto add = [&](std::string_view text, std::uint32_t name, float share) {
    const auto [place, is_new] = places.try_emplace(fingerprint_of(text), partners.size());
    if (is_new) partners.push_back({text, name});
    partners[place->second].share += share;
  };
  const float each = 1 / (static_cast<float>(std::min(names.size(), sample.frames)) + 1);

  for_each_sampled(names, sample.frames, [&](std::uint32_t id) {
    index.for_each_filler(kind, id, filler, sample.fillers,
                          [&](std::uint32_t name, std::string_view other) {
                            // Numbers are left to grids.
                            if (other != filler && (kind != SlotKind::word || !is_number(other)))
                              add(other, name, each);
                          });
  });
  if (kind == SlotKind::word) {
    float rank = 4;
    const auto tags = prior_partners(filler);
    for (const std::string_view tag : tags.first(std::min(tags.size(), sample.fillers)))
      add(tag, 0, 0.3F / ++rank);
  }
  std::ranges::stable_sort(partners, std::greater{}, &Partner::share);
  return partners;
}

std::span<const Partner> WordPartners::of(std::string_view word, std::size_t most) const {
  const std::vector<Partner>& all = partners_.get(fingerprint_of(word), [&] {
    return partners_of(index_, SlotKind::word, word, index_.with_word(word), sample_);
  });
  return std::span(all).first(std::min(all.size(), most));
}

void spell_table(Fragments& spelled, const NameIndex& index, SlotKind kind, std::string_view filler,
                 NameIndex::Ids names, std::span<const std::string_view> texts) {
  thread_local std::string frame;
  for (const std::uint32_t id : names) {
    index.frame_of(frame, kind, id, filler);
    for (const std::string_view text : texts) spelled.add(filled(frame, text));
  }
}

}  // namespace unhash
