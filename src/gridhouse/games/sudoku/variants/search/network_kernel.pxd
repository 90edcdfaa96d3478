# C types for network_kernel.py.
cimport cython
from gridhouse.core.native cimport lowest_bit
from gridhouse.games.sudoku.variants.search.primitives cimport bit64, count_bits, new_ints, new_words
from libc.stdint cimport uint64_t

cdef int MOST_STATES, MOST_RESTS, LARGEST_WEIGHT

@cython.locals(state=int, digits=int, after=int, before=int, first=int, states=int, kept=int, edges=cython.p_int, ends=cython.p_int, blocks=list, table=list, at=int, total=int)
cdef list _encode_automaton(object layers, int all_digits)

cdef class Network:
    cdef list blocks
    cdef int size, cell_count, all_digits, span, count, words
    cdef int house_count, first_sum, first_automaton, most_states, most_edges, most_sets
    cdef bint is_impossible
    cdef int[256] allowed
    cdef int[257] first_arc
    cdef int* arcs
    cdef int* supports
    cdef int* code
    cdef int* starts
    cdef int* rests
    cdef uint64_t* scopes
    cdef uint64_t* peers
    cdef uint64_t* watchers

    @cython.locals(cell=int, checked=list, named=uint64_t[4])
    cdef list checked_cells(self, object cells)
    cdef bint sees(self, int cell, int other) noexcept
    @cython.locals(cell=int, other=int)
    cdef int separate(self, list cells) except -1
    @cython.locals(first=int, second=int, digit=int, mask=int, is_apart=bint, table=list, supports=tuple)
    cdef int add_pair(self, dict pairs, list cells, object given) except -1
    @cython.locals(cell=int, other=int, at=int, weight=int, groups=list, group=list, fits=bint)
    cdef list groups(self, list cells, list weights)
    @cython.locals(first=int, second=int, at=int, digit=int, other=int, mask=int, low=int, tables=dict, arcs=list, table=tuple, is_apart=bint, ends=cython.p_int)
    cdef int store_pairs(self, dict pairs) except -1
    @cython.locals(at=int, index=int, record=list, cell=int, table=list)
    cdef int store(self, list records, list tables) except -1
    @cython.locals(at=int, index=int, listed=int, house=int, length=int, place=int, cell=int)
    cdef int store_rests(self) except -1
