# C types for nested_kernel.py.
cimport cython
from gridhouse.core.native cimport lowest_bit
from gridhouse.games.sudoku.techniques.chains.forcing_kernel cimport Forcing
from gridhouse.games.sudoku.techniques.chains.implications_kernel cimport Trail
from gridhouse.games.sudoku.techniques.chains.inner_forcing_kernel cimport InnerForcing
from gridhouse.games.sudoku.techniques.chains.inner_kernel cimport InnerLoops, InnerSearch
from gridhouse.games.sudoku.techniques.chains.lemmas_kernel cimport LemmaPropagator
from gridhouse.games.sudoku.techniques.chains.reach_kernel cimport Reach
from gridhouse.games.sudoku.techniques.chains.units_kernel cimport COUNT, MEMBER, SLOT_BIT, UNIT

cdef int _WITH_LOOPS, _WITH_DYNAMIC, _NESTED, _DOUBLE, _CONTRADICTION

@cython.final
@cython.no_gc
cdef class InnerChain:
    cdef int length
    cdef long long signature
    cdef list causes
    cdef object proof

cdef class NestedForcing(Forcing):
    cdef int level, most_facts, least_length, signature_count
    cdef bint outlining, proving, was_cut
    cdef short[1458] is_complete
    cdef short[730] common, shared
    cdef long long[6570] signatures
    cdef tuple masks
    cdef Reach reach
    cdef InnerLoops loops
    cdef InnerForcing forcing
    cdef list outlines, inner_chains
    @cython.locals(form=int, source=int, trail=Trail, position=int)
    cpdef list chains(self, int conclusion)
    @cython.locals(inner=InnerChain)
    cpdef tuple inner_proof(self, int reason)
    @cython.locals(trail=Trail)
    cdef Trail _outline(self, int fact)
    @cython.locals(trail=Trail, outline=Trail)
    cdef Trail _trail(self, int fact)
    @cython.locals(count=int, at=int, slots=int, rival=int, trail=Trail)
    cdef int _most_facts(self, int fact) except -1
    @cython.locals(position=int, kept=int)
    cdef int _keep_common(self, Trail trail, short *facts, int count) noexcept
    cdef Trail _run(self, int fact, int most_facts, bint outlining)
    @cython.locals(count=int)
    cdef void _when_stuck(self) noexcept
    cdef InnerForcing _inner_forcing(self)
    @cython.locals(reach=Reach, index=int, candidate=int)
    cdef void _add_targets(self) noexcept
    @cython.locals(trail=Trail, least=int, index=int, reason=int, depth=int, at=int, fact=int)
    cdef void _add_inner_chains(self, InnerSearch search, bint is_strongest) except *
    @cython.locals(trail=Trail, inner=InnerChain, depth=int, at=int, unit=int, lost=int, cause=int)
    cdef int _keep_inner_chain(self, InnerSearch search, int index) except -1
    @cython.locals(length=int)
    cdef int _length(self, Trail trail, int position) noexcept
    @cython.locals(
        done=int, count=int, nested=int, reason=int, inner=InnerChain, cause=int, index=int
    )
    cdef int _visit(self, Trail trail, int position) noexcept
    @cython.final
    cdef inline int _push(self, int position, int count) noexcept
    @cython.final
    @cython.locals(index=int)
    cdef inline bint _is_new(self, long long signature) noexcept
    @cython.locals(trail=Trail, length=int)
    cdef void _refute(self, int fact) except *
    @cython.locals(slot=int)
    cdef list _assumptions(self, int form, int source)
    @cython.locals(
        assumptions=list, cases=list, first=Trail, trail=Trail, holds=int, position=int, fact=int,
        length=int,
    )
    cdef void _compare(self, int form, int source) except *
    @cython.locals(count=int, assumption=int, trail=Trail, is_known=int, kept=int, index=int)
    cdef bint _may_agree(self, list assumptions, int form) except -1
    @cython.locals(position=int)
    cdef bint _is_promising(self, Trail trail, int fact, int form) noexcept
    @cython.locals(at=int, reason=int, index=int, cause=int, inner=InnerChain, links=list, causes=list)
    cdef list _links(self, Trail trail, int position, int second)
