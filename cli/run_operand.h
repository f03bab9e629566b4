#pragma once

#include "base/error.h"
#include "base/units.h"
#include "cli/arguments.h"
#include "storage/records.h"

namespace unhash {

// The RUN of "DB [RUN]", or that of a later place.
inline std::optional<RunId> run_operand(const Arguments& arguments, std::size_t place = 1) {
  if (arguments.operands().size() <= place) return std::nullopt;
  const auto run = parse_integer<RunId>(arguments.operand(place));
  if (!run) throw UsageError("'" + arguments.operand(place) + "' is no run number");
  return run;
}

}  // namespace unhash
