/* What the games' AVX2 headers share.
 *
 * A function marked AVX2 is compiled for those instructions whatever the build's flags, and may be
 * called only if has_avx2() is true. So one binary runs on every x86-64 processor.
 */
#ifndef GRIDHOUSE_AVX2_H
#define GRIDHOUSE_AVX2_H

#include "gridhouse/core/native.h"

#if WITH_AVX2
#include <immintrin.h>

#ifdef __GNUC__
#define AVX2 __attribute__((target("avx2,bmi,popcnt")))
#else
#define AVX2
#endif

#define LOAD(address) _mm256_loadu_si256((const __m256i *)(address))
#define STORE(address, vector) _mm256_storeu_si256((__m256i *)(address), vector)

/* The sum of eight 32-bit lanes. */
AVX2 static inline int sum_of_lanes(__m256i lanes) {
    __m128i sum = _mm_add_epi32(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256(lanes, 1));
    sum = _mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0x4E));
    return _mm_cvtsi128_si32(_mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0xB1)));
}
#endif

#endif
