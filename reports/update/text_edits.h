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

// The text with the edits made, and every other byte as it was. Rows are parted by `separator`, or
// if that is empty by the line end of their neighbour.
std::string edited_text(std::string_view text, const std::map<TextRange, RowEdit>& edits,
                        std::string_view separator);

}  // namespace unhash
