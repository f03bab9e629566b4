#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "hash/function.h"
#include "hash/spelling.h"

namespace unhash {

// What an archive stores in place of a name.
struct Key {
  std::uint64_t hash = 0;
  std::uint32_t extension = 0;  // Only Layout::path_name_extension has one.

  auto operator<=>(const Key&) const = default;
};

enum class Layout : std::uint8_t {
  whole,                // One hash of the whole name.
  path_name_extension,  // "a/b.c" has hash H("a/b") << 32 | H("b.c"), and extension H("c").
};

struct Scheme {
  std::string name;
  std::string summary;  // The games that use it.
  HashFunction function;
  Spelling spelling;
  Layout layout = Layout::whole;
  std::vector<std::string> extensions;  // Tried on names whose lists leave the extension off.
  std::string toml;                     // The description that all the above was read from.

  // The key of a name in any spelling.
  Key key(std::string_view file_name) const;
  // The same for a name that is folded already.
  Key folded_key(std::string_view folded) const;
  // Whether `value` is the key of the name, or of the name with the extension that it lacks.
  bool is_name_of(Key value, std::string_view file_name) const;
  // The hash of folded text with the prefix before it, whatever the layout.
  std::uint64_t hash(std::string_view folded) const;
  // Lower-case hex padded to the width; three such words for Layout::path_name_extension.
  std::string format(Key value) const;
  // How many hex digits Key::hash has.
  int hex_digits() const;
  // Whether every name has the same key in both.
  bool hashes_like(const Scheme& other) const;
};

const std::vector<Scheme>& built_in_schemes();

// Reads a description. `origin` names it in errors. Throws InputError.
Scheme parse_scheme(std::string_view toml, std::string_view origin);

// What `--scheme` means: the name of a built-in scheme, or a TOML file.
Scheme load_scheme(std::string_view name_or_file);

}  // namespace unhash
