# C types for board_kernel.py.
cimport cython
from gridhouse.core.native cimport lowest_bit

cdef int MAX_HOUSES, MAX_SUMS, LONGEST_DERIVED, MAX_FILL_STEPS, MOST_OPEN
cdef unsigned char[65536] COUNT, TOTAL

@cython.locals(bits=int)
cdef void _build_tables()

@cython.final
cdef class BoardKernel:
    cdef readonly int size, unsolved
    cdef int _cell_count, _house_count, _cage_count, _sum_count, _steps_left
    cdef int[256] _digits, _masks, _cage_of, _inside
    cdef unsigned char[65536] _sees
    cdef int[2048] _house_cells
    cdef int[16384] _sum_cells
    cdef int[1024] _sum_length, _sum_innies, _sum_total, _sum_area, _sum_seen
    cdef int[256] _nodes
    cdef int[17] _items, _open, _options, _chosen, _supported, _least, _most

    @cython.locals(cell=int, digit=int)
    cpdef reset(self, bytes digits)
    cpdef place(self, int cell, int digit)
    cpdef eliminate(self, int cell, int digit)
    cdef void _check(self, int cell, int digit) except *
    @cython.locals(other=int, keep=int, row=int)
    cdef void _place(self, int cell, int digit) noexcept

    @cython.locals(cell=int, other=int, at=int, total=int, index=int)
    cpdef set_cages(self, list cages, list areas)
    @cython.locals(cell=int, cage=int, count=int, form=int, at=int, start=int, length=int, innies=int, total=int, is_in=bint, sign=int)
    cdef void _derive(self, int area, bytes members) except *
    @cython.locals(at=int, other=int)
    cdef bint _is_new(self, int index) noexcept
    @cython.locals(index=int, start=int)
    cpdef list derived_sums(self)

    cpdef bint advance(self, int tier) except -1
    @cython.locals(house=int, at=int, cell=int, once=int, twice=int, empty=int, hidden=int, before=int)
    cdef bint _place_singles(self, int tier) noexcept
    @cython.locals(index=int, at=int, cell=int, count=int, left=int, used=int, seen=int, changed=bint, is_cage=bint)
    cdef bint _prune_sums(self, int tier) noexcept
    @cython.locals(found=int, digits=int, union=int, at=int, fits=bint)
    cdef int _combinations(self, int count, int total, int available, bint by_candidates) noexcept
    @cython.locals(at=int, other=int, wanted=int, options=int)
    cdef void _find_supports(self, int count, int total) noexcept
    @cython.locals(options=int, earlier=int, digit=int, row=int)
    cdef bint _fill(self, int at, int count, int left) noexcept
    @cython.locals(view=int)
    cdef bint _apply_patterns(self) except -1

    cpdef list common_peers(self)
    @cython.locals(house=int, digit=int, at=int, cell=int, count=int, target=int, changed=bint)
    cdef bint _scan_common_peers(self, list found) except -1
    cpdef list closed_sets(self, int view, int size)
    @cython.locals(label=int, line=int, spot=int, cell=int, digit=int, n=int, changed=bint)
    cdef bint _scan_closed_sets(self, int view, int size, list found) except -1
    @cython.locals(index=int, item=int, changed=bint, node=int, spare=int)
    cdef bint _extend(self, int label, int size, int start, int members, int union, list found) except -1
    @cython.locals(index=int, spot=int)
    cdef list _listed(self, int members, int spots)
