# C types for reach_kernel.py.
cimport cython
from gridhouse.core.native cimport lowest_bit
from gridhouse.games.sudoku.techniques.chains.units_kernel cimport COUNT, MEMBER, SLOT_BIT, UNIT

ctypedef unsigned long long Word

cdef Word _WORD
cdef Word[64] BIT
cdef Word[8748] RIVALS

@cython.locals(bit=int, at=int, slot=int, rival=int)
cdef void _build_tables() noexcept

@cython.final
cdef class Reach:
    cdef short[324] slots, linked, agrees, pairs
    cdef short[729] nodes, is_node, changed
    cdef Word[8748] rules_out, if_false
    cdef Word[12] present, targets, row
    cdef int pair_count, node_count
    @cython.locals(found=bint, index=int)
    cdef bint _find_for_pairs(self, short *slots) noexcept
    @cython.locals(found=bint, cell=int, digits=int, candidate=int, unit=int)
    cdef bint _find_for_the_rest(self) noexcept
    cdef bint _is_target(self, int candidate) noexcept
    @cython.locals(index=int, unit=int, word=int, cell=int, shift=int, digits=Word)
    cdef void _list_links(self, short *slots) noexcept
    @cython.locals(at=int)
    cdef void _add_node(self, int candidate) noexcept
    @cython.locals(index=int, node=int, word=int, going=bint)
    cdef void _close(self) noexcept
    @cython.locals(word=int, at=int, slots=int, rival=int)
    cdef void _gather(self, int candidate) noexcept
    @cython.locals(told=bint, at=int, partner=int, word=int, gained=Word, both=Word)
    cdef bint _tell_partners(self, int node) noexcept
    @cython.locals(woken=bint, at=int, slots=int, rival=int)
    cdef bint _wake_rivals(self, int node, int apart_from) noexcept
    @cython.locals(word=int, slots=int, candidate=int, common=Word)
    cdef bint _intersect(self, int unit) noexcept
