#pragma once

#include <string>

#include "storage/database.h"

namespace unhash {

struct FalseNames {
  std::int64_t recovered = 0;
  double expected = 0;  // How many of them are likely to be false.
};

// Goes by the names' own confidences, or by the control if that shows more.
FalseNames estimate_false_names(const Database& database);

// A sentence, or nothing if no name is recovered.
std::string describe(const FalseNames& estimate);

}  // namespace unhash
