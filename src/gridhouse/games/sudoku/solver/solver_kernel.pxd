# C types for solver_kernel.py.
cimport cython
from gridhouse.core.native cimport has_avx2, lowest_bit
from libc.stdint cimport uint32_t

cdef extern from "gridhouse/games/sudoku/solver/lanes.h" nogil:
    bint solve_all_avx2(
        const unsigned char *puzzles, Py_ssize_t count, unsigned char *counts, unsigned char *lines
    ) noexcept

cdef uint32_t ROW, BAND, EVERY_ROW
cdef int FIXED, OPEN, STATE_SIZE
cdef uint32_t[512] TRIADS, ALONE, BAND_FIT, STACK_FIT
cdef uint32_t[243] PEERS

@cython.locals(bits=int, fitting=int, permutation=int, triad=int, cell=int, band=int)
cdef void _build_tables()
@cython.locals(triads=uint32_t)
cdef inline uint32_t _fit_band(uint32_t cells) noexcept nogil
cdef inline uint32_t _columns(uint32_t cells) noexcept nogil
cdef inline uint32_t _fit_stack(uint32_t columns) noexcept nogil
cdef inline uint32_t _alone_in_row(uint32_t cells) noexcept nogil
cdef inline int _count_bits(uint32_t bits) noexcept nogil
cdef inline void _place(uint32_t* state, int digit, uint32_t cell) noexcept nogil
@cython.locals(at=int, top=uint32_t, middle=uint32_t, bottom=uint32_t, columns=uint32_t, kept=uint32_t)
cdef inline bint _narrow(uint32_t* state, int digit) noexcept nogil
cdef inline void _store(uint32_t* state, int at, int band, uint32_t cells) noexcept nogil
@cython.locals(digits=uint32_t, lost=uint32_t)
cdef inline uint32_t _stale_digits(uint32_t* state) noexcept nogil
@cython.locals(once=uint32_t, twice=uint32_t, thrice=uint32_t, singles=uint32_t)
cdef bint _propagate(uint32_t* state, uint32_t changed, uint32_t* pairs) noexcept nogil
@cython.locals(digits=uint32_t)
cdef inline uint32_t _candidates(uint32_t* state, int band, int spot) noexcept nogil
@cython.locals(best=int, best_score=int, score=int, cell=int, cells=uint32_t)
cdef int _choose_cell(uint32_t* state, uint32_t* pairs) noexcept nogil

@cython.final
cdef class _Search:
    cdef long long limit, found
    cdef uint32_t[82][57] stack
    cdef uint32_t[3] pairs
    cdef uint32_t[27] first
    @cython.locals(state=cython.p_uint, digit=int, cell=uint32_t)
    cdef bint load(self, const unsigned char* puzzle) noexcept
    @cython.locals(state=cython.p_uint, guess=cython.p_uint, cell=uint32_t)
    cdef void run(self, int depth, uint32_t changed) noexcept nogil
    @cython.locals(cells=uint32_t, text=bytearray)
    cdef str solution(self)

cdef _check(bytes puzzle)
cpdef tuple search(bytes puzzle, long long limit)
@cython.locals(counts=bytearray, lines=bytearray, total=Py_ssize_t)
cpdef tuple search_all(bytes puzzles, bint vectorised=*)
cpdef bint has_other_solution(bytes puzzle, int cell, int digit) except -1
