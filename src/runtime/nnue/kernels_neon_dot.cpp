// The kernels on NEON with the dot product of ARMv8.2, which speeds up the int8 layers.
#if defined(__aarch64__)

#include "nnue/neon_vector.h"

namespace nihilo {
namespace {

struct NeonDot : Neon {
    static Register add_byte_products(Register sum, Register a, Register b) {
        return vreinterpretq_u16_s32(vdotq_s32(sums(sum), bytes(a), bytes(b)));
    }
};

}  // namespace

const Kernels neon_dot_kernels = VectorKernels<NeonDot>::named("neon-dot");

}  // namespace nihilo

#endif
