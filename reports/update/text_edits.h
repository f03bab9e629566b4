#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "ingest/lists/row.h"

namespace unhash {

// What happens to a row of a list, and around it.
struct RowEdit {
  std::vector<std::string> before;
  bool removed = false;
  std::vector<std::string> after;
};

// The text with the edits made. New rows get the line end of their neighbour, and every other byte
// stays.
std::string edited_text(std::string_view text, const std::map<TextRange, RowEdit>& edits);

}  // namespace unhash
