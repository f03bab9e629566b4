#include "search/engine/cpu/kernel_body.h"

namespace unhash::engine::cpu {

void run_with_512_bit_vectors(const KernelWork& work) {
  run_portions<64>(work);
}

}  // namespace unhash::engine::cpu
