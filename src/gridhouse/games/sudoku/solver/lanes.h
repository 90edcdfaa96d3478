/* Solves eight puzzles at once in AVX2, one in each lane of the vectors.
 *
 * The reasoning is that of solver_kernel.py, which is this file's plain twin. Here a pass of
 * propagation has no branches and no tables, so all the lanes take it together. Between passes, a
 * lane that is stuck guesses, one that has failed backtracks, and one that is done takes a new
 * puzzle.
 *
 * A band is 30 bits: three rows of nine cells, each with a spare bit above it that catches carries.
 */
#include "gridhouse/core/avx2.h"

#if WITH_AVX2
#include <stddef.h>
#include <string.h>

#define IN_EACH_ROW(bits) ((bits) * 0x100401u)
#define WHOLE_BAND IN_EACH_ROW(0777)
#define SPARE_BITS IN_EACH_ROW(01000)

#define ALL(bits) _mm256_set1_epi32((int)(bits))
#define AND _mm256_and_si256
#define OR _mm256_or_si256
#define WITHOUT(bits, others) _mm256_andnot_si256(others, bits)
#define UP _mm256_slli_epi32
#define DOWN _mm256_srli_epi32
#define IS_ZERO(bits) _mm256_cmpeq_epi32(bits, _mm256_setzero_si256())
#define LANES_WHERE(mask) _mm256_movemask_ps(_mm256_castsi256_ps(mask))

/* A state's words: where each digit may stand, by digit * 3 + band; from TAKEN, the filled cells;
 * and from SINGLES, the open cells that have one candidate. */
enum { LANES = 8, TAKEN = 27, SINGLES = 30, WORDS = 33 };

typedef struct {
    uint32_t state[WORDS][LANES];
    uint32_t fixed[27][LANES]; /* where a digit does stand */
    uint32_t pairs[3][LANES];  /* the open cells with two candidates */
    uint32_t peers[3][30][3];  /* by band and cell, and then by the peers' band */
    uint32_t stack[LANES][81][WORDS]; /* the other branch of each guess */
    int depth[LANES];
    Py_ssize_t puzzle[LANES];
} Lanes;

/* A word holds three 3x3 matrices. Their rows are the word's, their columns lie `step` bits apart,
 * and `last` has the bits of their last columns. This moves each column to the one before. */
AVX2 static inline __m256i turn_columns(__m256i bits, int step, uint32_t last) {
    return OR(AND(DOWN(bits, step), ALL(WHOLE_BAND & ~last)), AND(UP(bits, 2 * step), ALL(last)));
}

/* The places of the matrices that two of their bits would make up to a permutation. */
AVX2 static inline __m256i in_permutations(__m256i bits, int step, uint32_t last) {
    __m256i turned = turn_columns(bits, step, last);
    __m256i one = AND(OR(DOWN(bits, 10), UP(bits, 20)), OR(DOWN(turned, 20), UP(turned, 10)));
    __m256i other = AND(OR(DOWN(bits, 20), UP(bits, 10)), OR(DOWN(turned, 10), UP(turned, 20)));
    return turn_columns(OR(one, other), step, last);
}

/* Every cell of the rows that hold any of the bits. */
AVX2 static inline __m256i rows_of(__m256i bits) {
    __m256i carries = AND(_mm256_add_epi32(bits, ALL(WHOLE_BAND)), ALL(SPARE_BITS));
    return _mm256_sub_epi32(carries, DOWN(carries, 9));
}

/* Fit a digit's triads to its bands, and then its columns to its stacks. */
AVX2 static inline void fit_digit(__m256i cells[3]) {
    __m256i triads = _mm256_setzero_si256(), columns = triads;
    for (int band = 0; band < 3; band++) {
        __m256i any = OR(cells[band], OR(DOWN(cells[band], 1), DOWN(cells[band], 2)));
        triads = OR(triads, UP(AND(any, ALL(IN_EACH_ROW(0111))), band));
    }
    triads = in_permutations(triads, 3, IN_EACH_ROW(0700));
    for (int band = 0; band < 3; band++) {
        __m256i kept = AND(DOWN(triads, band), ALL(IN_EACH_ROW(0111)));
        cells[band] = AND(cells[band], _mm256_sub_epi32(UP(kept, 3), kept));
        __m256i any = OR(cells[band], OR(DOWN(cells[band], 10), DOWN(cells[band], 20)));
        columns = OR(columns, UP(AND(any, ALL(0777)), 10 * band));
    }
    columns = in_permutations(columns, 1, IN_EACH_ROW(0444));
    for (int band = 0; band < 3; band++) {
        __m256i kept = AND(DOWN(columns, 10 * band), ALL(0777));
        cells[band] = AND(cells[band], _mm256_mullo_epi32(kept, ALL(IN_EACH_ROW(1))));
    }
}

