# C types for lemmas_kernel.py.
cimport cython
from gridhouse.core.native cimport lowest_bit
from gridhouse.games.sudoku.techniques.chains.implications_kernel cimport Propagator
from gridhouse.games.sudoku.techniques.chains.units_kernel cimport COUNT, MEMBER, UNIT

cdef class LemmaPropagator(Propagator):
    cdef bint with_lemmas
    @cython.locals(count=int)
    cdef void _when_stuck(self) noexcept
    @cython.locals(digit=int, house=int, unit=int, left=int, index=int, third=int, at=int)
    cdef void _intersections(self, int first_unit, int first_third, int shift, int kind) noexcept
    @cython.locals(house=int, first=int, empty=int, unit=int, second=int)
    cdef void _hidden_pairs(self) noexcept
    @cython.locals(house=int, first=int, kind=int, second=int, at=int)
    cdef void _naked_pairs(self) noexcept
    @cython.locals(second=int, line=int, unit=int)
    cdef void _x_wings(self, int first_unit, int kind) noexcept
    @cython.final
    @cython.locals(slots=int, reason=int, at=int)
    cdef inline void _try_pair(self, int unit, int second, int kind) noexcept
    @cython.locals(kind=int, slots=int, candidate=int, home=int)
    cdef void _clear(self, int cover, int unit, int second, int reason) noexcept
