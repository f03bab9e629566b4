#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace unhash {

enum class SortDevice : std::uint8_t {
  cpu,
  cuda,
  fastest,  // The GPU if there is one, the text fits it, and it repays the transfers.
};

// Where each suffix of `text` starts, in the order of the suffixes as unsigned bytes.
std::vector<std::int32_t> sort_suffixes(std::string_view text, SortDevice device);

}  // namespace unhash
