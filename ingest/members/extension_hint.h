#pragma once

#include <cstddef>
#include <string_view>

namespace unhash {

constexpr std::size_t hint_bytes = 32;

// The usual extension, without its dot, of a file that starts with `head`. Empty if unknown.
std::string_view extension_hint(std::string_view head);

inline bool is_program(std::string_view head) {
  return head.starts_with("MZ") || head.starts_with("\177ELF") ||
         head.starts_with("\xCF\xFA\xED\xFE");
}

}  // namespace unhash