/* One pass over the digits. It gives a bit for each lane that has failed, and each that is stuck. */
AVX2 static inline void propagate_lanes(Lanes *lanes, int *failed, int *stuck) {
    const __m256i zero = _mm256_setzero_si256(), ones = ALL(IN_EACH_ROW(1));
    __m256i taken[3], has_failed = zero, progress = zero;
    for (int band = 0; band < 3; band++) taken[band] = LOAD(lanes->state[TAKEN + band]);
    for (int word = 0; word < 27; word += 3) {
        __m256i cells[3];
        for (int band = 0; band < 3; band++) {
            __m256i lost = WITHOUT(taken[band], LOAD(lanes->fixed[word + band]));
            cells[band] = WITHOUT(LOAD(lanes->state[word + band]), lost);
            __m256i singles = AND(cells[band], LOAD(lanes->state[SINGLES + band]));
            cells[band] = OR(WITHOUT(cells[band], rows_of(singles)), singles);
        }
        fit_digit(cells);
        has_failed = OR(has_failed, IS_ZERO(cells[0]));
        for (int band = 0; band < 3; band++) {
            __m256i beyond_first = AND(cells[band], _mm256_sub_epi32(cells[band], ones));
            __m256i fixed = WITHOUT(cells[band], rows_of(beyond_first));
            taken[band] = OR(taken[band], fixed);
            STORE(lanes->fixed[word + band], fixed);
            STORE(lanes->state[word + band], cells[band]);
        }
    }
    for (int band = 0; band < 3; band++) {
        __m256i once = zero, twice = zero, thrice = zero;
        for (int word = band; word < 27; word += 3) {
            __m256i cells = LOAD(lanes->state[word]);
            thrice = OR(thrice, AND(twice, cells));
            twice = OR(twice, AND(once, cells));
            once = OR(once, cells);
        }
        /* A cell fails if it is empty, or if it was a single and its row had another. */
        __m256i failing = OR(WITHOUT(ALL(WHOLE_BAND), once), WITHOUT(LOAD(lanes->state[SINGLES + band]), taken[band]));
        __m256i singles = WITHOUT(once, OR(twice, taken[band]));
        has_failed = OR(has_failed, _mm256_cmpgt_epi32(failing, zero));
        progress = OR(progress, OR(singles, WITHOUT(taken[band], LOAD(lanes->state[TAKEN + band]))));
        STORE(lanes->state[SINGLES + band], singles);
        STORE(lanes->pairs[band], WITHOUT(twice, OR(thrice, taken[band])));
        STORE(lanes->state[TAKEN + band], taken[band]);
    }
    *failed = LANES_WHERE(has_failed);
    *stuck = LANES_WHERE(IS_ZERO(progress));
}

AVX2 static inline void load_puzzle(Lanes *lanes, int lane, const uint8_t *puzzle) {
    uint8_t padded[96] = {0};
    memcpy(padded, puzzle, 81);
    for (int band = 0; band < 3; band++) {
        uint32_t given[9], givens = 0;
        for (int digit = 0; digit < 9; digit++) {
            __m256i wanted = _mm256_set1_epi8((char)('1' + digit));
            uint32_t cells = (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(LOAD(padded + 27 * band), wanted));
            givens |= given[digit] = (cells & 0777) | (cells & 0777000) << 1 | (cells & 0777000000) << 2;
        }
        for (int digit = 0; digit < 9; digit++)
            lanes->state[digit * 3 + band][lane] = (WHOLE_BAND & ~givens) | given[digit];
        lanes->state[TAKEN + band][lane] = 0;
        lanes->state[SINGLES + band][lane] = givens;
    }
    for (int word = 0; word < 27; word++) lanes->fixed[word][lane] = 0;
    lanes->depth[lane] = 0;
}

AVX2 static inline void write_solution(const Lanes *lanes, int lane, uint8_t *text) {
    for (int word = 0; word < 27; word++)
        for (int row = 0; row < 3; row++)
            text[word % 3 * 27 + row * 9 + lowest_bit(lanes->state[word][lane] >> 10 * row)] = (uint8_t)('1' + word / 3);
}

