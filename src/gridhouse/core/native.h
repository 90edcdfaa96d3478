/* What kernels need from the processor: AVX2 detection, prefetching and bit scans. */
#ifndef GRIDHOUSE_NATIVE_H
#define GRIDHOUSE_NATIVE_H

#include <stdint.h>

#ifdef __GNUC__
#define prefetch(table, at) __builtin_prefetch((table) + (at))
#define lowest_bit(bits) __builtin_ctzll(bits)
#define highest_bit(bits) (63 - __builtin_clzll(bits))
#else
#include <intrin.h>
#define prefetch(table, at) ((void)0)

static inline int lowest_bit(uint64_t bits) {
    unsigned long index;
    _BitScanForward64(&index, bits);
    return (int)index;
}

static inline int highest_bit(uint64_t bits) {
    unsigned long index;
    _BitScanReverse64(&index, bits);
    return (int)index;
}
#endif

#if defined(__x86_64__) && defined(__GNUC__)
#define WITH_AVX2 1

static inline int has_avx2(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi");
}

#elif defined(_M_X64) && !defined(_M_ARM64EC)
#define WITH_AVX2 1

static inline int has_avx2(void) {
    int basic[4], extended[4];
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    /* The system must save the wide registers too: OSXSAVE, and then two bits of XCR0. */
    return (basic[2] >> 27 & 1) && (_xgetbv(0) & 6) == 6 && (extended[1] >> 5 & 1);
}

#else
#define WITH_AVX2 0
#define has_avx2() 0
#endif

#endif
