# C types for cycles_kernel.py.
cimport cython
from gridhouse.games.xiangqi.moves_kernel cimport Board

cdef int SOLDIER, HORSE, CANNON, CHARIOT, GENERAL

cdef int cycle_length(Board board) noexcept nogil
@cython.locals(checked=int, checking=int, chased=int, chasing=int)
cdef int verdict(Board board, int plies) noexcept nogil
cdef int _flees(Board board) noexcept nogil