/* The cell to guess in, as band * 32 + bit: one with the fewest candidates, and most open peers. */
AVX2 static inline int choose_cell(const Lanes *lanes, int lane) {
    uint32_t open[3], cells[3];
    for (int band = 0; band < 3; band++) {
        open[band] = WHOLE_BAND & ~lanes->state[TAKEN + band][lane];
        cells[band] = lanes->pairs[band][lane];
    }
    int has_pairs = (cells[0] | cells[1] | cells[2]) != 0, best = 0;
    for (int band = 0; band < 3; band++)
        for (uint32_t left = has_pairs ? cells[band] : open[band]; left; left &= left - 1) {
            int bit = lowest_bit(left), score = 9 * 32;
            for (int other = 0; other < 3; other++)
                score += _mm_popcnt_u32(lanes->peers[band][bit][other] & open[other]);
            for (int word = band; !has_pairs && word < 27; word += 3)
                score -= 32 * (lanes->state[word][lane] >> bit & 1);
            score = score << 7 | (127 - band * 32 - bit);
            best = score > best ? score : best;
        }
    return 127 - (best & 127);
}

/* Try a cell's first candidate, and stack the state without it. */
AVX2 static inline void guess(Lanes *lanes, int lane) {
    int cell = choose_cell(lanes, lane), band = cell >> 5;
    uint32_t bit = 1u << (cell & 31), digits = 0, *other = lanes->stack[lane][lanes->depth[lane]++];
    for (int word = 0; word < WORDS; word++) other[word] = lanes->state[word][lane];
    for (int digit = 0; digit < 9; digit++) {
        digits |= (other[digit * 3 + band] >> (cell & 31) & 1) << digit;
        lanes->state[digit * 3 + band][lane] &= ~bit;
    }
    int word = lowest_bit(digits) * 3 + band;
    other[word] ^= bit;
    other[SINGLES + band] = lanes->pairs[band][lane] & bit;
    lanes->state[word][lane] |= bit;
    lanes->state[SINGLES + band][lane] = bit;
}

AVX2 static inline void backtrack(Lanes *lanes, int lane) {
    const uint32_t *state = lanes->stack[lane][--lanes->depth[lane]];
    for (int word = 0; word < WORDS; word++) lanes->state[word][lane] = state[word];
    for (int word = 0; word < 27; word += 3)
        for (int band = 0; band < 3; band++)
            lanes->fixed[word + band][lane] = state[word + band] & state[TAKEN + band];
}

static void find_peers(Lanes *lanes) {
    for (int band = 0; band < 3; band++)
        for (int bit = 0; bit < 30; bit++) {
            uint32_t *peers = lanes->peers[band][bit];
            peers[0] = peers[1] = peers[2] = IN_EACH_ROW(1) << bit % 10;
            peers[band] |= 0777u << bit / 10 * 10 | IN_EACH_ROW(7) << bit % 10 / 3 * 3;
        }
}

/* Count each puzzle's solutions up to two, and write its first as a line. `counts` starts at 0.
 * Returns 0 if there is no memory. */
AVX2 static int solve_all_avx2(const uint8_t *puzzles, Py_ssize_t count, uint8_t *counts, uint8_t *lines) {
    Lanes *lanes = (Lanes *)_mm_malloc(sizeof(Lanes), 64);
    if (!lanes) return 0;
    memset(lanes, 0, offsetof(Lanes, peers));
    find_peers(lanes);
    Py_ssize_t next = 0;
    int busy = 0, failed, stuck;
    for (;;) {
        for (; next < count && busy != 255; next++) {
            int lane = lowest_bit(~busy);
            load_puzzle(lanes, lane, puzzles + 81 * next);
            lanes->puzzle[lane] = next;
            busy |= 1 << lane;
        }
        if (!busy) break;
        propagate_lanes(lanes, &failed, &stuck);
        for (int waiting = stuck & ~failed & busy; waiting; waiting &= waiting - 1) {
            int lane = lowest_bit(waiting);
            const uint32_t(*taken)[LANES] = lanes->state + TAKEN;
            if ((taken[0][lane] & taken[1][lane] & taken[2][lane]) != WHOLE_BAND) {
                guess(lanes, lane);
                continue;
            }
            if (counts[lanes->puzzle[lane]]++) lanes->depth[lane] = 0;
            else write_solution(lanes, lane, lines + 82 * lanes->puzzle[lane]);
            failed |= 1 << lane;
        }
        for (int waiting = failed & busy; waiting; waiting &= waiting - 1) {
            int lane = lowest_bit(waiting);
            if (lanes->depth[lane]) backtrack(lanes, lane);
            else busy ^= 1 << lane;
        }
    }
    _mm_free(lanes);
    return 1;
}

#else
#define solve_all_avx2(...) 0
#endif
