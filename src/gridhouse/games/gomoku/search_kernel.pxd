# C types for search_kernel.py.
cimport cython
from gridhouse.games.gomoku.lines_kernel cimport Lines, wide, word
from gridhouse.games.gomoku.searcher_kernel cimport Searcher

cdef int CLOSED_FOUR, QUIET, SUSPECT, THREE, TWO_THREES, FOUR, UNSTOPPABLE_FOUR, FIVE
cdef int WIN, DECIDED, EMPTY, PLY, DEEPEST, TEMPO, EXACT, AT_LEAST, AT_MOST
cdef int[4] STEP

@cython.final
cdef class Search(Searcher):
    cdef int best_point, best_value
    cdef bint[1024] ruled_out
    cdef word[524288] table_key
    cdef wide[524288] table_entry
    cdef int[40400] moves
    cdef int[102] standing

    cpdef bint is_forbidden(self, int x, int y, int colour) except -1
    cpdef deepen(self, int colour, int depth, double deadline, wide nodes=*)
    cdef inline int _threat(self, int colour, int point) noexcept nogil
    cdef inline int _count(self, int colour, int threat) noexcept nogil
    cdef int _foregone(self, int me, int ply) noexcept nogil
    @cython.locals(value=int, key=word, entry=wide, known=int, bound=int, calm=bint, margin=int)
    cdef int _search(self, int me, int depth, int alpha, int beta, int ply) noexcept nogil
    @cython.locals(value=int)
    cdef int _value_in(self, wide entry, int ply) noexcept nogil
    @cython.locals(key=word, entry=wide)
    cdef void _remember(self, int me, int depth, int value, int bound, int ply, int point) noexcept nogil
    @cython.locals(forced=bint, pressed=bint, quiet=bint, idle_four=bint, start=int, end=int, cost=int, index=int)
    @cython.locals(best=int, best_point=int, bound=int, tried=int, value=int, reduction=int, left=int)
    cdef int _try_moves(self, int me, int depth, int alpha, int beta, int ply, int hinted) noexcept nogil
    @cython.locals(side=int, danger=int, end=int, point=int, mine=int, theirs=int, rank=int)
    @cython.locals(may_four=bint)
    cdef int _list_moves(self, int me, int start, int hinted) noexcept nogil
    @cython.locals(distance=int, direction=int)
    cdef bint _defends(self, int attacker, int danger, int point) noexcept nogil
    cdef bint _makes_four(self, int colour, int point, int direction) noexcept nogil
    @cython.locals(best=int, other=int)
    cdef int _pick(self, int index, int end) noexcept nogil
    @cython.locals(value=int, point=int, steps=int, direction=int)
    cdef int _win_by_fours(self, int me, int last, int ply, int fours) noexcept nogil
    @cython.locals(value=int)
    cdef int _try_four(self, int me, int point, int ply, int fours) noexcept nogil
