# C types for network_kernel.py.
cimport cython
from gridhouse.core.native cimport shorts
from gridhouse.games.gomoku.engine.lines_kernel cimport Lines

cdef extern from "gridhouse/games/gomoku/engine/vectors.h" nogil:
    void pool_avx2(short *weights, int threshold, int *rows, int *keys, int point, int *changed, int *bits, int count, int *pooled, int after) noexcept
    void dense_avx2(short *weights, int matrix, int bias, short *inputs, int input_count, short *outputs, int output_count, int least) noexcept
    int score_avx2(short *weights, int threshold, int *rows, int *keys, int point, short *factors) noexcept

cdef int DISTANCES, HIDDEN, MAX_ACTIVATION, MAX_FEATURE, POOL_SHIFT, WIDTH, EMPTY, WHITE_ROWS
cdef int THRESHOLD, FIRST, FIRST_BIAS, SECOND, SECOND_BIAS, POLICY, POLICY_BIAS, VALUE, NEARNESS
cdef int MAX_VALUE, POLICY_LIMIT
cdef int[40] NEIGHBOURS
cdef int[80] KEY_BITS
cdef int[961] LINE_ROWS
cdef int[256] SIDE_BEFORE, SIDE_AFTER
cdef int[65536] ROWS

cdef int _line_row(int own, int other) noexcept nogil
@cython.locals(black=int, white=int, starts=int)
cdef void _fill_rows() noexcept nogil
@cython.locals(at=Py_ssize_t)
cdef void _find_features(short *weights, int *keys, int point, short *features) noexcept nogil
@cython.locals(at=Py_ssize_t, total=int)
cdef void _dense(short *weights, int matrix, int bias, short *inputs, int input_count, short *outputs, int output_count, int least) noexcept nogil
@cython.locals(across=int, up=int)
cdef inline int _distance(int point, int other) noexcept nogil

@cython.final
cdef class Network:
    cdef Lines lines
    cdef object memory
    cdef short *weights
    cdef int[12832] pooled  # by the number of stones
    cdef int[33] changed, bits
    cdef short[32] features, factors, first, second

    cdef void refresh(self) noexcept nogil
    @cython.locals(at=Py_ssize_t)
    cdef void _pool_point(self, int point, int sign) noexcept nogil
    @cython.locals(count=int, line=int, sign=int, at=Py_ssize_t)
    cdef void update(self, int point) noexcept nogil
    cdef inline void _layer(self, int matrix, int bias, short *inputs, int width, short *outputs, int count, int least) noexcept nogil
    @cython.locals(at=Py_ssize_t)
    cdef void _first_layer(self, int me) noexcept nogil
    @cython.locals(at=Py_ssize_t, total=int)
    cdef int value(self, int me) noexcept nogil
    @cython.locals(score=int)
    cdef void score_moves(self, int me, int last, int before, int *moves, int start, int end) noexcept nogil
    @cython.locals(at=Py_ssize_t, total=int)
    cdef inline int _score(self, int point) noexcept nogil
