# C types for implications_kernel.py.
cimport cython
from gridhouse.core.native cimport lowest_bit
from gridhouse.games.sudoku.techniques.chains.units_kernel cimport (
    COUNT, MEMBER, SLOT_BIT, UNIT, Units
)

cdef list _SPARE_TRAILS

@cython.final
cdef class Trail:
    cdef short[730] facts, depths, lengths
    cdef int[730] reasons
    cdef short[1458] numbers
    cdef int count, conflict

cdef class Propagator(Units):
    cdef short[324] left
    cdef int[730] visited, stack
    cdef int[18] causes
    cdef int visit, first_kind
    cdef bint dynamic
    cdef Trail trail
    cdef list made
    @cython.locals(trail=Trail, position=int)
    cdef Trail _new_trail(self)
    @cython.locals(trail=Trail, unit=int, next_false=int, first_new=int, position=int)
    cdef Trail _follow(self, int fact)
    cdef void _when_stuck(self) noexcept
    @cython.final
    @cython.locals(trail=Trail, candidate=int, depth=int, length=int, at=int, slots=int, fact=int)
    cdef inline void _eliminate_peers(self, int position) noexcept
    @cython.final
    @cython.locals(at=int, unit=int, slots=int)
    cdef inline void _find_singles(self, int false) noexcept
    @cython.locals(trail=Trail, count=int, depth=int, length=int, index=int)
    cdef void _infer(self, int fact, int confinement) noexcept
    @cython.final
    @cython.locals(trail=Trail, position=int)
    cdef inline void _record(self, int fact, int reason, int depth, int length) noexcept
    @cython.final
    @cython.locals(count=int, unit=int, second=int, lost=int)
    cdef inline int _list_causes(self, Trail trail, int reason) noexcept
    cdef int _length(self, Trail trail, int position) noexcept
    @cython.locals(done=int, count=int, index=int, cause=int)
    cdef int _visit(self, Trail trail, int position) noexcept
    @cython.locals(at=int, index=int, links=list, causes=list)
    cdef list _proof(self, Trail trail, int position, int second)
