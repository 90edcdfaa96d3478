# C types for units_kernel.py.
cimport cython
from gridhouse.core.native cimport lowest_bit

cdef short[2916] MEMBER, UNIT, SLOT_BIT
cdef signed char[512] COUNT

@cython.locals(cell=int, box=int, column=int, row=int, digit=int, candidate=int, bits=int)
cdef void _build_tables()
cdef void _enter(int candidate, int kind, int unit, int slot) noexcept
@cython.locals(tenths=int)
cpdef int length_rating(int length) except -1

cdef class Units:
    cdef short[324] slots
    cdef short[729] candidates
    cdef int count
    @cython.locals(digit=int, candidate=int, at=int)
    cdef void _add(self, int cell, int digits) noexcept
    @cython.locals(unit=int, cell=int, digits=int)
    cdef void _load(self, short *slots) noexcept
