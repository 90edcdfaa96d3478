# C types for forcing_kernel.py.
cimport cython
from gridhouse.core.native cimport lowest_bit
from gridhouse.games.sudoku.techniques.chains.lemmas_kernel cimport LemmaPropagator
from gridhouse.games.sudoku.techniques.chains.implications_kernel cimport Trail
from gridhouse.games.sudoku.techniques.chains.units_kernel cimport COUNT, MEMBER, SLOT_BIT, UNIT

cdef int _DOUBLE, _CELL, _CONTRADICTION

cdef class Forcing(LemmaPropagator):
    cdef int[1458] bounds
    cdef int bound, offers
    cdef bint every
    cdef list trails
    cdef dict found
    @cython.locals(form=int, index=int, candidate=int)
    cpdef list search(self, forms)
    @cython.locals(form=int, source=int, trail=Trail, position=int)
    cpdef list chains(self, int conclusion)
    @cython.locals(first=int, end=int, at=int, slots=int)
    cdef void _start_at(self, int candidate, int form) except *
    @cython.locals(trail=Trail)
    cdef Trail _trail(self, int fact)
    @cython.locals(cases=list, slots=int)
    cdef list _cases(self, int form, int source)
    @cython.locals(trail=Trail, denied=int, least=int, length=int)
    cdef void _refute(self, int fact) except *
    @cython.locals(
        cases=list, first=Trail, trail=Trail, holds=int, position=int, fact=int, least=int,
        index=int, length=int,
    )
    cdef void _compare(self, int form, int source) except *
    @cython.final
    cdef inline bint _is_better(self, int length, int form, int conclusion) noexcept
    cdef void _offer(self, int length, int form, int source, int conclusion) except *
