// The kernels on WebAssembly's 128-bit vectors.
#if defined(__wasm_simd128__)

#include <wasm_simd128.h>

#include "nnue/vector_kernels.h"

namespace nihilo {
namespace {

struct Wasm {
    using Register = v128_t;
    static constexpr int lanes = 8;

    static Register zero() { return wasm_i16x8_splat(0); }
    static Register splat(int value) { return wasm_i16x8_splat(static_cast<std::int16_t>(value)); }
    static Register load(const void* from) { return wasm_v128_load(from); }
    static void store(void* to, Register x) { wasm_v128_store(to, x); }
    static Register add(Register a, Register b) { return wasm_i16x8_add(a, b); }
    static Register subtract(Register a, Register b) { return wasm_i16x8_sub(a, b); }
    static Register clamp(Register x, Register top) { return wasm_i16x8_min(wasm_i16x8_max(x, zero()), top); }
    static Register multiply(Register a, Register b) { return wasm_i16x8_mul(a, b); }
    static Register add_sums(Register a, Register b) { return wasm_i32x4_add(a, b); }
    static unsigned positive_sums(Register x) { return wasm_i32x4_bitmask(wasm_i32x4_gt(x, zero())); }
    static Register pair_products(Register a, Register b) { return wasm_i32x4_dot_i16x8(a, b); }
    static Register add_pair_products(Register sum, Register a, Register b) {
        return add_sums(sum, pair_products(a, b));
    }
    // There is no product of bytes, so the even and the odd ones are each widened in place.
    static Register add_byte_products(Register sum, Register a, Register b) {
        sum = add_pair_products(sum, wasm_v128_and(a, splat(0xFF)), wasm_i16x8_shr(wasm_i16x8_shl(b, 8), 8));
        return add_pair_products(sum, wasm_u16x8_shr(a, 8), wasm_i16x8_shr(b, 8));
    }
    static void store_bytes(void* to, Register x) {
        wasm_v128_store64_lane(to, wasm_u8x16_narrow_i16x8(x, x), 0);
    }
    static void store_totals(std::int32_t* to, Register a, Register b, Register c, Register d) {
        const auto add_pairs = [](Register x, Register y) {
            return add_sums(wasm_i32x4_shuffle(x, y, 0, 2, 4, 6), wasm_i32x4_shuffle(x, y, 1, 3, 5, 7));
        };
        wasm_v128_store(to, add_pairs(add_pairs(a, b), add_pairs(c, d)));
    }
    static std::int32_t total(Register x) {
        x = add_sums(x, wasm_i32x4_shuffle(x, x, 2, 3, 0, 1));
        return wasm_i32x4_extract_lane(add_sums(x, wasm_i32x4_shuffle(x, x, 1, 0, 3, 2)), 0);
    }
};

}  // namespace

const Kernels wasm_kernels = VectorKernels<Wasm>::named("wasm");

}  // namespace nihilo

#endif
