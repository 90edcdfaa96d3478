# C types for strong_links_kernel.py.
cimport cython
from gridhouse.core.native cimport lowest_bit

cdef int[81] HOUSE_BITS
cdef int[1024] COUNT
cdef int[243] HOUSE_CELL, CELL_HOUSE, CELL_SPOT_BIT
cdef int[27] SEARCH_ORDER
cdef int[2700] FRUITLESS

@cython.locals(search=_Search, digit=int)
cpdef list joined_links(list masks, int size, bint thorough)

@cython.final
cdef class _Search:
    cdef int[81] masks, places, targets
    cdef int[36] house, touched
    cdef int[72] spots, within
    cdef int[27] in_house
    cdef int[4] path
    cdef int size, digit, ends, target_count, reach
    cdef bint thorough
    cdef list found
    @cython.locals(count=int, cell=int, index=int, house=int, at=int, is_same=bint)
    cdef void run(self, int digit) except *
    @cython.locals(cell=int, index=int, start=int, own=int)
    cdef void _search(self, int count) except *
    cdef void _split(self, int house, int spots) noexcept
    @cython.locals(heart=int, row=int, column=int, across=int, down=int, house=int, at=int)
    cdef bint _split_cross(self, int box, int spots) noexcept
    @cython.locals(filled=int, last=int, index=int)
    cdef void _split_in_thirds(self, int house, int spots, int third, int stride) noexcept
    @cython.locals(link=int, end=int, left=int, houses=int)
    cdef void _add(self, int house, int first, int spots) noexcept
    @cython.locals(joint=int, is_last=bint, end=int)
    cdef void _extend(self, int length, int used) except *
    @cython.locals(index=int, houses=int, end=int, closes=bint)
    cdef void _report(self, int far_end, int used) except *
