#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "hash/algorithms/any.h"
#include "hash/spelling.h"
#include "search/engine/axis.h"
#include "search/engine/box.h"

namespace unhash::engine {

enum class Direction : std::uint8_t { forwards, backwards };

// A run of fragments, sorted by length and then by place.
struct Items {
  std::vector<Slice> slices;
  std::vector<std::uint32_t> places;  // Of each item, in its list.
};

// A request's fragments in the form that kernels read: encoded, in words, and reversed for peeling.
// Each is put in that form once, when first asked for. The arrays only grow, so that a GPU can
// keep a copy by taking what is new.
class Pool {
 public:
  // Lanes may read this many words past the last item.
  static constexpr std::size_t overreach = 256;

  Pool(const Space& space, const Spelling& spelling, const algorithms::Any& algorithm);

  const algorithms::Any& algorithm(Direction direction) const {
    return direction == Direction::forwards ? forwards_ : backwards_;
  }
  // What every name starts with.
  Run lead(Direction direction) const { return {&leads_, direction == Direction::forwards, 1}; }

  // One list of the members of a product of whole columns, as they read in `direction`.
  Run flatten(std::span<const Axis> axes, Direction direction);

  // Each of these returns the number of the first.
  std::uint32_t add_words(std::span<const std::uint64_t> words);
  std::uint32_t pieces_of(Run run, Direction direction);
  std::uint32_t frames_of(Run run);
  // Frames that are a hole and then a fragment.
  std::uint32_t suffixes_of(Run run, Direction direction);

  // They may hold more than the run.
  const Items& items_of(Run run, Direction direction);

  // Tells this pool from every other.
  std::uint64_t serial() const { return serial_; }
  const std::vector<char>& words() const { return words_; }
  const std::vector<Piece>& pieces() const { return pieces_; }
  const std::vector<Frame>& frames() const { return frames_; }

 private:
  enum class Form : std::uint8_t { piece, frame, suffix };

  Run stretch_around(Run run) const;
  std::uint32_t lower(Run run, Form form, Direction direction);
  void add_frame(std::string_view frame);
  void add_piece(std::string_view folded, Direction direction);
  std::string_view encode(std::string_view folded, Direction direction);
  std::uint32_t grow(std::size_t words);
  void store(std::size_t word, std::string_view bytes);

  std::uint64_t serial_;
  const Spelling& spelling_;
  algorithms::Any forwards_;
  algorithms::Any backwards_;
  std::size_t word_bytes_;
  std::string byte_codes_;  // How each byte is encoded, where that is one for one.
  std::string encoded_;
  Fragments leads_;

  // Columns that overlap or touch are lowered together, as one stretch.
  std::vector<Run> stretches_;
  std::map<std::pair<std::vector<Run>, Direction>, Fragments> flattened_;
  std::map<std::tuple<Run, Form, Direction>, std::uint32_t> lowered_;
  std::map<std::pair<Run, Direction>, Items> items_;

  std::vector<char> words_;
  std::vector<Piece> pieces_;
  std::vector<Frame> frames_;
};

}  // namespace unhash::engine
