#include "ingest/archives/mpq/sound.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "ingest/archives/cursor.h"

namespace unhash {
namespace {

using std::string_view_literals::operator""sv;

constexpr unsigned huffman_end = 0x100;
constexpr unsigned huffman_new_byte = 0x101;

// How often the bytes from 0x00, 0x40 and 0x80 up occur in sound of the kinds 4 to 8.
constexpr std::array<std::array<std::string_view, 3>, 5> sound_weights = {
    {{"\xFF\xFB\x98\x9A\x84\x85\x63\x64\x3E\x3E\x22\x22\x13\x13\x18\x17"sv, ""sv, ""sv},
     {"\xFF\xF1\x9D\x9E\x9A\x9B\x9A\x97\x93\x93\x8C\x8E\x86\x88\x80\x82\x7C\x7C\x72\x73\x69\x6B"
      "\x5F\x60\x55\x56\x4A\x4B\x40\x41\x37\x37\x2F\x2F\x27\x27\x21\x21\x1B\x1C\x17\x17\x13\x13"
      "\x10\x10\x0D\x0D\x0B\x0B\x09\x09\x08\x08\x07\x07\x06\x05\x05\x04\x04\x04\x19\x18"sv,
      ""sv, ""sv},
     {"\xC3\xCB\xF5\x41\xFF\x7B\xF7\x21"sv, "\xBF\xCC\xF2\x40\xFD\x7C\xF7\x22"sv, "\x7A\x46"sv},
     {"\xC3\xD9\xEF\x3D\xF9\x7C\xE9\x1E\xFD\xAB\xF1\x2C\xFC\x5B\xFE\x17"sv,
      "\xBD\xD9\xEC\x3D\xF5\x7D\xE8\x1D\xFB\xAE\xF0\x2C\xFB\x5C\xFF\x18"sv, "\x70\x6C"sv},
     {"\xBA\xC5\xDA\x33\xE3\x6D\xD8\x18\xE5\x94\xDA\x23\xDF\x4A\xD1\x10\xEE\xAF\xE4\x2C\xEA\x5A"
      "\xDE\x15\xF4\x87\xE9\x21\xF6\x43\xFC\x12"sv,
      "\xB0\xC7\xD8\x33\xE3\x6B\xD6\x18\xE7\x95\xD8\x23\xDB\x49\xD0\x11\xE9\xB2\xE2\x2B\xE8\x5C"
      "\xDD\x15\xF1\x87\xE7\x20\xF7\x44\xFF\x13"sv,
      "\x5F\x9E"sv}}};

unsigned first_weight(unsigned kind, unsigned byte) {
  if (kind == 0) return byte == 0 ? 10 : byte == 255 ? 2 : 0;
  const std::string_view run = byte < 192 ? sound_weights.at(kind - 4)[byte / 64] : "";
  return byte % 64 < run.size() ? static_cast<std::uint8_t>(run[byte % 64]) : 0;
}

// An adaptive Huffman tree. Its nodes are in order of falling weight, with siblings side by side.
class HuffmanTree {
 public:
  explicit HuffmanTree(unsigned kind) {
    // While it is built the order is the reverse, so that a child's place does not move.
    const auto insert = [&](Node node) {
      const bool is_heaviest = nodes_.empty() || node.weight >= nodes_.back().weight;
      nodes_.insert(is_heaviest ? nodes_.end()
                                : std::ranges::lower_bound(nodes_, node.weight, {}, &Node::weight),
                    node);
    };
    for (unsigned byte = 0; byte < 256; ++byte) {
      if (const unsigned weight = first_weight(kind, byte)) insert({weight, byte});
    }
    nodes_.insert(nodes_.begin(), {{1, huffman_new_byte}, {1, huffman_end}});
    const std::size_t last = 2 * nodes_.size() - 2;
    for (std::size_t low = 0; low < last; low += 2)
      insert({nodes_[low].weight + nodes_[low + 1].weight, 0, last - low});
    std::ranges::reverse(nodes_);
    parents_.resize(nodes_.size());
    for (std::size_t place = 0; place < nodes_.size(); ++place) adopt(place);
  }

  // The place of the leaf that the next bits lead to.
  std::size_t follow(const auto& next_bit) const {
    std::size_t place = 0;
    while (nodes_[place].lighter_child != 0) place = nodes_[place].lighter_child - next_bit();
    return place;
  }
  unsigned value_at(std::size_t place) const { return nodes_[place].value; }
  bool is_full() const { return nodes_.size() >= 2 * 258 - 1; }

  // Splits the lightest leaf, and returns the place of the new one.
  std::size_t add(unsigned byte) {
    const std::size_t lightest = nodes_.size() - 1;
    nodes_.insert(nodes_.end(), {Node(nodes_.back()), {0, byte}});
    nodes_[lightest].lighter_child = lightest + 2;
    parents_.resize(nodes_.size(), lightest);
    return count(lightest + 2);
  }

