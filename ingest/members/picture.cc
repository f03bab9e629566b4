#include "ingest/members/picture.h"

#include <fmt/core.h>

#include <cstdlib>
#include <memory>
#include <optional>

#include "base/error.h"
#include "base/units.h"
#include "ingest/members/dds.h"
#include "ingest/members/extension_hint.h"

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_JPEG
#define STBI_ONLY_PNG
#define STBI_ONLY_TGA
#define STBI_NO_LINEAR
#define STBI_NO_SIMD
#define STBI_NO_STDIO
// stb_image leaves the missing rows of a short file as it got them, and they must not show the
// heap.
#define STBI_MALLOC(size) std::calloc(1, size)
#define STBI_REALLOC std::realloc
#define STBI_FREE std::free
#include <stb/stb_image.h>

namespace unhash {
namespace {

const stbi_uc* stb_bytes(std::string_view file) {
  return reinterpret_cast<const stbi_uc*>(file.data());
}

// Reads only the header.
std::optional<Picture> measured(std::string_view file, std::string_view format) {
  int width = 0;
  int height = 0;
  if (stbi_info_from_memory(stb_bytes(file), static_cast<int>(file.size()), &width, &height,
                            nullptr) == 0)
    return std::nullopt;
  return Picture{format, static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
}

std::string tga_pixels(std::string_view file, std::uint64_t pixels) {
  // A run of TGA's has at most 128 pixels.
  if (file.size() < pixels / 128) throw InputError("the picture is cut short");
  constexpr int channels = 4;
  int width = 0;
  int height = 0;
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> decoded(
      stbi_load_from_memory(stb_bytes(file), static_cast<int>(file.size()), &width, &height,
                            nullptr, channels),
      stbi_image_free);
  if (!decoded) throw InputError(fmt::format("the picture is damaged: {}", stbi_failure_reason()));
  return {reinterpret_cast<const char*>(decoded.get()),
          std::size_t{channels} * static_cast<std::size_t>(width) * height};
}

}  // namespace

bool is_picture_extension(std::string_view extension) {
  return extension == "png" || extension == "jpg" || extension == "tga" || extension == "dds";
}

bool could_be_tga(std::string_view head) {
  const std::string_view hint = extension_hint(head);
  return (hint.empty() || hint == "tga") && measured(head, "rgba");
}

void check_picture_size(std::uint32_t width, std::uint32_t height) {
  if (width == 0 || height == 0) throw InputError("the picture has no pixels");
  if (std::max(width, height) > longest_picture_side ||
      std::uint64_t{width} * height > most_picture_pixels) {
    throw InputError(fmt::format(
        "the picture is {} by {}; the most that is shown is {} pixels, and {} on a side",
        format_count(width), format_count(height), format_count(most_picture_pixels),
        format_count(longest_picture_side)));
  }
}

Picture read_picture(std::string file, std::uint32_t wanted_side) {
  const std::string_view hint = extension_hint(file);
  if (hint == "dds") return read_dds(file, wanted_side);
  const bool is_tga = could_be_tga(file);
  if (!is_tga && hint != "png" && hint != "jpg") throw InputError("not a PNG, JPEG, TGA or DDS");
  std::optional<Picture> picture = measured(file, is_tga ? "rgba" : hint == "png" ? "png" : "jpeg");
  if (!picture) throw InputError("the picture's header is damaged, or gives too large a size");
  check_picture_size(picture->width, picture->height);
  picture->bytes =
      is_tga ? tga_pixels(file, std::uint64_t{picture->width} * picture->height) : std::move(file);
  return std::move(*picture);
}

}  // namespace unhash
