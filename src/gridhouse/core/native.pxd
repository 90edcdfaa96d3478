# What compiled kernels use in place of native.py's functions of the same names.
from cpython.memoryview cimport PyMemoryView_GET_BUFFER
from cpython.time cimport monotonic
from libc.stdint cimport int64_t, uint64_t

cdef extern from "gridhouse/core/native.h" nogil:
    bint has_avx2() noexcept
    void prefetch(const int64_t *table, int64_t at) noexcept
    int lowest_bit(uint64_t bits) noexcept
    int highest_bit(uint64_t bits) noexcept

cdef inline short *shorts(object buffer) noexcept:
    return <short *> PyMemoryView_GET_BUFFER(buffer).buf

cdef inline int64_t *longs(object buffer) noexcept:
    return <int64_t *> PyMemoryView_GET_BUFFER(buffer).buf
