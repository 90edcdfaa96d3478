# C types for tuning_kernel.py.
cimport cython

cdef int[512] LOGARITHM

@cython.final
cdef class Tuning:
    cdef public int futility_base, futility_per_ply, razor_base, razor_per_square
    cdef public int null_move_depth, null_move_margin, null_move_reduction, unknown_reduction
    cdef public int history_weight, widest_gap, gap_per_ply, most_moves, moves_per_ply, pv_moves
    cdef public int gap_reduction, late_reduction, cut_reduction, pv_extension
    cdef public int defence_cost, four_cost, depth_past_horizon

    cdef int futility_margin(self, int depth) noexcept nogil
    cdef int razor_margin(self, int depth) noexcept nogil
    cdef bint is_too_late(self, int depth, int tried, int gap, bint is_pv) noexcept nogil
    cdef int reduction(self, int depth, int tried, int gap, bint is_pv, bint cut_node) noexcept nogil
