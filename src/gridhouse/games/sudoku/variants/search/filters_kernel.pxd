# C types for filters_kernel.py.
cimport cython
from gridhouse.core.native cimport highest_bit, lowest_bit
from gridhouse.games.sudoku.variants.search.network_kernel cimport Network
from gridhouse.games.sudoku.variants.search.primitives cimport (
    bit64, new_ints, shifted,
)
from libc.stdint cimport uint64_t

cdef int MOST_OPEN

@cython.final
cdef class Filters:
    cdef list blocks
    cdef int* code
    cdef int* fitting
    cdef int* marks
    cdef int* reached
    cdef int* edges
    cdef int size, all_digits, required, triple_count, excess
    cdef int[258] masks
    cdef int[257] ends
    cdef int[17] open, trial, kept
    cdef int[256] lows, highs
    cdef int[12] triples
    cdef int[4] weights, bases
    cdef uint64_t[4] prefixes, sums

    cdef int attach(self, Network net) except -1
    @cython.locals(once=int, twice=int, fixed=int, mask=int, changed=int, at=int, news=int, first=int, second=int)
    cdef inline bint fit_set(self, int count, int digits) noexcept
    @cython.locals(length=int, count=int, union=int, fixed=int, mask=int, digits=int, at=int, is_open=int, fitting=int, index=int, is_possible=bint)
    cdef bint digit_sets(self, int start, int claimed) noexcept
    @cython.locals(length=int, shapes=int, groups=int, group=int, first=int, end=int, at=int, weight=int, mask=int,
                   low=int, high=int, least=int, most=int, lowest=int, highest=int, above=int, below=int,
                   count=int, total=int, kept=int, changed=int)
    cdef bint linear_sum(self, int start) noexcept
    @cython.locals(up=int, down=int, lowest=int, highest=int)
    cdef inline int within_bounds(self, int group, int weight, int above_least, int below_most) noexcept
    @cython.locals(length=int, total=int, shapes=int, count=int, end=int, group=int, weight=int, first=int, room=int,
                   at=int, mask=int, sums=uint64_t)
    cdef int gather_triples(self, int start) noexcept
    @cython.locals(first=int, second=int, third=int, others=int, one=int, two=int, sums=uint64_t)
    cdef inline uint64_t triple_sums(self, int at) noexcept
    @cython.locals(first=int, second=int, third=int, others=int, one=int, two=int, fitting=int, kept_first=int, kept_second=int, kept_third=int)
    cdef inline void keep_sums(self, int at, uint64_t wanted) noexcept
    @cython.locals(at=int, sums=uint64_t, reach=uint64_t, targets=uint64_t, wanted=uint64_t, offset=int, value=int, count=int, total=int)
    cdef bint subset_sum(self) noexcept
    @cython.locals(length=int, table=int, done=int, count=int, live=int, layer=int, mask=int, state=int, edge=int, after=int, kept=int, at=int, end=int, first=int,
                   code=cython.p_int, edges=cython.p_int, marks=cython.p_int, reached=cython.p_int)
    cdef bint automaton(self, int start) noexcept
