# Memory and bit operations for the kernels here. primitives.py has their uncompiled twins.
from cpython.bytearray cimport PyByteArray_AS_STRING, PyByteArray_FromStringAndSize
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint64_t
from libc.string cimport memcpy, memset

cdef inline void* _zeroed(list owner, Py_ssize_t length) except NULL:
    block = PyByteArray_FromStringAndSize(NULL, length + 8)
    owner.append(block)
    return memset(PyByteArray_AS_STRING(block), 0, length)

cdef inline int* new_ints(list owner, Py_ssize_t count) except NULL:
    return <int*>_zeroed(owner, count * sizeof(int))

cdef inline uint64_t* new_words(list owner, Py_ssize_t count) except NULL:
    return <uint64_t*>_zeroed(owner, count * sizeof(uint64_t))

cdef inline void copy_ints(int* target, int to, int* source, int start, int count) noexcept nogil:
    memcpy(target + to, source + start, count * sizeof(int))

cdef inline uint64_t bit64(int index) noexcept nogil:
    return <uint64_t>1 << index

cdef inline int count_bits(unsigned int bits) noexcept nogil:
    bits -= bits >> 1 & 0x55555555u
    bits = (bits & 0x33333333u) + (bits >> 2 & 0x33333333u)
    return ((bits + (bits >> 4)) & 0x0F0F0F0Fu) * 0x01010101u >> 24

cdef inline int check_signals() except -1:
    return PyErr_CheckSignals()

cdef inline void copy_words(uint64_t* target, int to, uint64_t* source, int start, int count) noexcept nogil:
    memcpy(target + to, source + start, count * sizeof(uint64_t))

cdef inline uint64_t shifted(uint64_t bits, int places) noexcept nogil:
    return bits << places
