/* The Gomoku engine's AVX2 code. Each function has a plain twin, in lines_kernel.py or
 * network_kernel.py, which says what it does. The sizes are those of network.py.
 */
#ifndef GRIDHOUSE_GOMOKU_VECTORS_H
#define GRIDHOUSE_GOMOKU_VECTORS_H

#include "gridhouse/core/avx2.h"

#if WITH_AVX2
enum { FEATURES = 32, PARTS = FEATURES / 16, FEATURE_LIMIT = 1023, ACTIVATION_LIMIT = 8191 };

/* A row of the board is 32 bytes, which is one vector. */
AVX2 static inline int list_points_avx2(const unsigned char *threat, int size, int black, int white,
                                        int *found, int end) {
    const __m256i below_black = _mm256_set1_epi8((char)(black - 1));
    const __m256i below_white = _mm256_set1_epi8((char)(white - 1));
    for (int first = 5 * 32; first < (5 + size) * 32; first += 64) {
        uint64_t points = 0;
        for (int row = 0; row < 64; row += 32) {
            __m256i blacks = _mm256_cmpgt_epi8(LOAD(threat + first + row), below_black);
            __m256i whites = _mm256_cmpgt_epi8(LOAD(threat + 1024 + first + row), below_white);
            points |= (uint64_t)(uint32_t)_mm256_movemask_epi8(_mm256_or_si256(blacks, whites)) << row;
        }
        for (; points; points &= points - 1) found[end++] = first + lowest_bit(points);
    }
    return end;
}

/* Sixteen of the features that a line's key adds to its point. */
AVX2 static inline __m256i line_part(const short *weights, const int *rows, int key, int part) {
    unsigned pair = (unsigned)rows[key & 65535];
    return _mm256_add_epi16(LOAD(weights + (pair & 65535) + 16 * part),
                            LOAD(weights + (pair >> 16) + 16 * part));
}

AVX2 static inline __m256i activated(__m256i sum, const short *threshold, int part) {
    sum = _mm256_max_epi16(_mm256_sub_epi16(sum, LOAD(threshold + 16 * part)), _mm256_setzero_si256());
    return _mm256_min_epi16(sum, _mm256_set1_epi16(FEATURE_LIMIT));
}

AVX2 static inline __m256i point_part(const short *weights, int threshold, const int *rows,
                                      const int *keys, int part) {
    __m256i sum = line_part(weights, rows, keys[0], part);
    for (int line = 1; line < 4; line++)
        sum = _mm256_add_epi16(sum, line_part(weights, rows, keys[line], part));
    return activated(sum, weights + threshold, part);
}

AVX2 static inline void pool_avx2(const short *weights, int threshold, const int *rows,
                                  const int *keys, int point, const int *changed, const int *bits,
                                  int count, int *pooled, int after) {
    /* At most 32 changes of at most 1023 each fit in 16 bits. */
    __m256i change[PARTS];
    for (int part = 0; part < PARTS; part++) change[part] = _mm256_setzero_si256();
    for (int index = 0; index < count; index++) {
        int at = changed[index];
        for (int part = 0; part < PARTS; part++) {
            __m256i others = line_part(weights, rows, keys[at ^ 1], part);
            others = _mm256_add_epi16(others, line_part(weights, rows, keys[at ^ 2], part));
            others = _mm256_add_epi16(others, line_part(weights, rows, keys[at ^ 3], part));
            __m256i now = _mm256_add_epi16(others, line_part(weights, rows, keys[at], part));
            __m256i was = _mm256_add_epi16(others, line_part(weights, rows, keys[at] ^ bits[index], part));
            change[part] = _mm256_add_epi16(change[part], activated(now, weights + threshold, part));
            change[part] = _mm256_sub_epi16(change[part], activated(was, weights + threshold, part));
        }
    }
    for (int part = 0; part < PARTS; part++) {
        __m256i taken = point_part(weights, threshold, rows, keys + point * 4, part);
        __m128i changes[2] = {_mm256_castsi256_si128(change[part]), _mm256_extracti128_si256(change[part], 1)};
        __m128i takens[2] = {_mm256_castsi256_si128(taken), _mm256_extracti128_si256(taken, 1)};
        for (int half = 0; half < 2; half++) {
            int *sums = pooled + after + 16 * part + 8 * half;
            __m256i sum = _mm256_add_epi32(LOAD(sums - FEATURES), _mm256_cvtepi16_epi32(changes[half]));
            STORE(sums, _mm256_sub_epi32(sum, _mm256_cvtepi16_epi32(takens[half])));
        }
    }
}

AVX2 static inline void dense_avx2(const short *weights, int matrix, int bias, const short *inputs,
                                   int input_count, short *outputs, int output_count, int least) {
    for (int first = 0; first < output_count; first += 4) {
        __m256i sums[4];
        for (int row = 0; row < 4; row++) {
            const short *factors = weights + matrix + (first + row) * input_count;
            sums[row] = _mm256_setzero_si256();
            for (int at = 0; at < input_count; at += 16)
                sums[row] = _mm256_add_epi32(sums[row], _mm256_madd_epi16(LOAD(inputs + at), LOAD(factors + at)));
        }
        __m256i halves = _mm256_hadd_epi32(_mm256_hadd_epi32(sums[0], sums[1]), _mm256_hadd_epi32(sums[2], sums[3]));
        __m128i sum = _mm_add_epi32(_mm256_castsi256_si128(halves), _mm256_extracti128_si256(halves, 1));
        __m128i biases = _mm_cvtepi16_epi32(_mm_loadl_epi64((const __m128i *)(weights + bias + first)));
        sum = _mm_add_epi32(_mm_srai_epi32(sum, 8), biases);
        sum = _mm_min_epi32(_mm_max_epi32(sum, _mm_set1_epi32(least)), _mm_set1_epi32(ACTIVATION_LIMIT));
        _mm_storel_epi64((__m128i *)(outputs + first), _mm_packs_epi32(sum, sum));
    }
}

AVX2 static inline int score_avx2(const short *weights, int threshold, const int *rows,
                                  const int *keys, int point, const short *factors) {
    __m256i sum = _mm256_setzero_si256();
    for (int part = 0; part < PARTS; part++) {
        __m256i features = point_part(weights, threshold, rows, keys + point * 4, part);
        sum = _mm256_add_epi32(sum, _mm256_madd_epi16(features, LOAD(factors + 16 * part)));
    }
    return sum_of_lanes(sum);
}

#else
#define list_points_avx2(...) 0
#define pool_avx2(...) ((void)0)
#define dense_avx2(...) ((void)0)
#define score_avx2(...) 0
#endif

#endif
