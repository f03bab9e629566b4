#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

namespace unhash {

// A run of text among any bytes, as UTF-8.
struct FoundString {
  std::string_view text;
  std::size_t offset = 0;
};

// Finds the strings in ASCII, UTF-8 and UTF-16 of either byte order. It passes over the short runs
// that any binary data has, unless a zero or their length sets them off.
void for_each_string(std::string_view bytes, const std::function<void(FoundString)>& visit);

}  // namespace unhash
