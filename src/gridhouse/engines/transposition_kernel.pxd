# C types for transposition_kernel.py.
cimport cython
from libc.stdint cimport int64_t
from gridhouse.core.native cimport longs, prefetch

cdef int DECIDED, EXACT, VALUE_OFFSET

@cython.final
cdef class TranspositionTable:
    cdef object memory
    cdef int64_t *table
    cdef int64_t buckets, age

    cdef inline int64_t _bucket(self, int64_t key) noexcept nogil
    cdef void load_ahead(self, int64_t key) noexcept nogil
    @cython.locals(bucket=int64_t, at=int64_t, entry=int64_t)
    cdef int64_t probe(self, int64_t key) noexcept nogil
    @cython.locals(value=int)
    cdef int value_in(self, int64_t entry, int ply) noexcept nogil
    @cython.locals(entry=int64_t, bucket=int64_t, at=int64_t, place=int64_t)
    @cython.locals(priority=int64_t, least=int64_t, is_deeper=bint)
    cdef void store(self, int64_t key, int depth, int bound, int static_eval, int value, int move, int ply) noexcept nogil
