# C types for solver_kernel.py.
cimport cython
from libc.stdint cimport int64_t
from gridhouse.core.native cimport longs
from gridhouse.games.gomoku.engine.lines_kernel cimport Lines
from gridhouse.games.gomoku.engine.searcher_kernel cimport Searcher

cdef int CLOSED_THREE, CLOSED_FOUR, QUIET, TWO_THREES, SUSPECT, FIVE, NO_THREAT
cdef int INFINITY, WON, MAX_FOURS, TABLE_BITS

@cython.final
cdef class Solver(Searcher):
    cdef int attacker, proof, disproof, point
    cdef bint threes
    cdef object memory
    cdef int64_t *table
    # Each ply lists at most the empty points: 400 + 399 + ... in all.
    cdef int[81000] moves, move_proof, move_disproof

    cpdef win(self, int colour, bint threes, int64_t nodes, double deadline)
    cdef int64_t _key(self, int me) noexcept nogil
    @cython.locals(entry=int64_t, at=int64_t)
    cdef bint _probe(self, int64_t key) noexcept nogil
    @cython.locals(entry=int64_t, at=int64_t)
    cdef void _store(self, int64_t key, int proof, int disproof, int point) noexcept nogil
    @cython.locals(key=int64_t, is_new=bint, end=int, best=int, proof=int, disproof=int, second=int)
    @cython.locals(index=int, point=int, limit=int, allowed=int)
    cdef void _prove(self, int me, int proof_limit, int disproof_limit, int start, int last, int before) noexcept nogil
    @cython.locals(key=int64_t, best=int, gap=int, doubt=int, point=int)
    cdef void _init_numbers(self, int me, int start, int end, int last, int before) noexcept nogil
    cdef int _list_moves(self, int me, int start, bint is_new) noexcept nogil
    cdef int _add(self, int me, int point, int end) noexcept nogil
    @cython.locals(least=int, end=int, threat=int)
    cdef int _list_attacks(self, int me, int start) noexcept nogil
    @cython.locals(end=int)
    cdef int _list_defences(self, int me, int start) noexcept nogil
