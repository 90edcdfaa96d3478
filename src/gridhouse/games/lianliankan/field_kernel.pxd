# C types for field_kernel.py.
cimport cython

ctypedef unsigned long long word

cdef int WON, LOST, UNFINISHED
cdef word ALL_BITS
cdef word[2048] PLACE_KEY
cdef word[1201] FACE_KEY

@cython.locals(index=int)
cdef void _build_tables() except *
@cython.locals(low=int, high=int)
cdef inline word _reach(word line, int at, int last) noexcept nogil
@cython.locals(free=word, between=int)
cdef inline bint _bridged(word* lines, int last, int line_a, int at_a, int line_b, int at_b) noexcept nogil

@cython.final
cdef class Field:
    cdef int width, height, count, best_depth
    cdef long long budget
    cdef bint slides
    cdef word key, random
    cdef word[32] rows
    cdef word[42] columns
    cdef int[2048] tile_at, behind
    cdef int[1202] place_of, kin, live
    cdef int[1200] line, best
    cdef word[262144] lost

    cdef void _lay_lanes(self, tuple lanes) except *
    cdef int _place(self, int cell) noexcept nogil
    cdef int _cell(self, int place) noexcept nogil
    @cython.locals(one=word)
    cdef inline void _flip(self, int place) noexcept nogil
    cdef inline void _put(self, int place, int tile) noexcept nogil
    cdef void _lift(self, int tile) noexcept nogil
    cdef void _insert(self, int tile, int place) noexcept nogil
    cdef inline bint _linked(self, int a, int b) noexcept nogil
    @cython.locals(other=int)
    cdef int _partner(self, int tile, int after) noexcept nogil
    @cython.locals(tile=int)
    cpdef list moves(self)
    @cython.locals(tile=int)
    cpdef bint is_walled_in(self) except -1
    cdef bint _links_to_any(self, int tile) noexcept nogil
    @cython.locals(result=int)
    cpdef search(self, long long budget)
    @cython.locals(safe=int, result=int)
    cdef int _explore(self, int depth) noexcept nogil
    @cython.locals(tile=int, other=int)
    cdef int _try_all(self, int depth) noexcept nogil
    cdef int _try(self, int tile, int other, int depth) noexcept nogil
    @cython.locals(tile=int)
    cdef int _safe_pair(self) noexcept nogil
    @cython.locals(third=int, fourth=int, each=int)
    cdef bint _rest_link(self, int tile, int other) noexcept nogil
