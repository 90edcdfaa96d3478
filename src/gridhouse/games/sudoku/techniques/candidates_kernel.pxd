# C types for candidates_kernel.py.
cimport cython
from gridhouse.core.native cimport lowest_bit

cdef int[243] HOUSE_CELL, CELL_HOUSE, CELL_SPOT
cdef int[1024] COUNT

@cython.locals(house=int, spot=int, cell=int, bits=int)
cdef void _build_tables()
cdef void _check(int cell, int digit) except *

@cython.final
cdef class Candidates:
    cdef readonly int[81] digits, masks
    cdef readonly int[270] spots
    cdef readonly int[27] empty
    cdef readonly int unsolved
    cdef int[10] _items
    cpdef place(self, int cell, int digit)
    cpdef eliminate(self, int cell, int digit)
    @cython.locals(kind=int)
    cdef void _remove(self, int cell, int digit) noexcept
    cpdef hidden_single(self)
    @cython.locals(highest=int)
    cpdef int place_hidden_singles(self) except -1
    @cython.locals(most_empty=int, house=int, at=int)
    cdef int _find_hidden(self) noexcept
    cdef int _grade(self, int house) noexcept
    cdef int _only_cell(self, int at) noexcept
    cpdef naked_single(self)
    @cython.locals(base=int, cover=int, first=int, shared=int, spots=int)
    cpdef list locked_candidates(self, int base_kind, int cover_kind)
    cpdef list naked_sets(self, int size)
    cpdef list hidden_sets(self, int size)
    cpdef list fish(self, int size, int kind)
    @cython.locals(wanted=int, index=int)
    cdef void _closed_sets(self, int label, int size, int start, int members, int union, list found) except *
