#include "search/engine/cpu/kernel_body.h"

namespace unhash::engine::cpu {

void run_without_vectors(const Shift& shift) {
  run_tasks<false>(shift);
}

}  // namespace unhash::engine::cpu
