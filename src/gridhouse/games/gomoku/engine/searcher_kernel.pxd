# C types for searcher_kernel.py.
cimport cython
from libc.stdint cimport int64_t
from gridhouse.core.native cimport monotonic
from gridhouse.games.gomoku.engine.lines_kernel cimport Lines
from gridhouse.games.gomoku.engine.network_kernel cimport Network

cdef int CLOCK_MASK, EMPTY, CLOSED_FOUR, LINE_OF_FIVE
cdef int DEAD, SUSPECT, LONE_FOUR, FOUR_THREE, UNSTOPPABLE_FOUR, FIVE, NO_THREAT
cdef int[4] STEP
cdef int64_t NO_NODE_LIMIT

cdef class Searcher:
    cdef readonly Lines lines
    cdef readonly Network network
    cdef readonly int64_t nodes
    cdef readonly bint stopped
    cdef public double deadline
    cdef int64_t last_node, stamp
    cdef bint depends_on_foul
    cdef int64_t[1024] zone
    cdef int[401] fours

    cdef void _begin(self, int colour, int64_t nodes, double deadline) except *
    cdef bint _should_stop(self) noexcept nogil
    @cython.locals(row=int, point=int)
    cdef int _list_empty(self, int *found, int end) noexcept nogil
    cdef bint _threatens_vcf(self, int colour, int fours) noexcept nogil
    @cython.locals(is_in_zone=bint)
    cdef bint _may_defend(self, int me, int point) noexcept nogil
    @cython.locals(index=int, point=int, threat=int, first=int, win=int, useless=int)
    cdef int _vcf(self, int me, int last, int fours) noexcept nogil
    @cython.locals(threat=int, plies=int)
    cdef int _try_four(self, int me, int point, int fours) noexcept nogil
    @cython.locals(reply=int, plies=int)
    cdef int _plies_after_four(self, int me, int four, int fours) noexcept nogil
    @cython.locals(shapes=int64_t, best=int)
    cdef bint _makes(self, int colour, int point, int least) noexcept nogil
    @cython.locals(direction=int, steps=int, point=int)
    cdef void _mark_zone(self, int colour, int centre, int least) noexcept nogil
