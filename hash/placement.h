#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "hash/scheme.h"

namespace unhash {

struct Placement {
  std::string directory;        // Folded, with its final slash; empty for the root.
  std::size_t stem_length = 0;  // 0 in the root, where the hashes say nothing of it.
};

// What the hashes of a Layout::path_name_extension key give away before any search.
struct Deduction {
  std::string extension;
  std::uint64_t stem_hash = 0;
  std::uint64_t path_hash = 0;
  std::vector<Placement> placements;  // All that fit; none if the directory is a new one.
};

// A polynomial hash has H(directory + stem) = H(directory) * B^length + H(stem), so each stem
// length implies one directory hash, which is looked up among the directories already seen.
class Placer {
 public:
  static constexpr std::size_t longest_stem = 96;

  // Learns directories, their parents and extensions from folded names.
  Placer(const Scheme& scheme, std::span<const std::string> names);

  // The extension with this hash: one that the scheme lists or a name has, or any short one.
  std::optional<std::string> extension(std::uint32_t hash) const;

  // Nothing if the scheme has another layout, or the extension cannot be worked out.
  std::optional<Deduction> deduce(Key key) const;

  // The hash that the directory must have, final slash included, if the stem has this length.
  std::uint64_t directory_hash(const Deduction& deduction, std::size_t stem_length) const;

 private:
  Scheme scheme_;
  std::unordered_multimap<std::uint64_t, std::string> directories_;
  std::unordered_map<std::uint64_t, std::string> extensions_;
  std::unordered_map<std::uint64_t, std::string> halves_;  // Of extensions that no name shows.
  std::vector<std::uint32_t> inverse_powers_;              // Of the multiplier.
};

}  // namespace unhash
