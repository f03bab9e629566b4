#include "scoring/features/inheritance.h"

#include "dictionary/logarithm.h"
#include "scoring/tuning.h"

namespace unhash {
namespace {

// Any name may have a number added or lengthened, so that says little about which name it is.
bool differ_in_no_letter(std::string_view a, std::string_view b) {
  const std::size_t head = shared_prefix(a, b);
  const std::size_t tail = shared_suffix(a.substr(head), b.substr(head));
  const auto has_letter = [&](std::string_view text) {
    return std::ranges::any_of(text.substr(head, text.size() - head - tail), is_letter);
  };
  return !has_letter(a) && !has_letter(b);
}

}  // namespace

Inheritance inheritance_of(std::string_view path, const TrainingSet& training, bool has_length) {
  constexpr std::size_t most_neighbours = 8;
  constexpr std::size_t most_fillers = 32;
  const NameIndex& index = training.index();
  float least_doubt = 1;
  bool changes_a_letter = false;
  const auto consider = [&](std::uint32_t id) {
    if (has_length && differ_slightly(path, index[id]) && !differ_in_no_letter(path, index[id]))
      changes_a_letter = true;
    if (training.doubt_of(id) < least_doubt &&
        (differ_slightly(path, index[id]) || differ_in_no_letter(path, index[id])))
      least_doubt = training.doubt_of(id);
  };
  std::ranges::for_each(index.around(path, most_neighbours), consider);
  for_each_frame(path, index.words(path), [&](std::string_view frame, std::string_view /*word*/) {
    if (least_doubt > 0 || has_length)
      index.for_each_filler(SlotKind::word, frame, most_fillers,
                            [&](std::uint32_t id, std::string_view /*filler*/) { consider(id); });
  });
  if (least_doubt == 1 || least_doubt == 0) return {.changes_a_letter = changes_a_letter};
  return {-log_bits(least_doubt) - tuning::inheritance_margin, changes_a_letter};
}

}  // namespace unhash
