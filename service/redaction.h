#pragma once

#include "base/json.h"

namespace unhash {

// Any program on this machine may read without the token, and other users' too. They are given no
// folder of a file, and of a command line only the command's name.
Json redacted(Json answer);

}  // namespace unhash
