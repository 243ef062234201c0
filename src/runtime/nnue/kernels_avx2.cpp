// The kernels on AVX2.
#if defined(__x86_64__)

#include <immintrin.h>

#include "nnue/vector_kernels.h"

namespace nihilo {
namespace {

struct Avx2 {
    using Register = __m256i;
    static constexpr int lanes = 16;

    static Register zero() { return _mm256_setzero_si256(); }
    static Register splat(int value) { return _mm256_set1_epi16(static_cast<short>(value)); }
    static Register load(const void* from) { return _mm256_load_si256(static_cast<const Register*>(from)); }
    static void store(void* to, Register x) { _mm256_store_si256(static_cast<Register*>(to), x); }
    static Register add(Register a, Register b) { return _mm256_add_epi16(a, b); }
    static Register subtract(Register a, Register b) { return _mm256_sub_epi16(a, b); }
    static Register clamp(Register x, Register top) {
        return _mm256_min_epi16(_mm256_max_epi16(x, zero()), top);
    }
    static Register multiply(Register a, Register b) { return _mm256_mullo_epi16(a, b); }
    static Register add_sums(Register a, Register b) { return _mm256_add_epi32(a, b); }
    static unsigned positive_sums(Register x) {
        return _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpgt_epi32(x, zero())));
    }
    static Register pair_products(Register a, Register b) { return _mm256_madd_epi16(a, b); }
    static Register add_pair_products(Register sum, Register a, Register b) {
        return add_sums(sum, pair_products(a, b));
    }
    static Register add_byte_products(Register sum, Register a, Register b) {
        return add_pair_products(sum, _mm256_maddubs_epi16(a, b), splat(1));
    }
    static void store_bytes(void* to, Register x) {
        _mm_store_si128(static_cast<__m128i*>(to),
                        _mm_packus_epi16(_mm256_castsi256_si128(x), _mm256_extracti128_si256(x, 1)));
    }
    static void store_totals(std::int32_t* to, Register a, Register b, Register c, Register d) {
        const Register halves = _mm256_hadd_epi32(_mm256_hadd_epi32(a, b), _mm256_hadd_epi32(c, d));
        _mm_storeu_si128(reinterpret_cast<__m128i*>(to),
                         _mm_add_epi32(_mm256_castsi256_si128(halves), _mm256_extracti128_si256(halves, 1)));
    }
    static std::int32_t total(Register x) {
        __m128i sum = _mm_add_epi32(_mm256_castsi256_si128(x), _mm256_extracti128_si256(x, 1));
        sum = _mm_add_epi32(sum, _mm_unpackhi_epi64(sum, sum));
        return _mm_cvtsi128_si32(_mm_add_epi32(sum, _mm_shuffle_epi32(sum, 1)));
    }
};

}  // namespace

const Kernels avx2_kernels = VectorKernels<Avx2>::named("avx2");

}  // namespace nihilo

#endif
