// The kernels on NEON, which every 64-bit ARM processor has.
#if defined(__aarch64__)

#include "nnue/neon_vector.h"

namespace nihilo {

const Kernels neon_kernels = VectorKernels<Neon>::named("neon");

}  // namespace nihilo

#endif
