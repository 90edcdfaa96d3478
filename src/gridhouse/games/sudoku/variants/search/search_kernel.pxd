# C types for search_kernel.py.
cimport cython
from gridhouse.core.native cimport lowest_bit
from gridhouse.games.sudoku.variants.search.primitives cimport check_signals, count_bits
from gridhouse.games.sudoku.variants.search.propagation_kernel cimport Propagator
from libc.stdint cimport int64_t

cdef int[17] SHARES
cdef int BUMP, HALF_LIFE, MODULUS

@cython.final
cdef class Search:
    cdef Propagator net
    cdef readonly int64_t nodes
    cdef int64_t max_nodes, random
    cdef int depth, options, conflicts, most_fixed
    cdef int[256] seen, phases, cells, digits
    cdef int64_t[256] weights, priorities
    cdef int64_t[17] digit_weights

    cdef void set_priorities(self) noexcept
    cdef bint load(self, object masks, int64_t max_nodes) except -1
    @cython.locals(start=int, at=int)
    cdef bint branch(self, int cell, int digit, int mask) noexcept
    @cython.locals(best=int, best_score=int64_t, score=int64_t, bonus=int64_t, worst_digit=int, cell=int, mask=int,
                   once=int, twice=int, thrice=int, at=int, start=int)
    cdef int choose_cell(self) noexcept
    @cython.locals(mask=int)
    cdef int choose_digit(self, int cell) noexcept
    @cython.locals(net=Propagator, count=int, mask=int)
    cdef void save_phases(self) noexcept
    cdef bint backtrack(self) noexcept
    @cython.locals(cell=int, digit=int)
    cdef int descend(self, int64_t stop) except -2
    @cython.locals(text=bytearray)
    cdef bytes solution(self)
    @cython.locals(found=int64_t)
    cpdef int64_t enumerate(self, object masks, int64_t limit, int64_t max_nodes, list solutions) except -1
    @cython.locals(cell=int, digit=int, unseen=int, root=int)
    cpdef list true_candidates(self, object masks, int64_t max_nodes)
    @cython.locals(budget=int64_t, outcome=int)
    cpdef object random_solution(self, object masks, int64_t seed, int64_t max_nodes)
