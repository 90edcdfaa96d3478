# C types for search_kernel.py.
cimport cython
from libc.stdint cimport int64_t
from gridhouse.core.native cimport monotonic
from gridhouse.engines.transposition_kernel cimport TranspositionTable
from gridhouse.games.xiangqi.engine.repetition_kernel cimport cycle_length, verdict
from gridhouse.games.xiangqi.engine.evaluation_kernel cimport Evaluation
from gridhouse.games.xiangqi.engine.move_order_kernel cimport MoveOrder
from gridhouse.games.xiangqi.engine.moves_kernel cimport Board

cdef int LOWER_BOUND, UPPER_BOUND, EXACT, MAX_DEPTH, VALUE_OFFSET, REPETITION_WIN, WIN, QUIET_LIMIT
cdef int MAX_PLY, EXCLUDE_TT_MOVE, SHORT_MATE, CLOCK_MASK
cdef int[128] LOGARITHM
cdef int[8] DELTA_MARGIN

@cython.final
cdef class Search:
    cdef readonly Board board
    cdef readonly Evaluation evaluation
    cdef TranspositionTable table
    cdef MoveOrder order
    cdef readonly int64_t nodes
    cdef int64_t last_node, root_key
    cdef public double deadline
    cdef readonly bint stopped
    cdef int root_count, root_depth
    cdef int[128] roots, bonuses, static_evals, pv_ends
    cdef int[16384] pv  # the best line from each ply

    cpdef begin(self, dict choices, double deadline, int64_t nodes)
    @cython.locals(value=int)
    cpdef tuple deepen(self, int depth, int alpha, int beta, int skipped=*)
    cdef int _search_root(self, int depth, int alpha, int beta, int skipped) noexcept nogil
    cdef inline void _make(self, int move) noexcept nogil
    cdef void _update_pv(self, int ply, int move) noexcept nogil
    cdef int _search_move(self, int depth, int reduction, int alpha, int beta, int ply, int tried, bint cut_node) noexcept nogil
    cdef inline int _ruling(self, int ply) noexcept nogil
    cdef inline int _static_eval(self, int64_t entry) noexcept nogil
    cdef inline int _damped(self, int static_eval) noexcept nogil
    @cython.locals(entry=int64_t, is_pv=bint, may_be_singular=bint, bound=int, is_cutoff=int, extension=int, tt_move=int)
    cdef int _search(self, int depth, int alpha, int beta, int ply, bint cut_node) noexcept nogil
    cdef inline int _is_improving(self, int ply) noexcept nogil
    cdef inline bint _is_worth_a_check(self, int move, int depth) noexcept nogil
    cdef inline bint _allows_null_move(self) noexcept nogil
    @cython.locals(is_pv=int, checked=int, is_quiet=bint, is_only=bint, seeks_mate=bint, prunes=bint, futile=bint, reduction=int)
    @cython.locals(is_first_stage=bint, has_quiet_moves=bint, end=int, index=int)
    cdef int _try_moves(self, int depth, int alpha, int beta, int ply, bint cut_node, int tt_move, int extension) noexcept nogil
    @cython.locals(entry=int64_t, checked=bint, best=int, value=int)
    cdef int _quiesce(self, int alpha, int beta, int ply) noexcept nogil
