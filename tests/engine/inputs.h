#pragma once

// The columns, spaces and schemes that the tests of this folder share.

#include <map>
#include <random>
#include <string>
#include <vector>

#include "hash/scheme.h"
#include "search/engine/engine.h"

namespace unhash {

inline std::uint64_t hash_member(const Request& request, Index index) {
  const Spelling& spelling = request.spelling;
  return hash_bytes(request.function,
                    spelling.encode(spelling.prefix + request.space.spell(index)));
}

inline Column letters(std::string_view alphabet = "abcdefghijklmnopqrstuvwxyz") {
  Fragments fragments;
  for (const char& letter : alphabet) fragments.add({&letter, 1});
  return column_of(std::move(fragments));
}

class Maker {
 public:
  explicit Maker(unsigned seed) : random_(seed) {}

  std::uint64_t below(std::uint64_t limit) { return random_() % limit; }

  std::string text(std::size_t length) {
    std::string made;
    while (made.size() < length) {
      made += below(40) == 0 ? "é"
                             : std::string(1, "abcdefghijklmnopqrstuvwxyz0123456789_/."[below(39)]);
    }
    return made;
  }

  // Taken from the middle of its list.
  Column column(std::size_t count, std::size_t longest, std::size_t most_holes = 0) {
    Fragments fragments;
    for (std::size_t i = 0; i < count + 4; ++i) {
      std::string piece = text(below(longest + 1));
      for (std::size_t holes = below(most_holes + 1); holes != 0; --holes) {
        piece += Fill::hole + text(below(longest / 2));
      }
      fragments.add(piece);
    }
    return {column_of(std::move(fragments)).list, 2, static_cast<std::uint32_t>(count)};
  }

  Product product() {
    Product made(below(4));
    for (Column& each : made) each = below(3) == 0 ? column(1, 70) : column(1 + below(5), 12);
    return made;
  }

  // Every shape of part, of a few thousand names in all.
  Space space() {
    const Column shared = column(150, 9);
    const Column some{shared.list, 40, 60};
    return Space({Cross{{product(), {}, product()}, {product(), product()}},
                  Cross{{{column(0, 1)}}}, Fill{column(12, 45, 3), some},
                  Cross{{{column(3, 50), shared, column(2, 6)}}}, Cross{{}, {}},
                  Cross{{{some}}, {{column(9, 40)}}}, Cross{{Product(3, letters("abcdefgh"))}}});
  }

  void plant(Request& request, int count) {
    for (int i = 0; i < count; ++i) {
      const Index index = (Index{random_()} << 64 | random_()) % request.space.size();
      request.goals.push_back(hash_member(request, index));
      request.goals.push_back(i == 0 ? request.goals[0] : random_() & request.function.mask());
    }
  }

 private:
  std::mt19937_64 random_;
};

inline std::vector<Scheme> schemes_to_try() {
  std::vector<Scheme> schemes = built_in_schemes();
  // Kernels take bytes, so under this flag they find only names in ASCII.
  for (Scheme& scheme : schemes) scheme.function.utf16_units = false;
  const auto add = [&](const char* name, HashFunction function) {
    schemes.push_back({name, "", std::move(function)});
  };
  add("even",
      {.algorithm = algorithm_named("polynomial"), .multiplier = 10, .addend = 5, .seed = 7});
  add("9 bits",
      {.algorithm = algorithm_named("fnv1"), .bits = 9, .multiplier = 0x01000193, .final_xor = 77});
  add("40 bits", {.algorithm = algorithm_named("polynomial"),
                  .state_bits = 64,
                  .bits = 40,
                  .add_first = true,
                  .multiplier = 0x1234567891,
                  .addend = 3,
                  .seed = 9});
  add("crc-16",
      {.algorithm = algorithm_named("crc"), .bits = 16, .multiplier = 0xA001, .seed = 0xFFFF});
  add("cut crc", {.algorithm = algorithm_named("crc"), .bits = 24, .multiplier = 0x82F63B78});
  add("cut joaat", {.algorithm = algorithm_named("joaat"), .bits = 20, .seed = 1});
  add("cut xxh64",
      {.algorithm = algorithm_named("xxh64"), .state_bits = 64, .bits = 39, .seed = 5});
  for (const auto& [name, settings] : std::map<std::string, std::string>{
           {"city-1.0.3", "'city-1.0.3'"},
           {"left crc-16", "'crc-left'\nbits = 16\npolynomial = 0x1021\nseed = 7"},
           {"left crc, suffix", "'crc-left'\nbits = 64\nsuffix = 'xyz'"},
           {"joaat, suffix", "'joaat'\nsuffix = \"\\u0000\""},
           {"xxh64, suffix", "'xxh64'\nsuffix = 'nine more'"},
           {"md5, suffix", "'md5'\nsuffix = 'nine more'"},
           {"city, suffix", "'city-1.1'\nsuffix = 'nine more'"},
           {"top of md5", "'md5'\nbits = 40\ntop_bits = true"},
           {"top of xxh64", "'xxh64'\nbits = 32\ntop_bits = true"},
           {"top of fnv", "'fnv1a'\nbits = 40\ntop_bits = true"},
           {"top of a crc", "'crc'\nbits = 24\ntop_bits = true"},
           {"rotate and xor", "'rotate-xor'\nrotation = 5"},
           {"xxh3, seed", "'xxh3'\nseed = 77"},
           {"reversed crc", "'crc'\nbits = 32\nreversed_bytes = true"},
           {"reversed xxh64", "'xxh64'\nreversed_bytes = true"},
           {"narrow salt", "'fnv1a'\nbits = 32\nsalt = 'salt'"}}) {
    add(name.c_str(), parse_scheme("name = 'a'\nalgorithm = " + settings, name).function);
  }
  return schemes;
}

}  // namespace unhash
