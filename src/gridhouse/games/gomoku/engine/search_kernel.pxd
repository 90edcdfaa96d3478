# C types for search_kernel.py.
cimport cython
from libc.stdint cimport int64_t
from gridhouse.engines.transposition_kernel cimport TranspositionTable
from gridhouse.games.gomoku.engine.lines_kernel cimport Lines
from gridhouse.games.gomoku.engine.searcher_kernel cimport Searcher
from gridhouse.games.gomoku.engine.tuning_kernel cimport Tuning

cdef int DECIDED, EXACT, LOWER_BOUND, UPPER_BOUND, VALUE_OFFSET, WIN, PLY, MAX_PLY, MAX_FOURS
cdef int LAST_SCORE, EMPTY, DEAD, CLOSED_FOUR, QUIET, TWO_THREES, SUSPECT, FOUR_THREE, UNSTOPPABLE_FOUR, FIVE
cdef int[4] STEP

@cython.final
cdef class Search(Searcher):
    cdef TranspositionTable table
    cdef int colour, best_point
    cdef int64_t root_key
    cdef readonly Tuning tuning
    cdef bint[1024] excluded
    cdef int[2048] history
    cdef int[40501] moves
    cdef int[104] path, evals  # by ply + 2

    cpdef bint is_forbidden(self, int x, int y, int colour) except -1
    cpdef begin(self, int colour, double deadline, int64_t nodes)
    @cython.locals(value=int, first=int, point=int)
    cpdef tuple deepen(self, int depth, int alpha, int beta)
    @cython.locals(forks=int)
    cdef int _decided_value(self, int me, int ply) noexcept nogil
    cdef inline int _search_after(self, int me, int point, int depth, int alpha, int beta, int ply, bint cut_node) noexcept nogil
    @cython.locals(value=int, static_eval=int, key=int64_t, entry=int64_t, tt_value=int, bound=int, win=int)
    @cython.locals(is_pv=bint, is_proven=bint, is_threatened=bint, is_leaf=bint, may_prune=bint, is_far_ahead=bint)
    cdef int _search(self, int me, int depth, int alpha, int beta, int ply, bint cut_node) noexcept nogil
    @cython.locals(value=int)
    cdef int _block_five(self, int me, int depth, int alpha, int beta, int ply, bint cut_node) noexcept nogil
    cdef inline int64_t _key_after(self, int me, int point) noexcept nogil
    @cython.locals(is_threatened=bint, is_pv=bint, is_first_stage=bint, is_listed=bint, has_defences=bint)
    @cython.locals(start=int, index=int, end=int, tried=int, best=int, best_point=int, best_score=int, bound=int)
    @cython.locals(move=int, point=int, gap=int, left=int, reduction=int, value=int, key=int64_t)
    cdef int _try_moves(self, int me, int depth, int alpha, int beta, int ply, bint cut_node, int tt_move) noexcept nogil
    cdef void _update_history(self, int me, int depth, int start, int last) noexcept nogil
    @cython.locals(side=int, danger=int, end=int, point=int, index=int)
    cdef int _list_moves(self, int me, int ply, int after) noexcept nogil
    @cython.locals(distance=int, direction=int)
    cdef bint _defends(self, int attacker, int danger, int point) noexcept nogil
    @cython.locals(start=int, point=int)
    cdef int _add_dead_points(self, int end) noexcept nogil
    cdef int _keep_defences(self, int me, int start, int end) noexcept nogil
    @cython.locals(best=int, other=Py_ssize_t)
    cdef int _pick_move(self, int index, int end) noexcept nogil
