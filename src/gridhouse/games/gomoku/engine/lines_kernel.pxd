# C types for lines_kernel.py.
cimport cython
from libc.stdint cimport int64_t
from gridhouse.core.native cimport has_avx2

cdef extern from "gridhouse/games/gomoku/engine/vectors.h" nogil:
    int list_points_avx2(unsigned char *threat, int size, int black, int white, int *found, int end) noexcept

cdef int NOTHING, CLOSED_TWO, OPEN_TWO, WIDE_TWO, CLOSED_THREE, OPEN_THREE, WIDE_THREE
cdef int CLOSED_FOUR, OPEN_FOUR, LINE_OF_FIVE, LINE_FOUL, FIVE_OR_MORE, WITH_FOULS, EMPTY, WALL
cdef int DEAD, QUIET, THREE, TWO_THREES, SUSPECT, LONE_FOUR, FOUR, FOUR_THREE, UNSTOPPABLE_FOUR
cdef int FIVE, NO_THREAT
cdef int[4] STEP
cdef int[40] NEIGHBOURS
cdef int[80] KEY_BITS
cdef unsigned char[3145728] SHAPE, SHAPE_PAIR
cdef unsigned char[131072] THREAT
cdef int64_t[2056] ZOBRIST

@cython.locals(index=int)
cdef void _draw_zobrist_keys() except *
cdef inline int _shape_pair(int black_rule, int key) noexcept nogil
cdef int _shape(int win_rule, int key) noexcept nogil
@cython.locals(before=int, after=int, best=int, ways=int, grown=int, bit=int)
cdef int _classify(int win_rule, int key) noexcept nogil
cdef inline int _threat(int has_fouls, int shapes) noexcept nogil
@cython.locals(fives=int, open_fours=int, fours=int, threes=int, fouls=int, useful=int, alive=int)
cdef int _combine(int has_fouls, int shapes) noexcept nogil
cdef int _list_points(unsigned char *threat, int size, int black, int white, int *found, int end) noexcept nogil

@cython.final
cdef class Lines:
    cdef int size, black_rule, neighbours, played, logged
    cdef bint has_fouls, uses_avx2
    cdef int64_t key
    cdef readonly list placed
    cdef unsigned char[1024] stone
    cdef int[4096] keys  # by point * 4 + direction
    cdef int64_t[1024] shapes
    cdef unsigned char[2048] threat
    cdef int[32] threats, latest
    cdef int[12832] frames
    cdef int64_t[16400] log
    cdef int64_t[41] changes
    cdef int[401] found

    cdef int free_point(self, int x, int y, int colour) except -1
    cdef int64_t stone_key(self, int at) noexcept nogil
    cdef int64_t salt(self, int case) noexcept nogil
    @cython.locals(shapes=int64_t, pair=int64_t)
    cdef void _init_point(self, int point) noexcept nogil
    @cython.locals(count=int, is_empty=int, pair=int, change=int64_t, shapes=int64_t, near=int)
    cdef void put(self, int point, int colour) noexcept nogil
    @cython.locals(old_black=int, old_white=int)
    cdef inline void _reshape(self, int point, int64_t shapes, int black, int white) noexcept nogil
    @cython.locals(colour=int, entry=int64_t)
    cdef void undo(self, int point) noexcept nogil
    @cython.locals(black=int, white=int)
    cdef int list_points(self, int colour, int own, int other, int *found, int end) noexcept nogil
    cdef int find(self, int colour, int threat) noexcept nogil
    @cython.locals(count=int)
    cdef bint may_have_four(self, int colour) noexcept nogil
    cdef int shape(self, int colour, int point, int direction) noexcept nogil
    @cython.locals(shapes=int64_t, fours=int, threes=int)
    cdef bint is_forbidden(self, int point, int colour) noexcept nogil
    cdef bint _makes_straight_four(self, int point, int colour, int direction, int sign) noexcept nogil
