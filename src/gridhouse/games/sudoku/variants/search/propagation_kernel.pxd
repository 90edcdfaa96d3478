# C types for propagation_kernel.py.
cimport cython
from gridhouse.core.native cimport lowest_bit
from gridhouse.games.sudoku.variants.search.filters_kernel cimport Filters
from gridhouse.games.sudoku.variants.search.network_kernel cimport Network
from gridhouse.games.sudoku.variants.search.primitives cimport (
    bit64, copy_ints, copy_words, new_ints, new_words, shifted,
)
from libc.stdint cimport uint64_t

@cython.final
cdef class Propagator(Network):
    cdef Filters filters
    cdef int queued, failed_cell, failed_index
    cdef int[256] masks
    cdef uint64_t[68] places
    cdef uint64_t* excluded
    cdef uint64_t* saved_excluded
    cdef int* queue
    cdef int* saved_masks
    cdef uint64_t* saved_places
    cdef uint64_t* pending

    @cython.locals(cell=int, mask=int, is_possible=bint)
    cdef bint load(self, object masks) except -1
    cdef void save(self, int slot) noexcept
    cdef void restore(self, int slot) noexcept
    @cython.locals(lost=int, base=int, bit=uint64_t, word=int, words=int)
    cdef inline bint narrow(self, int cell, int mask) noexcept
    @cython.locals(cell=int)
    cdef inline bint eliminate(self, int digit, int word, uint64_t cells) noexcept
    @cython.locals(cell=int, mask=int, digit=int, word=int, at=int, table=int, other=int)
    cdef inline bint follow_cells(self) noexcept
    @cython.locals(span=int, digit=int, word=int, at=int, other=int, cells=uint64_t, common=uint64_t[4])
    cdef inline bint exclude(self, int index, int digits) noexcept
    @cython.locals(once=int, twice=int, thrice=int, often=int, fixed=int, mask=int, at=int, hidden=int, few=uint64_t)
    cdef inline bint filter_house(self, int index, int start) noexcept
    @cython.locals(claimed=int, at=int, end=int, others=int, place=int)
    cdef inline int claimed_digits(self, int index) noexcept
    @cython.locals(length=int, at=int, holds=bint)
    cdef inline bint run_filter(self, int index, int start) noexcept
    @cython.locals(word=int, waiting=uint64_t)
    cdef inline int next_pending(self, int index) noexcept
    @cython.locals(index=int, holds=bint, next_cheap=int, next_automaton=int)
    cdef bint propagate(self) noexcept
