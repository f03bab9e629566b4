#include "ingest/members/dds.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/error.h"
#include "base/text.h"

// The layout is that of Microsoft's DDS_HEADER, DDS_PIXELFORMAT and DDS_HEADER_DXT10.
namespace unhash {
namespace {

using ChannelMasks = std::array<std::uint32_t, 4>;  // Red, green, blue and alpha.

// How a surface is stored: in blocks of four by four pixels, or else pixel by pixel.
struct DdsEncoding {
  std::string_view block_format;
  std::size_t unit_bytes = 0;  // Of a block, or of a pixel.
  ChannelMasks masks = {};
};

struct DdsFormat {
  std::string_view four_cc;  // Its names in an older header, with spaces between.
  std::uint32_t first_dxgi = 0;
  std::uint32_t last_dxgi = 0;
  DdsEncoding encoding;
};

constexpr DdsFormat dds_formats[] = {
    {"DXT1", 70, 72, {"bc1", 8}},
    {"DXT2 DXT3", 73, 75, {"bc2", 16}},
    {"DXT4 DXT5", 76, 78, {"bc3", 16}},
    {"ATI1 BC4U", 79, 80, {"bc4", 8}},
    {"BC4S", 81, 81, {"bc4s", 8}},
    {"ATI2 BC5U", 82, 83, {"bc5", 16}},
    {"BC5S", 84, 84, {"bc5s", 16}},
    {"", 94, 95, {"bc6", 16}},
    {"", 96, 96, {"bc6s", 16}},
    {"", 97, 99, {"bc7", 16}},
    {"", 27, 29, {"", 4, {0xFF, 0xFF00, 0xFF0000, 0xFF000000}}},
    {"", 60, 61, {"", 1, {0xFF, 0xFF, 0xFF, 0}}},
    {"", 87, 87, {"", 4, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}}},
    {"", 88, 88, {"", 4, {0xFF0000, 0xFF00, 0xFF, 0}}},
    {"", 90, 91, {"", 4, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}}},
};

std::string_view dds_part(std::string_view file, std::size_t offset, std::size_t size) {
  if (offset > file.size() || size > file.size() - offset)
    throw InputError("the picture is cut short");
  return file.substr(offset, size);
}

std::uint32_t dds_number(std::string_view file, std::size_t offset, std::size_t size = 4) {
  std::uint32_t number = 0;
  unsigned shift = 0;
  for (const unsigned char byte : dds_part(file, offset, size))
    number |= std::uint32_t{byte} << std::exchange(shift, shift + 8);
  return number;
}

bool has_dx10_header(std::string_view file) {
  return dds_part(file, 84, 4) == "DX10";
}

DdsEncoding encoding_by_masks(std::string_view file) {
  constexpr std::uint32_t has_alpha = 0x3;
  constexpr std::uint32_t is_grey = 0x20000;
  const std::uint32_t flags = dds_number(file, 80);
  const std::uint32_t bits = dds_number(file, 88);
  if (bits == 0 || bits > 32 || bits % 8 != 0)
    throw InputError(fmt::format("a DDS picture of {} bits a pixel cannot be shown", bits));
  ChannelMasks masks = {dds_number(file, 92), dds_number(file, 96), dds_number(file, 100),
                        (flags & has_alpha) != 0 ? dds_number(file, 104) : 0};
  if ((flags & is_grey) != 0) masks[1] = masks[2] = masks[0];
  return {"", bits / 8, masks};
}

DdsEncoding encoding_of_dds(std::string_view file) {
  constexpr std::uint32_t has_four_cc = 0x4;
  if ((dds_number(file, 80) & has_four_cc) == 0) return encoding_by_masks(file);
  const std::string_view four_cc = dds_part(file, 84, 4);
  const std::uint32_t dxgi = has_dx10_header(file) ? dds_number(file, 128) : 0;
  for (const DdsFormat& format : dds_formats) {
    if (std::ranges::count(split(format.four_cc, ' '), four_cc) > 0 ||
        (dxgi >= format.first_dxgi && dxgi <= format.last_dxgi))
      return format.encoding;
  }
  throw InputError(fmt::format("a DDS picture of format {} cannot be shown",
                               dxgi > 0 ? std::to_string(dxgi) : printable(four_cc)));
}

std::string unmasked_pixels(std::string_view surface, const DdsEncoding& encoding) {
  std::string pixels;
  pixels.reserve(surface.size() / encoding.unit_bytes * 4);
  for (std::size_t offset = 0; offset < surface.size(); offset += encoding.unit_bytes) {
    const std::uint64_t pixel = dds_number(surface, offset, encoding.unit_bytes);
    for (std::size_t channel = 0; channel < 4; ++channel) {
      const std::uint32_t mask = encoding.masks[channel];
      const std::uint64_t absent = channel == 3 ? 255 : 0;
      pixels += static_cast<char>(mask == 0 ? absent : 255 * (pixel & mask) / mask);
    }
  }
  return pixels;
}

}  // namespace

Picture read_dds(std::string_view file, std::uint32_t wanted_side) {
  Picture picture = {.width = dds_number(file, 16), .height = dds_number(file, 12)};
  check_picture_size(picture.width, picture.height);
  const DdsEncoding encoding = encoding_of_dds(file);
  const std::size_t unit_side = encoding.block_format.empty() ? 1 : 4;
  const auto surface_bytes = [&] {
    const auto units = [&](std::size_t side) { return (side + unit_side - 1) / unit_side; };
    return units(picture.width) * units(picture.height) * encoding.unit_bytes;
  };
  std::size_t offset = has_dx10_header(file) ? 148 : 128;
  const bool is_volume = dds_number(file, 24) > 1;
  for (std::uint32_t mipmaps = is_volume ? 1 : dds_number(file, 28);
       mipmaps > 1 && std::max(picture.width, picture.height) / 2 >= std::max(wanted_side, 1U);
       --mipmaps) {
    offset += surface_bytes();
    picture.width = std::max(picture.width / 2, 1U);
    picture.height = std::max(picture.height / 2, 1U);
  }
  const std::string_view surface = dds_part(file, offset, surface_bytes());
  picture.format = unit_side == 1 ? "rgba" : encoding.block_format;
  picture.bytes = unit_side == 1 ? unmasked_pixels(surface, encoding) : surface;
  return picture;
}

}  // namespace unhash
