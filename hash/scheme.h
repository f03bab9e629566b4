#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hash/function.h"
#include "hash/key_layout.h"
#include "hash/spelling.h"

namespace unhash {

// How the game's own files, and lists of its names, differ from the names that it hashes. These
// only suggest what to try, so they make no scheme hash differently.
struct NameHints {
  std::vector<std::string> extensions;  // Lists may leave these off a name.
  std::vector<std::string> roots;       // The game's files leave these out before a name,
  std::vector<std::string> suffixes;    // and these after it. "#" stands for any small number.
  std::vector<std::string> files;       // Most games or maps of the engine have these names.
  // Each is "OLD -> NEW": the engine makes another name of any name that has OLD in it.
  std::vector<std::string> counterparts;
  bool keeps_slashes = false;  // Some tools hash a name with its slashes as they stand.
  bool either_sign = false;    // Some tools take bytes as signed, and some do not.
  bool either_case = false;    // Some tools put a name into lower case, and some do not.
  bool is_rare = false;        // Where pairs fit several built-in schemes, another is the likelier.
  std::vector<std::string> test_vector;  // A name and its key.
};

struct Scheme {
  std::string name;
  std::string summary;  // The games that use it.
  HashFunction function;
  Spelling spelling;
  KeyLayout layout;
  NameHints hints;
  std::string toml;  // The description that all the above was read from.

  // The key of a name in any spelling.
  Key key(std::string_view file_name) const;
  // The same for a name that is folded already.
  Key folded_key(std::string_view folded) const;
  // The other key that some tools give the name, if the hints say that there is one.
  std::optional<Key> variant_key(std::string_view file_name) const;
  // The scheme of the tools that keep slashes, which gives folded names their variant keys.
  Scheme with_slashes_kept() const;
  // A folded name with the game's slashes, unless `value` is its hash with forward ones.
  std::string display(std::string_view folded, Key value) const;
  // Whether `value` is the key of the name, or of the name with the extension that it lacks.
  bool is_name_of(Key value, std::string_view file_name) const;
  // The hash of folded text with the prefix before it, whatever the layout.
  std::uint64_t hash(std::string_view folded) const;
  // What a part holds for this text.
  std::uint64_t value_of(const KeyPart& part, std::string_view text) const;
  // How many bits of its key a false name has to match, the extension's aside.
  int tested_bits() const;

  // Lower-case hex padded to the width. A key of three parts has a word for each.
  std::string format(Key value) const;
  // How many hex digits Key::hash has.
  int hex_digits() const;
  // Whether every name has the same keys in both.
  bool hashes_like(const Scheme& other) const;
};

// Whether it gives every name the same key, as a multiplier of 0 can.
bool is_constant(const Scheme& scheme);

// Sorted by name, with the rare ones last.
const std::vector<Scheme>& built_in_schemes();

// Reads a description. `origin` names it in errors. Throws InputError.
Scheme parse_scheme(std::string_view toml, std::string_view origin);

// Divides a layout at its line "[scheme]". The second text, which describes the scheme, starts with
// blank lines so that its own keep their numbers. It is empty if there is no such line.
std::pair<std::string_view, std::string> split_at_scheme(std::string_view toml);

// What `--scheme` means: the name of a built-in scheme, or a TOML file.
Scheme load_scheme(std::string_view name_or_file);

}  // namespace unhash
