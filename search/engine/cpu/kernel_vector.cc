#include "search/engine/cpu/kernel_body.h"

namespace unhash::engine::cpu {

void run_with_vectors(const Shift& shift) {
  run_tasks<true>(shift);
}

}  // namespace unhash::engine::cpu
