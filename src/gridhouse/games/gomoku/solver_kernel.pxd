# C types for solver_kernel.py.
cimport cython
from gridhouse.games.gomoku.lines_kernel cimport Lines, wide, word
from gridhouse.games.gomoku.searcher_kernel cimport Searcher

cdef int OPEN_TWO, CLOSED_THREE, CLOSED_FOUR, LINE_OF_FIVE
cdef int QUIET, SUSPECT, TWO_THREES, FOUR, UNSTOPPABLE_FOUR, FIVE
cdef int EMPTY, NEVER, WON, SHORT_WIN
cdef int[4] STEP

@cython.final
cdef class Solver(Searcher):
    cdef int attacker, to_win, to_lose, point
    cdef wide stamp
    cdef bint threes, hangs_on_foul
    cdef word[524288] table_key, table_entry  # an entry fills all 64 bits
    cdef wide[1024] zone
    # Each ply lists at most the empty points: 400 + 399 + ... in all.
    cdef int[81000] moves, move_to_win, move_to_lose

    cpdef win(self, int colour, bint threes, wide nodes, double deadline)
    @cython.locals(point=int)
    cpdef bint refutes(self, int x, int y, int colour, wide nodes, double deadline) except -1
    cdef inline int _threat(self, int colour, int point) noexcept nogil
    cdef inline int _count(self, int colour, int threat) noexcept nogil
    cdef word _key(self, int me) noexcept nogil
    @cython.locals(entry=word)
    cdef bint _recall(self, word key) noexcept nogil
    @cython.locals(entry=word)
    cdef void _conclude(self, word key, int to_win, int to_lose, int point) noexcept nogil
    @cython.locals(key=word, is_new=bint, end=int, best=int, to_win=int, to_lose=int, second=int)
    @cython.locals(index=int, point=int, limit=int)
    cdef void _prove(self, int me, int win_limit, int lose_limit, int start) noexcept nogil
    @cython.locals(key=word, index=int, at=int)
    cdef void _estimate(self, int me, int start, int end) noexcept nogil
    @cython.locals(doubt=int)
    cdef int _doubt(self, int at) noexcept nogil
    cdef int _list_moves(self, int me, int start, bint is_new) noexcept nogil
    @cython.locals(fours=int)
    cdef bint _may_have_four(self, int colour) noexcept nogil
    cdef int _add(self, int me, int point, int end) noexcept nogil
    @cython.locals(least=int, index=int, point=int)
    cdef int _list_attacks(self, int me, int end) noexcept nogil
    @cython.locals(index=int, point=int, matters=bint)
    cdef int _list_defences(self, int me, int end) noexcept nogil
    @cython.locals(shapes=int, best=int)
    cdef inline bint _makes(self, int colour, int point, int least) noexcept nogil
    cdef inline bint _makes_four(self, int colour, int point) noexcept nogil
    @cython.locals(direction=int, steps=int, point=int, index=int)
    cdef int _win_by_fours(self, int me, int last, int fours) noexcept nogil
    @cython.locals(is_suspect=bint, wins=bint)
    cdef inline int _try_four(self, int me, int point, int fours) noexcept nogil
    @cython.locals(reply=int, wins=bint)
    cdef bint _outlasts_reply(self, int me, int four, int fours) noexcept nogil
    @cython.locals(direction=int, steps=int, point=int)
    cdef void _mark(self, int colour, int centre, int least) noexcept nogil
