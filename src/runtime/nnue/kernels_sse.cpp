// The kernels on 128-bit vectors, which every x86-64-v2 processor has.
#if defined(__x86_64__)

#include <immintrin.h>

#include "nnue/vector_kernels.h"

namespace nihilo {
namespace {

struct Sse {
    using Register = __m128i;
    static constexpr int lanes = 8;

    static Register zero() { return _mm_setzero_si128(); }
    static Register splat(int value) { return _mm_set1_epi16(static_cast<short>(value)); }
    static Register load(const void* from) { return _mm_load_si128(static_cast<const Register*>(from)); }
    static void store(void* to, Register x) { _mm_store_si128(static_cast<Register*>(to), x); }
    static Register add(Register a, Register b) { return _mm_add_epi16(a, b); }
    static Register subtract(Register a, Register b) { return _mm_sub_epi16(a, b); }
    static Register clamp(Register x, Register top) { return _mm_min_epi16(_mm_max_epi16(x, zero()), top); }
    static Register multiply(Register a, Register b) { return _mm_mullo_epi16(a, b); }
    static Register add_sums(Register a, Register b) { return _mm_add_epi32(a, b); }
    static unsigned positive_sums(Register x) {
        return _mm_movemask_ps(_mm_castsi128_ps(_mm_cmpgt_epi32(x, zero())));
    }
    static Register pair_products(Register a, Register b) { return _mm_madd_epi16(a, b); }
    static Register add_pair_products(Register sum, Register a, Register b) {
        return add_sums(sum, pair_products(a, b));
    }
    static Register add_byte_products(Register sum, Register a, Register b) {
        return add_pair_products(sum, _mm_maddubs_epi16(a, b), splat(1));
    }
    static void store_bytes(void* to, Register x) {
        _mm_storel_epi64(static_cast<Register*>(to), _mm_packus_epi16(x, x));
    }
    static void store_totals(std::int32_t* to, Register a, Register b, Register c, Register d) {
        const Register totals = _mm_hadd_epi32(_mm_hadd_epi32(a, b), _mm_hadd_epi32(c, d));
        _mm_storeu_si128(reinterpret_cast<__m128i*>(to), totals);
    }
    static std::int32_t total(Register x) {
        x = _mm_hadd_epi32(x, x);
        return _mm_cvtsi128_si32(_mm_hadd_epi32(x, x));
    }
};

}  // namespace

const Kernels sse_kernels = VectorKernels<Sse>::named("sse");

}  // namespace nihilo

#endif
