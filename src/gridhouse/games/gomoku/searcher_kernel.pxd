# C types for searcher_kernel.py.
cimport cython

from gridhouse.games.gomoku.lines_kernel cimport Lines, wide

cdef int CLOCK_MASK
cdef wide ANY_NUMBER

cdef class Searcher:
    cdef readonly Lines lines
    cdef readonly wide nodes
    cdef readonly bint stopped
    cdef wide last_node
    cdef double deadline

    cdef void _begin(self, int colour, wide nodes, double deadline) except *
    cdef bint _is_late(self) noexcept nogil
