// The kernels on AVX-512 with VNNI.
#if defined(__x86_64__)

// GCC 12 takes the undefined vectors inside its own intrinsics for a mistake (its bug 105593).
#if !defined(__clang__)
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <immintrin.h>

#include "nnue/vector_kernels.h"

namespace nihilo {
namespace {

struct Avx512 {
    using Register = __m512i;
    static constexpr int lanes = 32;

    static Register zero() { return _mm512_setzero_si512(); }
    static Register splat(int value) { return _mm512_set1_epi16(static_cast<short>(value)); }
    static Register load(const void* from) { return _mm512_load_si512(static_cast<const Register*>(from)); }
    static void store(void* to, Register x) { _mm512_store_si512(static_cast<Register*>(to), x); }
    static Register add(Register a, Register b) { return _mm512_add_epi16(a, b); }
    static Register subtract(Register a, Register b) { return _mm512_sub_epi16(a, b); }
    static Register clamp(Register x, Register top) {
        return _mm512_min_epi16(_mm512_max_epi16(x, zero()), top);
    }
    static Register multiply(Register a, Register b) { return _mm512_mullo_epi16(a, b); }
    static Register add_sums(Register a, Register b) { return _mm512_add_epi32(a, b); }
    static unsigned positive_sums(Register x) { return _mm512_cmpgt_epi32_mask(x, zero()); }
    static Register pair_products(Register a, Register b) { return _mm512_madd_epi16(a, b); }
    static Register add_pair_products(Register sum, Register a, Register b) {
        return add_sums(sum, pair_products(a, b));
    }
    static Register add_byte_products(Register sum, Register a, Register b) {
        return _mm512_dpbusd_epi32(sum, a, b);
    }
    static void store_bytes(void* to, Register x) {
        _mm256_store_si256(static_cast<__m256i*>(to), _mm512_cvtepi16_epi8(x));
    }
    static void store_totals(std::int32_t* to, Register a, Register b, Register c, Register d) {
        const Register ab = add_sums(_mm512_unpacklo_epi32(a, b), _mm512_unpackhi_epi32(a, b));
        const Register cd = add_sums(_mm512_unpacklo_epi32(c, d), _mm512_unpackhi_epi32(c, d));
        Register x = add_sums(_mm512_unpacklo_epi64(ab, cd), _mm512_unpackhi_epi64(ab, cd));
        x = add_sums(x, _mm512_shuffle_i32x4(x, x, 0x4E));
        x = add_sums(x, _mm512_shuffle_i32x4(x, x, 0xB1));
        _mm_storeu_si128(reinterpret_cast<__m128i*>(to), _mm512_castsi512_si128(x));
    }
    static std::int32_t total(Register x) {
        x = add_sums(x, _mm512_shuffle_i32x4(x, x, 0x4E));
        x = add_sums(x, _mm512_shuffle_i32x4(x, x, 0xB1));
        x = add_sums(x, _mm512_unpackhi_epi64(x, x));
        return _mm512_cvtsi512_si32(add_sums(x, _mm512_srli_epi64(x, 32)));
    }
};

}  // namespace

const Kernels avx512_kernels = VectorKernels<Avx512>::named("avx512");

}  // namespace nihilo

#endif
