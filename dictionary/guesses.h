#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "base/workers.h"
#include "dictionary/fragments.h"
#include "dictionary/suffix_array.h"

namespace unhash {

struct Guesses {
  Fragments heads;  // Each ranked by how often it was drawn.
  Fragments rests;
};

// Draws names at random, and cuts them into heads and rests. A draw follows a known name, and now
// and then jumps to another place where the words just read occur. `favourites` are drawn from as
// often as all the `names`. The same seed and stream give the same guesses on every machine.
Guesses draw_guesses(std::span<const std::string> names, std::span<const std::string> favourites,
                     std::size_t count, std::uint64_t seed, std::uint64_t stream, SortDevice device,
                     const Workers& workers);

}  // namespace unhash
