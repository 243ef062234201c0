// The vector type of both NEON kernel sets. Each of their files gets a copy of its own, built with its flags.
#pragma once

#include <arm_neon.h>

#include "nnue/vector_kernels.h"

namespace nihilo {
namespace {

struct Neon {
    using Register = uint16x8_t;  ///< Unsigned, so that sums may wrap.
    static constexpr int lanes = 8;

    static int8x16_t bytes(Register x) { return vreinterpretq_s8_u16(x); }
    static int16x8_t shorts(Register x) { return vreinterpretq_s16_u16(x); }
    static int32x4_t sums(Register x) { return vreinterpretq_s32_u16(x); }

    static Register zero() { return vdupq_n_u16(0); }
    static Register splat(int value) { return vdupq_n_u16(static_cast<std::uint16_t>(value)); }
    static Register load(const void* from) {
        return vreinterpretq_u16_u8(vld1q_u8(static_cast<const std::uint8_t*>(from)));
    }
    static void store(void* to, Register x) { vst1q_u16(static_cast<std::uint16_t*>(to), x); }
    static Register add(Register a, Register b) { return vaddq_u16(a, b); }
    static Register subtract(Register a, Register b) { return vsubq_u16(a, b); }
    static Register clamp(Register x, Register top) {
        return vreinterpretq_u16_s16(vminq_s16(vmaxq_s16(shorts(x), shorts(zero())), shorts(top)));
    }
    static Register multiply(Register a, Register b) { return vmulq_u16(a, b); }
    static Register add_sums(Register a, Register b) {
        return vreinterpretq_u16_u32(vaddq_u32(vreinterpretq_u32_u16(a), vreinterpretq_u32_u16(b)));
    }
    static unsigned positive_sums(Register x) {
        return vaddvq_u32(vandq_u32(vcgtzq_s32(sums(x)), uint32x4_t{1, 2, 4, 8}));
    }
    static Register pair_products(Register a, Register b) {
        const int32x4_t low = vmull_s16(vget_low_s16(shorts(a)), vget_low_s16(shorts(b)));
        return vreinterpretq_u16_s32(vpaddq_s32(low, vmull_high_s16(shorts(a), shorts(b))));
    }
    // The products land in other lanes than on x86, which `total` does not mind.
    static Register add_pair_products(Register sum, Register a, Register b) {
        const int32x4_t low = vmlal_s16(sums(sum), vget_low_s16(shorts(a)), vget_low_s16(shorts(b)));
        return vreinterpretq_u16_s32(vmlal_high_s16(low, shorts(a), shorts(b)));
    }
    // `a` is at most 127, so it reads the same as signed bytes, and two products fit 16 bits.
    static Register add_byte_products(Register sum, Register a, Register b) {
        const int16x8_t low = vmull_s8(vget_low_s8(bytes(a)), vget_low_s8(bytes(b)));
        const int16x8_t high = vmull_high_s8(bytes(a), bytes(b));
        return vreinterpretq_u16_s32(vpadalq_s16(sums(sum), vpaddq_s16(low, high)));
    }
    static void store_bytes(void* to, Register x) { vst1_u8(static_cast<std::uint8_t*>(to), vmovn_u16(x)); }
    static void store_totals(std::int32_t* to, Register a, Register b, Register c, Register d) {
        const int32x4_t ab = vpaddq_s32(sums(a), sums(b));
        const int32x4_t cd = vpaddq_s32(sums(c), sums(d));
        vst1q_s32(to, vpaddq_s32(ab, cd));
    }
    static std::int32_t total(Register x) {
        return static_cast<std::int32_t>(vaddvq_u32(vreinterpretq_u32_u16(x)));
    }
};

}  // namespace
}  // namespace nihilo
