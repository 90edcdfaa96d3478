# C types for wings_kernel.py.
cimport cython
from gridhouse.core.native cimport lowest_bit

cdef int[81] HOUSE_BITS
cdef int[1024] COUNT
cdef int[243] HOUSE_CELL
cdef int[1620] PEER

@cython.final
cdef class WingScan:
    cdef int[81] masks, pairs
    cdef int[6] body
    cdef int[10] within
    cdef int pair_count, size
    @cython.locals(pivot=int, centre=int, index=int, later=int, one=int, other=int, digit=int)
    cpdef list pincers(self, int pivot_size)
    @cython.locals(index=int, cell=int)
    cdef bint _pinches(self, int pivot, int one, int other, int digit) noexcept
    @cython.locals(house=int)
    cpdef list large_wings(self, int size)
    @cython.locals(spot=int, cell=int)
    cdef void _grow(self, int house, int start, int length, int digits, list found) except *
    @cython.locals(digit=int, index=int, left=int, tip=int, pair=int, low=int, high=int, removable=int)
    cdef void _attach(self, int house, int digits, list found) except *
    @cython.locals(left=int, digit=int, source=int, index=int, cell=int)
    cdef void _report(self, int house, int tip, int removable, list found) except *
    @cython.locals(index=int)
    cdef int _holder(self, int digit) noexcept
    @cython.locals(index=int)
    cdef bint _in_body(self, int cell) noexcept
