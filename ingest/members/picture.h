#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace unhash {

// docs/page.md states these. A picture past one is refused before it is decoded.
constexpr std::uint32_t longest_picture_side = 16'384;
constexpr std::uint64_t most_picture_pixels = std::uint64_t{1} << 25;

// A picture in a form that a browser can draw.
struct Picture {
  // "png" and "jpeg" are whole files, and "rgba" has four bytes for each pixel, from the top left.
  // "bc1" to "bc7" are blocks for WebGL to decode, with an "s" after those that are signed.
  std::string_view format;
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::string bytes;
};

bool is_picture_extension(std::string_view extension);

// TGA has no signature, so other files may pass too.
bool could_be_tga(std::string_view head);

// Throws InputError if the file is damaged, too large, or no PNG, JPEG, TGA or DDS. Of a DDS file
// it takes the smallest mipmap that has `wanted_side` pixels on a side.
Picture read_picture(std::string file, std::uint32_t wanted_side = longest_picture_side);

// For the readers of each format. Throws InputError.
void check_picture_size(std::uint32_t width, std::uint32_t height);

}  // namespace unhash
