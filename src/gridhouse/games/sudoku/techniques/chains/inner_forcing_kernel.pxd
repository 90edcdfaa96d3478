# C types for inner_forcing_kernel.py.
cimport cython
from gridhouse.core.native cimport lowest_bit
from gridhouse.games.sudoku.techniques.chains.inner_kernel cimport ZOBRIST, InnerSearch
from gridhouse.games.sudoku.techniques.chains.reach_kernel cimport Reach
from gridhouse.games.sudoku.techniques.chains.units_kernel cimport COUNT, MEMBER, SLOT_BIT, UNIT

cdef int _DOUBLE, _CELL, _REGION, _CONTRADICTION

cdef class InnerForcing(InnerSearch):
    cdef bint dynamic
    cdef int size, cause_count, start, conflict, found_count, offers, visit, stamp
    cdef short[324] left
    cdef int[729] position_of
    cdef int[1458] starts, ends, denied, bounds, sources, found, tally, visited
    cdef long long[1458] keys
    cdef int[9] cases, goals
    cdef int[731] stack
    cdef int[13122] in_case
    # 1,458 trails of up to 730 facts
    cdef short[1064340] facts, depths, lengths
    cdef int[1064340] reasons
    cdef short[1253880] causes
    @cython.locals(index=int, candidate=int, choices=int, at=int, unit=int, slots=int, is_first=bint)
    cdef int _search(self, Reach reach) except -1
    @cython.locals(fact=int, candidate=int)
    cdef void _reset(self) noexcept
    @cython.final
    @cython.locals(found=bint, at=int)
    cdef inline bint _has_strong_link(self, int candidate) noexcept
    @cython.final
    @cython.locals(unit=int, head=int, fact=int, first_new=int, at=int, slots=int, position=int)
    cdef void _follow(self, int assumption) noexcept
    @cython.final
    @cython.locals(
        candidate=int, depth=int, length=int, at=int, unit=int, slots=int, rival=int, known=int
    )
    cdef inline void _eliminate_peers(self, int position) noexcept
    @cython.final
    @cython.locals(
        candidate=int, known=int, lost=int, reason=int, count=int, depth=int, cause=int, at=int,
        length=int,
    )
    cdef inline void _add_single(self, int unit, int slot_bit) noexcept
    @cython.final
    @cython.locals(position=int)
    cdef inline void _record(self, int fact, int reason, int depth, int length) noexcept
    @cython.final
    cdef int _length(self, int position) noexcept
    @cython.final
    @cython.locals(done=int, count=int, position=int, reason=int, at=int)
    cdef int _visit(self, int goal) noexcept
    @cython.final
    @cython.locals(fact=int)
    cdef inline int _push(self, int position, int count) noexcept
    @cython.locals(length=int)
    cdef void _refute(self, int assumption) noexcept
    @cython.final
    @cython.locals(count=int, slots=int)
    cdef inline int _list_cases(self, int form, int source) noexcept
    @cython.locals(
        count=int, first=int, holds=int, position=int, fact=int, length=int, case=int, at=int
    )
    cdef void _compare(self, int form, int source) noexcept
    @cython.final
    @cython.locals(
        case=int, assumption=int, stamp=int, common=int, position=int, fact=int, is_common=int
    )
    cdef bint _tally(self, int count) noexcept
    @cython.final
    cdef inline void _offer(self, int cost, int source, int conclusion) noexcept
    @cython.locals(index=int, conclusion=int, at=int)
    cdef void _sort(self) noexcept
    cdef int _list_removed(self, int index) except -1
    @cython.locals(
        form=int, source=int, denied=int, last=int, holds=int, count=int, case=int, position=int
    )
    cdef int _list_goals(self, int conclusion) noexcept
    @cython.locals(conclusion=int, form=int, goal=int, at=int, position=int)
    cdef void _measure(self, int index) except *
    @cython.locals(conclusion=int, form=int, goal=int, at=int)
    cdef object _proof(self, int index)
    @cython.locals(fact=int, reason=int, at=int, unit=int, kind=int)
    cdef tuple _link(self, int position)
