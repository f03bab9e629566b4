#include "hash/usual.h"

#include <fmt/core.h>

#include <algorithm>

#include "hash/scheme.h"

namespace unhash {
namespace {

HashFunction function_with(std::string_view settings) {
  return parse_scheme(fmt::format("name = 'a'\nalgorithm = {}", settings), "").function;
}

}  // namespace

const std::vector<HashFunction>& textbook_functions() {
  static const std::vector<HashFunction> functions = [] {
    std::vector<HashFunction> all;
    for (const std::string_view settings : {"'crc'\nbits = 32",
                                            "'fnv1a'\nbits = 32",
                                            "'fnv1a'\nbits = 64",
                                            "'xxh64'",
                                            "'murmur3'",
                                            "'fnv1'\nbits = 32",
                                            "'fnv1'\nbits = 64",
                                            "'joaat'",
                                            "'crc'\nbits = 64",
                                            "'murmur64a'",
                                            "'xxh32'",
                                            "'murmur2'",
                                            "'polynomial'\nbits = 32\nmultiplier = 33\nseed = 5381",
                                            "'polynomial'\nbits = 32\nmultiplier = 65599",
                                            "'polynomial'\nbits = 32\nmultiplier = 31",
                                            "'crc'\nbits = 32\nfinal_xor = 0",
                                            "'crc'\nbits = 32\npolynomial = 0x82F63B78",
                                            "'crc-left'\nbits = 32",
                                            "'lookup3'",
                                            "'murmur3-x64'",
                                            "'md5'",
                                            "'xxh3'",
                                            "'city-1.1'",
                                            "'sha1'"})
      all.push_back(function_with(settings));
    return all;
  }();
  return functions;
}

const std::vector<HashFunction>& usual_functions() {
  static const std::vector<HashFunction> functions = [] {
    std::vector<HashFunction> all = textbook_functions();
    const auto add = [&](HashFunction function) {
      function.bits = function.state_bits;
      function.top_bits = function.signed_bytes = function.avoids_ffff = false;
      function.utf16_units = function.xor_folded = function.reversed_bytes = false;
      function.forced_bits = 0;
      if (std::ranges::count(all, function) == 0) all.push_back(function);
    };
    for (const Scheme& scheme : built_in_schemes()) add(scheme.function);
    for (const std::string_view settings :
         {"'crc'\nbits = 32\nseed = 0\nfinal_xor = 0", "'crc'\nbits = 32\nseed = 0",
          "'crc'\nbits = 64\npolynomial = '0xD800000000000000'",
          "'crc-left'\nbits = 32\nfinal_xor = 0", "'crc-left'\nbits = 64",
          "'fnv1'\nbits = 32\nmultiplier = 33\nseed = 5381",
          "'polynomial'\nbits = 64\nmultiplier = 33\nseed = 5381",
          "'polynomial'\nbits = 64\nmultiplier = 65599", "'polynomial'\nbits = 64\nmultiplier = 31",
          "'polynomial'\nbits = 32\nmultiplier = 131"})
      add(function_with(settings));
    for (int rotation = 1; rotation < 32; ++rotation)
      add(function_with(fmt::format("'rotate-xor'\nrotation = {}", rotation)));
    return all;
  }();
  return functions;
}

}  // namespace unhash
