# C types for loops_kernel.py.
cimport cython
from gridhouse.core.native cimport lowest_bit
from gridhouse.games.sudoku.techniques.chains.units_kernel cimport (
    COUNT, MEMBER, SLOT_BIT, UNIT, Units, length_rating
)

@cython.final
cdef class Loops(Units):
    cdef short[2916] strong
    cdef short[20412] weak
    cdef short[729] strong_count, weak_count, queue, length
    cdef short[1458] cause
    cdef int[1458] seen
    cdef int[729] sees_start, closes, marked
    cdef int[81] in_cycle
    cdef signed char[729] skipped
    cdef int stamp, mark, queued, bound, cycle, refutation, longest_cycle, longest_refutation
    cdef bint every
    cdef list found, removed
    @cython.locals(index=int, start=int, choices=int)
    cpdef list search(self, bint in_cells, bint in_houses, int cycle, int refutation)
    @cython.locals(index=int, candidate=int, count=int, kind=int, unit=int, slot=int)
    cdef void _list_strong_links(self, bint in_cells, bint in_houses) noexcept
    @cython.locals(index=int, candidate=int, count=int, at=int, slots=int, other=int)
    cdef void _list_weak_links(self, bint in_cells) noexcept
    @cython.locals(
        at=int, head=int, refuter=int, refuted_in=int, true=int, false=int, length=int,
        may_close=bint,
    )
    cdef void _suppose_true(self, int start) except *
    @cython.locals(at=int, head=int, true=int, length=int)
    cdef void _suppose_false(self, int start) except *
    cdef void _begin(self, int fact) noexcept
    @cython.locals(at=int, true=int)
    cdef inline void _deny(self, int false, int cause, int length) noexcept
    @cython.locals(fact=int)
    cdef void _try_cycle(self, int true, int false) except *
    @cython.locals(at=int, slots=int)
    cdef void _mark_peers(self, int candidate) noexcept
    @cython.locals(at=int, slots=int, peer=int)
    cdef void _remove_marked_peers(self, int candidate) except *
    cdef list _path(self, int fact)
    @cython.locals(cost=int)
    cdef void _offer(self, int rating, list path, list removed) except *
    cdef void _limit_lengths(self) except *
    @cython.locals(length=int, stride=int)
    cdef int _longest(self, int rating) except -1

cdef int _cost(int rating, int length) except -1
