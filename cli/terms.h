#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace unhash {

// Visits each operand, and for "-" each line of standard input that is not blank. A name that
// cannot be typed may be given as JSON output writes it, $HEX[...].
void each_term(std::span<const std::string> operands,
               const std::function<void(std::string_view)>& visit);

}  // namespace unhash
