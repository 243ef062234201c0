#include "nnue/kernels.h"

#if defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>
#elif defined(__x86_64__) && defined(__APPLE__)
#include <cpuid.h>
#endif

#include "core/fixed_list.h"

namespace nihilo {

std::span<const Kernels* const> available_kernels() {
    static const auto sets = [] {
        FixedList<const Kernels*, 4> found;
        found.push_back(&scalar_kernels);
#if defined(__x86_64__)
        found.push_back(&sse_kernels);
#if defined(__APPLE__)  // Not every compiler for macOS has the library behind __builtin_cpu_supports.
        unsigned unused = 0;
        unsigned features = 0;
        __get_cpuid_count(7, 0, &unused, &features, &unused, &unused);
        if (features & bit_AVX2) found.push_back(&avx2_kernels);
#else
        if (__builtin_cpu_supports("avx2")) found.push_back(&avx2_kernels);
        if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vnni")) {
            found.push_back(&avx512_kernels);
        }
#endif
#elif defined(__aarch64__)
        found.push_back(&neon_kernels);
#if defined(__ARM_FEATURE_DOTPROD)
        found.push_back(&neon_dot_kernels);
#elif defined(__linux__)
        constexpr unsigned long dot_product = 1 << 20;  // HWCAP_ASIMDDP, which not every C library defines.
        if (getauxval(AT_HWCAP) & dot_product) found.push_back(&neon_dot_kernels);
#endif
#elif defined(__wasm_simd128__)
        found.push_back(&wasm_kernels);
#endif
        return found;
    }();
    return {sets.begin(), sets.end()};
}

std::vector<const Kernels*> kernels_for(int width) {
    std::vector<const Kernels*> suited;
    for (const Kernels* kernels : available_kernels()) {
        if (width % kernels->lanes == 0) suited.push_back(kernels);
    }
    return suited;
}

const Kernels& fastest_kernels(int width) {
    return *kernels_for(width).back();
}

}  // namespace nihilo
