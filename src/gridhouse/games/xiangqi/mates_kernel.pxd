# C types for mates_kernel.py.
cimport cython
from gridhouse.games.xiangqi.moves_kernel cimport Board, wide

cdef int SOLDIER, CANNON, LONGEST, TABLE_MASK

@cython.final
cdef class Prover:
    cdef readonly Board board
    cdef readonly wide nodes
    cdef wide[1048576] proofs
    cdef int[32768] ranks  # beside the board's moves
    cdef int[131072] parries  # by side and move

    @cython.locals(move=int)
    cpdef int mating_move(self, int within) except -1
    @cython.locals(mates=bint)
    cdef int _attack(self, int within) noexcept nogil
    @cython.locals(is_aside=bint)
    cdef bint _is_never_stalemated(self) noexcept nogil
    @cython.locals(key=wide, entry=wide)
    cdef bint _mates(self, int within) noexcept nogil
    cdef bint _is_lost(self, int within) noexcept nogil
