# C types for search_kernel.py.
cimport cython
from gridhouse.games.xiangqi.cycles_kernel cimport cycle_length, verdict
from gridhouse.games.xiangqi.evaluation_kernel cimport Evaluation
from gridhouse.games.xiangqi.memory_kernel cimport Memory
from gridhouse.games.xiangqi.moves_kernel cimport Board, wide

cdef int AT_LEAST, AT_MOST, EXACT, DEEPEST, OFFSET, RULED, WIN, QUIET_LIMIT
cdef int LAST_PLY, WITHOUT, SHORT_MATE, CLOCK_MASK
cdef int[128] LOGARITHM
cdef int[8] PRIZE

@cython.final
cdef class Search:
    cdef readonly Board board
    cdef readonly Evaluation evaluation
    cdef Memory memory
    cdef readonly wide nodes
    cdef wide last_node, root_key
    cdef public double deadline
    cdef readonly bint stopped
    cdef int root_count, root_depth
    cdef int[128] roots, favours, standing, line_ends
    cdef int[16384] lines  # the best line from each ply

    cpdef begin(self, dict choices, double deadline, wide nodes)
    @cython.locals(value=int)
    cpdef tuple deepen(self, int depth, int alpha, int beta)
    cdef int _search_root(self, int depth, int alpha, int beta) noexcept nogil
    cdef inline void _make(self, int move) noexcept nogil
    cdef void _extend_line(self, int ply, int move) noexcept nogil
    cdef int _descend(self, int depth, int reduction, int alpha, int beta, int ply, int tried, bint cuts) noexcept nogil
    cdef inline int _ruling(self, int ply) noexcept nogil
    cdef inline int _standing(self, wide entry) noexcept nogil
    cdef inline int _faded(self, int standing) noexcept nogil
    @cython.locals(entry=wide, is_main=bint, is_trusted=bint, bound=int, decides=int, extension=int, hinted=int)
    cdef int _search(self, int depth, int alpha, int beta, int ply, bint cuts) noexcept nogil
    cdef inline int _improves(self, int ply) noexcept nogil
    cdef inline bint _is_worth_a_check(self, int move, int depth) noexcept nogil
    cdef inline bint _may_pass(self) noexcept nogil
    @cython.locals(is_main=int, checked=int, is_quiet=bint, is_only=bint, is_thorough=bint, prunes=bint, futile=bint, reduction=int)
    cdef int _try_moves(self, int depth, int alpha, int beta, int ply, bint cuts, int hinted, int extension) noexcept nogil
    @cython.locals(entry=wide, checked=bint, best=int, value=int)
    cdef int _quiesce(self, int alpha, int beta, int ply) noexcept nogil
