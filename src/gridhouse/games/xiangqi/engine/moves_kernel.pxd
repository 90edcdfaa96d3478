# C types for moves_kernel.py.
cimport cython
from libc.stdint cimport int64_t

cdef int SOLDIER, ADVISOR, ELEPHANT, HORSE, CANNON, CHARIOT, GENERAL, WALL, MAX_HISTORY
cdef unsigned short[55296] STEPS
cdef unsigned short[2304] HORSE_ORIGINS
cdef int64_t[6144] ZOBRIST
cdef int[4] DIRECTIONS
cdef unsigned char[1024] FIRST_BIT
cdef signed char[512] TOWARDS
cdef unsigned char[512] CHECKING_KINDS
cdef int[8] SEE_VALUES

@cython.final
cdef class Board:
    cdef int[256] cell, slot
    cdef int[1024] near  # by cell * 4 + direction
    cdef int[32] where  # by slot, 16 to a side with the general first; 0 once taken
    cdef int[16] rank_bits, file_bits
    cdef int side, height
    # By height, which counts the plies made. `span` is how far back a repetition can lie.
    cdef int64_t[256] keys
    cdef bint[256] checked
    cdef int[256] quiet, span, made, moved, taken
    cdef int[32768] moves

    @cython.locals(key=int64_t)
    cpdef set_up(self, str board, int side, int quiet)
    @cython.locals(count=int64_t)
    cpdef perft(self, int depth)
    @cython.locals(count=int64_t)
    cdef int64_t _count_paths(self, int depth) noexcept nogil
    cdef void _clear(self) noexcept nogil
    cdef inline void _drop(self, int cell, int piece, int slot) noexcept nogil
    cdef inline void _lift(self, int cell) noexcept nogil
    cdef inline int shift(self, int start, int end) noexcept nogil
    cdef inline void unshift(self, int start, int end, int taken) noexcept nogil
    @cython.locals(key=int64_t)
    cdef int64_t key_after(self, int move) noexcept nogil
    @cython.locals(key=int64_t, taken=int)
    cdef void make(self, int move) noexcept nogil
    cdef void unmake(self) noexcept nogil
    cdef bint in_check(self, int side) noexcept nogil
    cdef inline int _soldier_on(self, int cell, int side) noexcept nogil
    @cython.locals(is_horse=bint, step=int)
    cdef inline int _stepper_on(self, int cell, int piece) noexcept nogil
    @cython.locals(at_home=bint, in_palace=bint)
    cdef int attacker(self, int cell, int side) noexcept nogil
    cdef bint attacks(self, int start, int end) noexcept nogil
    @cython.locals(holds=bint)
    cdef bint see_at_least(self, int move, int threshold) noexcept nogil
    cdef bint is_legal(self, int move) noexcept nogil
    cdef inline bint _may_expose(self, int start, int end, int general) noexcept nogil
    cdef bint gives_check(self, int move) noexcept nogil
    cdef bint has_non_pawn_material(self) noexcept nogil
    cdef int list_legal(self) noexcept nogil
    cdef bint can_move(self) noexcept nogil
    cdef int list_moves(self, bint quiet_too) noexcept nogil
    cdef bint is_listed(self, int move) noexcept nogil
    @cython.locals(is_open=bint)
    cdef inline int _list_from(self, int start, int end, bint quiet_too) noexcept nogil
