#pragma once

#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "hash/scheme.h"
#include "hash/stepper.h"

namespace unhash {

// A known directory in which a key's file may lie.
struct Placement {
  std::string directory;        // Folded, with its final slash; empty for the root.
  std::size_t stem_length = 0;  // 0 where the key says nothing of it.
};

// What the parts of a key give away before any search. The *path* is the name as KeyLayout::path_of
// leaves it, and the *stem* is what follows the path's directory.
struct Deduction {
  std::optional<std::string> extension;
  std::optional<std::uint64_t> path_hash;
  std::optional<std::uint64_t> stem_hash;
  std::optional<std::uint64_t> folder_hash;
  std::vector<Placement> placements;  // All the known directories that fit.

  // The dot and the extension, or nothing if the name has none.
  std::string ending() const { return extension && !extension->empty() ? '.' + *extension : ""; }
};

// Looks the parts of keys up among the directories and extensions that a game is known to have.
//
// Where the path and the file are hashed by a polynomial, H(directory + stem) = H(directory) *
// B^length + H(stem), so each stem length implies one directory hash.
class Deducer {
 public:
  static constexpr std::size_t longest_stem = 96;

  // Learns directories, their parents and extensions from folded names.
  Deducer(const Scheme& scheme, std::span<const std::string> names);

  // The extension of a key: one that the scheme lists or a name has, or any short one.
  std::optional<std::string> extension(Key key) const;
  // Nothing if the key has an extension that cannot be worked out.
  std::optional<Deduction> deduce(Key key) const;
  // The hash that the directory must have, final slash included, if the stem has this length.
  std::optional<std::uint64_t> directory_hash(const Deduction& deduction,
                                              std::size_t stem_length) const;
  // The hash that the whole path must have if the stem has 1, 2, ... `longest` bytes. Empty unless
  // the key has CRCs of the folder and the stem.
  std::vector<std::uint64_t> path_hashes(const Deduction& deduction, std::size_t longest) const;

 private:
  void place(Deduction& deduction) const;

  Scheme scheme_;
  // Each of these maps a hash to its text. Two `halves_` make an extension that no name shows.
  std::unordered_multimap<std::uint64_t, std::string> directories_;
  std::unordered_map<std::uint64_t, std::string> extensions_, halves_;
  std::optional<Stepper> stepper_;
  std::vector<std::uint32_t> inverse_powers_;  // Of the multiplier.
};

}  // namespace unhash
