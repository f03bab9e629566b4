#pragma once

#include <cstddef>
#include <string_view>

namespace unhash {

constexpr std::size_t hint_bytes = 32;

// The usual extension, without its dot, of a file that starts with `head`. Empty if unknown.
std::string_view extension_hint(std::string_view head);

}  // namespace unhash
