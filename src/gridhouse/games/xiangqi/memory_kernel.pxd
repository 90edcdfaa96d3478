# C types for memory_kernel.py.
cimport cython
from gridhouse.games.xiangqi.moves_kernel cimport Board, wide

cdef extern from *:
    """
    #ifdef __GNUC__
    #define prefetch(table, at) __builtin_prefetch((table) + (at))
    #else
    #define prefetch(table, at) ((void)0)
    #endif
    """
    void prefetch(wide *table, wide at) noexcept nogil

cdef int MATED, EXACT, OFFSET, HINTED, CAPTURE, KILLER, BAD_CAPTURE, LANDINGS
cdef int[256] SQUARE
cdef short[6144] LANDING
cdef int[8] PREY

@cython.final
cdef class Memory:
    cdef Board board
    cdef wide mask, age
    cdef wide[2097152] table  # buckets of two keys, each followed by its entry
    cdef int[32768] ranks  # beside the board's moves
    cdef short[62370] merits
    cdef short[480249] sequels
    cdef int[512] killers
    cdef int[258] landed

    @cython.locals(at=wide)
    cdef wide look_up(self, wide key) noexcept nogil
    @cython.locals(value=int)
    cdef int value_in(self, wide entry, int ply) noexcept nogil
    @cython.locals(key=wide, entry=wide, at=wide, place=wide, worth=wide, least=wide)
    cdef void store(self, int depth, int bound, int standing, int value, int move, int ply) noexcept nogil
    cdef inline int _landing(self, int move) noexcept nogil
    @cython.locals(at=wide)
    cdef void note(self, int move) noexcept nogil
    cdef int merit(self, int move) noexcept nogil
    cdef void _credit(self, int move, int bonus) noexcept nogil
    cdef inline int _nudged(self, int merit, int bonus) noexcept nogil
    cdef void reward(self, int index, int depth) noexcept nogil
    cdef void rank_moves(self, int end, int hinted) noexcept nogil
    @cython.locals(best=int, other=Py_ssize_t)
    cdef int pick(self, int index, int end) noexcept nogil
    cdef bint is_bad_capture(self, int index) noexcept nogil
