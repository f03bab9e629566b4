#include "search/engine/cpu/kernel_body.h"

namespace unhash::engine::cpu {

void run_without_vectors(const KernelWork& work) {
  run_portions<0>(work);
}

}  // namespace unhash::engine::cpu
