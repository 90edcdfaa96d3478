"""The margins and reductions of the Gomoku search. scripts/training/gomoku_search.py tunes them.

Depths are in quarters of a ply. A gap is how far a move's policy score lies below the best's.
"""

import math

LOGARITHM = [round(16 * math.log(max(1, number))) for number in range(512)]


class Tuning:
    def __init__(self) -> None:
        self.futility_base, self.futility_per_ply = 80, 55
        self.razor_base, self.razor_per_square = 190, 42
        self.null_move_depth, self.null_move_margin, self.null_move_reduction = 16, 14, 8
        self.unknown_reduction = 3  # where the table has no move
        self.history_weight = 30
        self.widest_gap, self.gap_per_ply = 34, 10
        self.most_moves, self.moves_per_ply, self.pv_moves = 6, 6, 12  # in quarters of a move
        self.gap_reduction, self.late_reduction = 12, 14
        self.cut_reduction, self.pv_extension = 4, 5  # in eighths of a ply
        self.defence_cost, self.four_cost = 2, 3  # in depth, of a reply to a three and of a four
        self.depth_past_horizon = 8  # while there is a three to answer

    def futility_margin(self, depth: int) -> int:
        return self.futility_base + (self.futility_per_ply * depth >> 2)

    def razor_margin(self, depth: int) -> int:
        return self.razor_base + (self.razor_per_square * depth * depth >> 4)

    def is_too_late(self, depth: int, tried: int, gap: int, is_pv: bool) -> bool:
        """Whether to prune a move and all after it, by their number or by the policy."""
        most = self.most_moves + self.moves_per_ply * max(0, depth) // 4 + self.pv_moves * is_pv
        return 4 * tried >= most or gap > self.widest_gap + (self.gap_per_ply * depth >> 2)

    def reduction(self, depth: int, tried: int, gap: int, is_pv: bool, cut_node: bool) -> int:
        """The late move reduction, which grows with the policy's gap."""
        lateness = LOGARITHM[max(0, depth) // 4] * LOGARITHM[tried + 1]
        by_node = (self.cut_reduction * cut_node - self.pv_extension * is_pv) >> 1
        return (gap * self.gap_reduction >> 6) + (lateness * self.late_reduction >> 11) + by_node
