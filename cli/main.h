#pragma once

#include "library/unhash.h"

// Runs the program. It takes over the process's signals and standard streams, and so is no part of
// the library's interface.
extern "C" UNHASH_API int unhash_main(int count, char** words) noexcept;
