#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "service/message.h"

namespace unhash {

// The page, or one of its styles or scripts.
std::optional<HttpResponse> page_file(std::string_view path);

namespace embedded {

struct PageFile {
  std::string_view name;
  std::string_view contents;
};
// The files of service/page/. CMakeLists.txt writes this function.
std::span<const PageFile> page_files();

}  // namespace embedded
}  // namespace unhash
