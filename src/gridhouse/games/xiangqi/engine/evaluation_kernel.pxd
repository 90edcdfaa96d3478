# C types for evaluation_kernel.py.
cimport cython
from libc.stdint cimport int64_t
from gridhouse.core.native cimport has_avx2, lowest_bit, shorts
from gridhouse.games.xiangqi.engine.moves_kernel cimport Board

cdef extern from "gridhouse/games/xiangqi/engine/evaluation.h" nogil:
    void move_piece_avx2(short *weights, short *sums, int before, int after, int added, int removed, int taken) noexcept
    void sum_relations_avx2(short *weights, int *rows, int count, short *related) noexcept
    int output_avx2(short *weights, int layer, short *sums, int view, short *related, int half) noexcept

cdef int SOLDIER, HORSE, CANNON, CHARIOT, GENERAL, WALL, REPETITION_WIN, WIDTH, RELATION_WIDTH
cdef int LINE, HORSE_STEPS, ATTACK, PIN, BATTERY, RELATION_WEIGHTS, OUTPUT, OUTPUT_BIAS
cdef int[8] FORCE, MATERIAL
cdef int[24576] ROWS
cdef unsigned short[55296] STEPS
cdef unsigned char[64] MET

@cython.locals(at=Py_ssize_t)
cdef void _move_piece(short *weights, short *sums, int before, int after, int added, int removed, int taken) noexcept nogil
@cython.locals(at=Py_ssize_t)
cdef void _sum_relations(short *weights, int *rows, int count, short *related) noexcept nogil
@cython.locals(at=Py_ssize_t, total=int, active=short)
cdef int _output(short *weights, int layer, short *sums, int view, short *related, int half) noexcept nogil

@cython.final
cdef class Evaluation:
    cdef Board board
    cdef bint uses_avx2
    cdef tuple memory
    cdef short *weights
    cdef short *sums  # by height and view
    cdef int64_t[256] keys  # of the position that each height's accumulators are for
    cdef short[64] related
    cdef int[160] relations  # more than any position has
    cdef int count, phase, material

    @cython.locals(at=Py_ssize_t)
    cdef void refresh(self) noexcept nogil
    @cython.locals(total=int)
    cdef int value(self) noexcept nogil
    @cython.locals(taken=int)
    cdef void _update(self, int height) noexcept nogil
    @cython.locals(force=int, material=int, is_mine=int)
    cdef void _list_relations(self) noexcept nogil
    cdef inline void _add(self, int relation) noexcept nogil
    @cython.locals(defended=int)
    cdef inline void _add_attack(self, int target, int side, int is_mine, int attacker) noexcept nogil
    cdef inline void _list_soldier(self, int cell, int side, int is_mine) noexcept nogil
    @cython.locals(steps=int, victims=int, is_open=int)
    cdef inline void _list_horse(self, int cell, int side, int is_mine) noexcept nogil
    @cython.locals(victims=int64_t, way=int, steps=int, is_inward=int)
    cdef inline void _list_lines(self, int cell, int side, int is_mine, int kind) noexcept nogil
    cdef inline void _list_pins(self, int cell, int side, int is_mine) noexcept nogil