  // Adds to the weights from a leaf up, and returns where that leaf then is.
  std::size_t count(std::size_t place) {
    for (std::size_t leaf = 0;; place = parents_[place]) {
      const std::size_t old = place;
      for (++nodes_[old].weight; place > 0 && nodes_[place - 1].weight < nodes_[old].weight;)
        --place;
      std::swap(nodes_[place], nodes_[old]);
      adopt(place);
      adopt(old);
      if (leaf == 0) leaf = place;
      if (place == 0) return leaf;
    }
  }

 private:
  struct Node {
    std::uint64_t weight = 0;
    unsigned value = 0;
    std::size_t lighter_child = 0;  // 0 in a leaf. The heavier child comes just before it.
  };

  void adopt(std::size_t place) {
    if (const std::size_t child = nodes_[place].lighter_child)
      parents_[child] = parents_[child - 1] = place;
  }

  std::vector<Node> nodes_;
  std::vector<std::size_t> parents_;
};

// The step sizes of IMA ADPCM.
constexpr auto adpcm_steps = std::to_array(
    {7,     8,     9,     10,    11,    12,    13,    14,    16,    17,    19,   21,    23,
     25,    28,    31,    34,    37,    41,    45,    50,    55,    60,    66,   73,    80,
     88,    97,    107,   118,   130,   143,   157,   173,   190,   209,   230,  253,   279,
     307,   337,   371,   408,   449,   494,   544,   598,   658,   724,   796,  876,   963,
     1060,  1166,  1282,  1411,  1552,  1707,  1878,  2066,  2272,  2499,  2749, 3024,  3327,
     3660,  4026,  4428,  4871,  5358,  5894,  6484,  7132,  7845,  8630,  9493, 10442, 11487,
     12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767});
// How far an odd code moves among them. An even one moves back by one.
constexpr auto adpcm_moves = std::to_array({0, 4, 2, 6, 1, 5, 3, 7, 1, 5, 3, 7, 2, 4, 6, 8});

}  // namespace

std::string unpack_mpq_huffman(const ByteRange& packed, std::uint64_t most) {
  Cursor in(packed, "the Huffman data");
  const unsigned kind = in.u8();
  if (kind != 0 && (kind < 4 || kind > 8))
    packed.fail(0, fmt::format("Huffman table {} is not supported", kind));
  unsigned held = 1;  // The bits that are left of a byte, below a 1.
  const auto next_bit = [&] {
    if (held == 1) held = 0x100 | in.u8();
    return std::exchange(held, held >> 1) & 1;
  };
  HuffmanTree tree(kind);
  std::string bytes;
  while (bytes.size() < most) {
    std::size_t leaf = tree.follow(next_bit);
    if (tree.value_at(leaf) == huffman_end) break;
    const bool is_new = tree.value_at(leaf) == huffman_new_byte;
    if (is_new) {
      if (tree.is_full()) in.fail("the compressed data is damaged");
      unsigned byte = 0;
      for (int bit = 0; bit < 8; ++bit) byte |= next_bit() << bit;
      leaf = tree.add(byte);
    }
    bytes += static_cast<char>(tree.value_at(leaf));
    if (is_new || kind == 0) tree.count(leaf);
  }
  return bytes;
}

std::string unpack_mpq_adpcm(const ByteRange& packed, std::size_t channels, std::uint64_t most) {
  constexpr unsigned repeat = 0x80;
  constexpr unsigned larger_steps = 0x81;
  Cursor in(packed, "the ADPCM data");
  const unsigned shift = in.skip(1).u8() % 32;
  std::array<int, 2> samples{};
  std::array<int, 2> steps = {44, 44};
  std::string bytes;
  while (!in.at_end() && bytes.size() + 2 <= most) {
    const std::size_t channel = bytes.size() / 2 % channels;
    int& sample = samples.at(channel);
    int& step = steps.at(channel);
    if (bytes.size() < 2 * channels) {
      sample = static_cast<std::int16_t>(in.u16());
    } else if (const unsigned code = in.u8(); code == larger_steps) {
      step = std::min(step + 8, 88);
      continue;
    } else if (code == repeat) {
      step = std::max(step - 1, 0);
    } else {
      int change = adpcm_steps.at(step) >> shift;
      for (int bit = 0; bit < 6; ++bit)
        change += (code >> bit & 1) != 0 ? adpcm_steps.at(step) >> bit : 0;
      sample = std::clamp(sample + ((code & 0x40) != 0 ? -change : change), -32768, 32767);
      step = std::clamp(step + (code % 2 == 0 ? -1 : adpcm_moves.at(code / 2 % 16)), 0, 88);
    }
    bytes += {static_cast<char>(sample), static_cast<char>(sample >> 8)};
  }
  return bytes;
}

}  // namespace unhash
