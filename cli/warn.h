#pragma once

#include <iostream>
#include <span>
#include <string>
#include <string_view>

#include "base/text.h"

namespace unhash {

inline void warn(std::string_view message) {
  std::cerr << "unhash: warning: " << printable(message) << '\n';
}

inline void warn_of_all(std::span<const std::string> messages) {
  for (const std::string& message : messages) warn(message);
}

}  // namespace unhash
