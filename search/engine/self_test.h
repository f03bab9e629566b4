#pragma once

#include "search/engine/engine.h"

namespace unhash::engine {

// Plants answers for every built-in scheme and each method, since a wrong kernel looks just like an
// unlucky search. Throws DeviceError unless the engine finds them all.
void self_test(Engine& engine);

}  // namespace unhash::engine
