# C types for solver_kernel.py.
cimport cython
from gridhouse.core.bits cimport lowest_bit

ctypedef unsigned int word

cdef word ROW, BAND, EVERY_ROW
cdef int FIXED, OPEN, STATE_SIZE
cdef word[512] TRIADS, ALONE, BAND_FIT, STACK_FIT
cdef word[243] PEERS

@cython.locals(bits=int, fitting=int, permutation=int, triad=int, cell=int, band=int)
cdef void _build_tables()
@cython.locals(triads=word)
cdef inline word _fit_band(word cells) noexcept nogil
cdef inline word _columns(word cells) noexcept nogil
cdef inline word _fit_stack(word columns) noexcept nogil
cdef inline word _alone_in_row(word cells) noexcept nogil
cdef inline int _count_bits(word bits) noexcept nogil
cdef inline void _place(word* state, int digit, word cell) noexcept nogil
@cython.locals(at=int, top=word, middle=word, bottom=word, columns=word, kept=word)
cdef inline bint _narrow(word* state, int digit) noexcept nogil
cdef inline void _store(word* state, int at, int band, word cells) noexcept nogil
@cython.locals(digits=word, lost=word)
cdef inline word _crowded_out(word* state) noexcept nogil
@cython.locals(once=word, twice=word, thrice=word, singles=word)
cdef bint _settle(word* state, word changed, word* pairs) noexcept nogil
@cython.locals(digits=word)
cdef inline word _candidates(word* state, int band, int spot) noexcept nogil
@cython.locals(best=int, best_score=int, score=int, cell=int, cells=word)
cdef int _choose_cell(word* state, word* pairs) noexcept nogil

@cython.final
cdef class _Search:
    cdef long long limit, found
    cdef word[82][57] stack
    cdef word[3] pairs
    cdef word[27] first
    @cython.locals(state=cython.p_uint, digit=int, cell=word)
    cdef bint load(self, const unsigned char* puzzle) noexcept
    @cython.locals(state=cython.p_uint, guess=cython.p_uint, cell=word)
    cdef void run(self, int depth, word changed) noexcept nogil
    @cython.locals(cells=word, text=bytearray)
    cdef str solution(self)

cdef _check(bytes puzzle)
cpdef tuple search(bytes puzzle, long long limit)
cpdef bint has_rival(bytes puzzle, int cell, int digit) except -1
