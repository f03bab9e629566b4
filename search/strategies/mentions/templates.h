#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace unhash::mentions {

// A mention with holes that the game fills as it runs, such as "maps/%s/tile_%03d.png".
struct Template {
  struct Hole {
    enum Kind : std::uint8_t { text, decimal, hex } kind = text;
    int width = 0;  // To which a number is padded with zeros.
  };

  std::vector<std::string> pieces;  // One more than the holes, which stand between them.
  std::vector<Hole> holes;
};

// Reads %s, %04u, %1, %NAME%, {0}, {NAME}, $NAME, ${NAME}, * and runs of ? or #. Nothing if it has
// no hole, or too little beside its holes to be a path.
std::optional<Template> parse_template(std::string_view mention);

// The texts that a mention surely stands for: each choice of "[1~5]" or "[n,s]", or else the first
// two numbers of a series. Empty if it has none of these.
std::vector<std::string> instances_of(std::string_view mention);

}  // namespace unhash::mentions
