#pragma once

#include <string>
#include <string_view>

#include "reports/summary/summary.h"

// Pieces of the HTML report.
namespace unhash {

// Any bytes, as text that is safe in an element or in a quoted attribute.
std::string html_text(std::string_view bytes);

std::string coverage_chart(const Summary& summary);
std::string yield_chart(const Summary& summary);
std::string directory_tree(const Summary& summary);

}  // namespace unhash
