#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace unhash {

// What an archive stores in place of a name: its parts in order, as many as fit in `hash`, and the
// others in `rest`.
struct Key {
  std::uint64_t hash = 0;
  std::uint64_t rest = 0;

  auto operator<=>(const Key&) const = default;
};

// The text that a part of a key is made from. The examples are from "ui/icons/fire.png".
enum class Covers : std::uint8_t {
  name,       // "ui/icons/fire.png"
  path,       // "ui/icons/fire"
  folder,     // "ui/icons"
  file,       // "fire.png"
  stem,       // "fire"
  extension,  // "png"
};

// Takes the extension to start at the file's last dot, unlike KeyLayout::text_covered.
std::string_view text_covered(Covers covers, std::string_view name);

// What a part holds of its text.
enum class Holds : std::uint8_t {
  hash,
  length,
  letters,      // The first bytes, the first of them lowest.
  second_half,  // Of a digest.
};

struct KeyPart {
  Covers covers = Covers::name;
  Holds holds = Holds::hash;
  int bits = 0;
  // KeyLayout sets these: the word of the key that holds the part, and its place there.
  bool in_rest = false;
  int shift = 0;

  bool operator==(const KeyPart&) const = default;

  std::uint64_t mask() const { return ~std::uint64_t{0} >> (64 - bits); }
  std::uint64_t of(Key key) const { return (in_rest ? key.rest : key.hash) >> shift & mask(); }
  // The part must still be zero in the key.
  void put(Key& key, std::uint64_t value) const {
    (in_rest ? key.rest : key.hash) |= (value & mask()) << shift;
  }
};

// The parts of a scheme's keys. hash/deduction.h turns them into goals for a search.
class KeyLayout {
 public:
  KeyLayout() = default;
  // With `first_dot`, the extension starts at a name's first dot, and not at its file's last.
  explicit KeyLayout(std::vector<KeyPart> parts, bool first_dot = false);

  bool operator==(const KeyLayout&) const = default;

  const std::vector<KeyPart>& parts() const { return parts_; }
  const KeyPart* find(Covers covers, Holds holds = Holds::hash) const;
  // The part that tells the extension without a search, if there is one.
  const KeyPart* extension() const;
  const KeyPart* length() const { return find(Covers::name, Holds::length); }
  // The part by which targets fall into groups, if there is one: a length, or a folder's hash. A
  // name can match by chance only in its own group.
  const KeyPart* group() const { return length() != nullptr ? length() : find(Covers::folder); }

  std::string_view text_covered(Covers covers, std::string_view name) const;

  bool is_one_hash() const { return parts_.size() == 1; }
  // The widths of Key::hash and Key::rest. A key with no rest is written as one number.
  int hash_bits() const { return bits_in(false); }
  int rest_bits() const { return bits_in(true); }
  // Whether the hashes of the parts can be tested apart, the folder's before the file's.
  bool hashes_folder() const {
    return find(Covers::file) != nullptr || find(Covers::stem) != nullptr;
  }

  // A name without what the key tells of its end: the text that a search has to spell.
  std::string_view path_of(std::string_view name) const {
    return extension() != nullptr ? text_covered(Covers::path, name) : name;
  }

 private:
  int bits_in(bool rest) const;

  std::vector<KeyPart> parts_;
  bool first_dot_ = false;
};

}  // namespace unhash
