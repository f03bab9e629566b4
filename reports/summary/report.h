#pragma once

#include <cstddef>
#include <iosfwd>

#include "reports/summary/summary.h"

namespace unhash {

constexpr std::size_t usual_text_rows = 15;
constexpr std::size_t usual_html_rows = 200;

void write_text_report(std::ostream& out, const Summary& summary,
                       std::size_t most_rows = usual_text_rows);

// One page that needs no other file and runs no script.
void write_html_report(std::ostream& out, const Summary& summary,
                       std::size_t most_rows = usual_html_rows);

}  // namespace unhash
