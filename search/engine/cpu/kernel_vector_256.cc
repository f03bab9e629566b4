#include "search/engine/cpu/kernel_body.h"

namespace unhash::engine::cpu {

void run_with_256_bit_vectors(const KernelWork& work) {
  run_portions<32>(work);
}

}  // namespace unhash::engine::cpu
