# C types for exclusion_kernel.py.
cimport cython

cdef int[81] HOUSE_BITS
cdef int[1024] COUNT

@cython.final
cdef class ExclusionScan:
    cdef int[81] masks, small_peer_count
    cdef int[1620] small_peers
    cdef int[20] shared, witnesses
    cdef int[3] cells, possible
    cdef int size, shared_count, witness_count
    @cython.locals(witness=int, cell=int)
    cdef void _list_witnesses(self) noexcept
    cdef bint _sees(self, int cell, int other) noexcept
    @cython.locals(first=int, second=int, index=int)
    cpdef list exclusions(self)
    @cython.locals(index=int, count=int, witness=int, sees=int, may_empty=int)
    cdef void _try(self, int last, list found) except *
    @cython.locals(first=int, second=int, last=int, firsts=int, seconds=int, one=int, two=int, clashes=int)
    cdef bint _all_possible(self) noexcept
    @cython.locals(index=int, left=int)
    cdef int _open_to(self, int cell, int taken, int clashes) noexcept
    cdef void _note(self, int first, int second, int last) noexcept
