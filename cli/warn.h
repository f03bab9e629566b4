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

inline void list_skipped(std::span<const std::string> reasons) {
  for (const std::string& reason : reasons) std::cerr << "skipped " << printable(reason) << '\n';
}

}  // namespace unhash
