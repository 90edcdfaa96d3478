# C types for solver_kernel.py.
cimport cython

from libc.stdint cimport int64_t, uint64_t
from gridhouse.core.native cimport highest_bit, lowest_bit, prefetch

cdef int WON, LOST, UNFINISHED, TABLE_SHIFT, MOST_RANKED, RANKED_SIZE
cdef uint64_t ONE, ALL_BITS
cdef int64_t[1201] TILE_KEY

@cython.locals(index=int)
cdef void _build_tables() except *
@cython.locals(below=uint64_t, above=uint64_t)
cdef inline uint64_t _reach(uint64_t line, int at, int last) noexcept nogil
@cython.locals(between=int)
cdef inline bint _has_free_line(uint64_t* lines, uint64_t free, int line_a, int line_b) noexcept nogil

@cython.final
cdef class Solver:
    cdef int width, height, count, best_depth, kept_depth, listed
    cdef long long budget
    cdef bint has_gravity, ranks_moves, met_dead_end
    cdef int64_t key
    cdef uint64_t random
    cdef uint64_t[32] rows
    cdef uint64_t[42] columns
    cdef int[2048] tile_at, face_at, behind, lane_of, rank_of, previous
    cdef int[1201] lane_length, latest, with_previous, priority
    cdef int[65536] ranked
    cdef int[1202] place_of, first_of_face, remaining
    cdef int[1200] line, best
    cdef int64_t[262144] lost

    @cython.locals(number=int, index=int, place=int)
    cdef void _set_lanes(self, tuple lanes) except *
    cdef int _place(self, int cell) noexcept nogil
    cdef int _cell(self, int place) noexcept nogil
    cdef inline void _flip(self, int place) noexcept nogil
    cdef inline void _put(self, int place, int tile) noexcept nogil
    cdef void _remove(self, int tile) noexcept nogil
    cdef void _insert(self, int tile, int place) noexcept nogil
    cdef inline bint _linked(self, int a, int b) noexcept nogil
    cdef inline uint64_t _reach_across(self, int place) noexcept nogil
    cdef inline uint64_t _reach_along(self, int place) noexcept nogil
    @cython.locals(other=int)
    cdef int _partner(self, int tile, int after) noexcept nogil
    @cython.locals(tile=int)
    cpdef list moves(self)
    @cython.locals(tile=int)
    cpdef bint has_blocked_tile(self) except -1
    cdef bint _links_to_any(self, int tile) noexcept nogil
    @cython.locals(result=int)
    cpdef search(self, long long budget, bint ranks_moves=*, int kept=*)
    @cython.locals(safe=int, result=int)
    cdef int _search(self, int depth) noexcept nogil
    cdef inline uint64_t _next_random(self) noexcept nogil
    @cython.locals(result=int, end=int, best=int, at=int)
    cdef int _try_ranked(self, int depth) noexcept nogil
    @cython.locals(tile=int)
    cdef void _promote_stuck_tiles(self) noexcept nogil
    @cython.locals(row=int, place=int)
    cdef void _list_neighbours(self) noexcept nogil
    @cython.locals(face=int, count=int, row=int, exposed=uint64_t, place=int, index=int, other=int)
    cdef void _list_distant_pairs(self) noexcept nogil
    cdef inline void _list_move(self, int a, int b) noexcept nogil
    @cython.locals(kept=int, at=int, tile=int, other=int, cost=int, score=int)
    cdef int _rank_moves(self, int start, int end) noexcept nogil
    cdef inline int _tiles_behind(self, int place) noexcept nogil
    @cython.locals(tile=int, other=int)
    cdef int _try_all(self, int depth) noexcept nogil
    cdef inline int64_t _key_after(self, int tile, int other) noexcept nogil
    cdef inline bint _is_known_lost(self, int tile, int other) noexcept nogil
    cdef int _try(self, int tile, int other, int depth) noexcept nogil
    @cython.locals(tile=int)
    cdef int _safe_pair(self) noexcept nogil
    @cython.locals(third=int, fourth=int, each=int)
    cdef bint _other_pair_links(self, int tile, int other) noexcept nogil
