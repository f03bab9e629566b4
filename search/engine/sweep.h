#pragma once

#include <memory>

#include "search/engine/engine.h"
#include "search/engine/processor.h"

namespace unhash::engine {

std::unique_ptr<Engine> engine_on(std::unique_ptr<Processor> processor, const Workers& workers);

}  // namespace unhash::engine
