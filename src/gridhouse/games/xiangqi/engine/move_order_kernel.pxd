# C types for move_order_kernel.py.
cimport cython
from gridhouse.games.xiangqi.engine.moves_kernel cimport Board

cdef int TT_MOVE, CAPTURE, KILLER, UNRANKED, BAD_CAPTURE, PIECE_SQUARES
cdef int[256] SQUARE
cdef short[6144] PIECE_SQUARE
cdef int[8] VICTIM_VALUES

@cython.final
cdef class MoveOrder:
    cdef Board board
    cdef int[32768] ranks  # beside the board's moves
    cdef short[62370] history
    cdef short[480249] continuation_history
    cdef int[512] killers
    cdef int[258] moved_to

    cdef inline int _piece_square(self, int move) noexcept nogil
    cdef void record_move(self, int move) noexcept nogil
    cdef inline int history_score(self, int move) noexcept nogil
    cdef void _update_history(self, int move, int bonus) noexcept nogil
    cdef inline int _with_gravity(self, int score, int bonus) noexcept nogil
    cdef void update_after_cutoff(self, int index, int depth) noexcept nogil
    cdef int list_only(self, int tt_move) noexcept nogil
    @cython.locals(end=int)
    cdef int list_all(self, int tt_move) noexcept nogil
    cdef void rank_moves(self, int end, int tt_move) noexcept nogil
    @cython.locals(best=int, other=Py_ssize_t)
    cdef int pick(self, int index, int end) noexcept nogil
    cdef void _rank_quiet_moves(self, int index, int end) noexcept nogil
    cdef int drop_quiet_moves(self, int index, int end) noexcept nogil
    cdef bint is_bad_capture(self, int index) noexcept nogil
