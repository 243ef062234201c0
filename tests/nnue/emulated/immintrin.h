// Stands in for the compiler's header, so that the AVX-512 kernels can be tested on any processor.
#pragma once

#define SIMDE_NO_NATIVE
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

// SIMDe 0.7.4 gets the first alias wrong, and lacks the second.
#undef _mm512_madd_epi16
#define _mm512_madd_epi16 simde_mm512_madd_epi16
#ifndef _mm512_cvtsi512_si32
#define _mm512_cvtsi512_si32(x) simde_mm_cvtsi128_si32(simde_mm512_castsi512_si128(x))
#endif
