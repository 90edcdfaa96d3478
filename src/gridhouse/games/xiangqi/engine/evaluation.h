/* The Xiangqi network's arithmetic in AVX2. evaluation_kernel.py has a plain twin of each function,
 * which says what it does. The sizes are those of network.py.
 */
#include "gridhouse/core/avx2.h"

#if WITH_AVX2
enum { NETWORK_WIDTH = 128, RELATED_WIDTH = 32, ACTIVATION_LIMIT = 255 };

AVX2 static void move_piece_avx2(const short *weights, short *sums, int before, int after,
                                 int added, int removed, int taken) {
    for (int at = 0; at < NETWORK_WIDTH; at += 16) {
        __m256i sum = _mm256_add_epi16(LOAD(sums + before + at), LOAD(weights + added + at));
        sum = _mm256_sub_epi16(sum, LOAD(weights + removed + at));
        if (taken >= 0) sum = _mm256_sub_epi16(sum, LOAD(weights + taken + at));
        STORE(sums + after + at, sum);
    }
}

AVX2 static void sum_relations_avx2(const short *weights, const int *rows, int count,
                                    short *related) {
    __m256i sum[4] = {_mm256_setzero_si256(), _mm256_setzero_si256(), _mm256_setzero_si256(),
                      _mm256_setzero_si256()};
    for (int index = 0; index < count; index++)
        for (int part = 0; part < 4; part++)
            sum[part] = _mm256_add_epi16(sum[part], LOAD(weights + rows[index] + 16 * part));
    for (int part = 0; part < 4; part++) STORE(related + 16 * part, sum[part]);
}

AVX2 static int output_avx2(const short *weights, int layer, const short *sums, int view,
                            const short *related, int half) {
    const __m256i zero = _mm256_setzero_si256(), limit = _mm256_set1_epi16(ACTIVATION_LIMIT);
    __m256i total = zero;
    for (int at = 0; at < NETWORK_WIDTH; at += 16) {
        __m256i sum = LOAD(sums + view + at);
        if (at < RELATED_WIDTH) sum = _mm256_add_epi16(sum, LOAD(related + half + at));
        __m256i active = _mm256_min_epi16(_mm256_max_epi16(sum, zero), limit);
        /* An output weight is below 128, so one product fits in 16 bits. */
        __m256i product = _mm256_mullo_epi16(active, LOAD(weights + layer + at));
        total = _mm256_add_epi32(total, _mm256_madd_epi16(product, active));
    }
    return sum_of_lanes(total);
}

#else
#define move_piece_avx2(...) ((void)0)
#define sum_relations_avx2(...) ((void)0)
#define output_avx2(...) 0
#endif
