#pragma once

#include <span>
#include <string>

#include "dictionary/pieces.h"

namespace unhash {

// Marks where a frame's word was.
constexpr char frame_hole = '\0';

// Tallies the frames, number frames and variants of the names.
void count_frames(std::span<const std::string> names, Pieces& pieces);

}  // namespace unhash
