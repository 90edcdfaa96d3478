"""The Xiangqi search: principal variation search with the usual pruning, and quiescence search.

Each technique is named where it happens, in the words of the Chess Programming Wiki.
"""

import math

import cython

from gridhouse.engines.scores import EXACT, LOWER_BOUND, UPPER_BOUND, VALUE_OFFSET, WIN
from gridhouse.engines.transposition_kernel import TranspositionTable
from gridhouse.games.xiangqi.engine.encoding import MAX_DEPTH, REPETITION_WIN
from gridhouse.games.xiangqi.engine.evaluation_kernel import Evaluation
from gridhouse.games.xiangqi.engine.move_order_kernel import MoveOrder
from gridhouse.games.xiangqi.engine.moves_kernel import Board
from gridhouse.games.xiangqi.rules.position import QUIET_LIMIT

if not cython.compiled:
    from gridhouse.core.native import monotonic
    from gridhouse.games.xiangqi.engine.repetition_kernel import cycle_length, verdict

MAX_PLY = 100
EXCLUDE_TT_MOVE = -9
SHORT_MATE = 7  # plies
CLOCK_MASK = 255 if cython.compiled else 0  # the clock is read once in this many nodes, plus one
LOGARITHM = [round(22 * math.log(max(1, number))) for number in range(128)]
DELTA_MARGIN = [0, 200, 250, 250, 600, 600, 1300, 0]  # the likely most from taking each kind


class Search:
    """Searches the position on `board`. Its tables carry over from move to move."""

    def __init__(self, table: TranspositionTable) -> None:
        if not cython.compiled:
            self.static_evals, self.pv, self.pv_ends = [0] * 128, [0] * (128 * 128), [0] * 128
            self.roots, self.bonuses = [0] * 128, [0] * 128
        if table is None:
            raise ValueError("no table")
        self.board, self.table = Board(), table
        self.evaluation, self.order = Evaluation(self.board), MoveOrder(self.board)
        self.root_count = self.nodes = self.pv_ends[0] = 0

    def begin(self, choices: dict[int, int], deadline: float, nodes: int) -> None:
        """Start a search of the board's position, with these root moves, bonuses and limits."""
        if not choices or not choices.keys() <= set(self.board.legal_moves()):
            raise ValueError("there must be legal moves to choose from")
        self.root_count, self.root_key = 0, self.board.keys[self.board.height]
        for at, (move, bonus) in enumerate(choices.items()):
            if not 0 <= bonus <= REPETITION_WIN:
                raise ValueError("no such bonus")
            self.roots[at], self.bonuses[at] = move, bonus
        self.root_count, self.deadline, self.last_node = len(choices), deadline, nodes
        self.nodes, self.stopped, self.pv_ends[0] = 0, False, 0
        self.evaluation.refresh()
        self.static_evals[0] = self.evaluation.value()
        self.order.new_search()

    def deepen(self, depth: int, alpha: int, beta: int, skipped: int = 0) -> tuple[int, list[int]]:
        """Search to a depth. Returns the value and the line, which is empty after a fail low.

        That many of the best moves so far are skipped, to find the next best.
        """
        if not self.root_count or self.root_key != self.board.keys[self.board.height]:
            raise ValueError("no search has begun in this position")
        if not (
            1 <= depth <= MAX_DEPTH
            and -WIN <= alpha < beta <= WIN
            and 0 <= skipped < self.root_count
        ):
            raise ValueError("no such search")
        with cython.nogil:
            self.evaluation.refresh()
            value = self._search_root(depth, alpha, beta, skipped)
        return value, [self.pv[at] for at in range(self.pv_ends[0])]

    def _search_root(self, depth: int, alpha: int, beta: int, skipped: int) -> int:
        """Search the root moves, and move each new best one to the front."""
        self.pv_ends[0], self.root_depth = 0, depth
        for index in range(skipped, self.root_count):
            move, bonus = self.roots[index], self.bonuses[index]
            if not -REPETITION_WIN < alpha < REPETITION_WIN:
                bonus = 0
            self._make(move)
            reduction = 0
            if depth > 2 and index > skipped + 2 and self.board.span[self.board.height]:
                reduction = LOGARITHM[depth] * LOGARITHM[index] >> 11
            value = self._search_move(
                depth - 1, reduction, alpha - bonus, beta - bonus, 0, index - skipped, False
            )
            self.board.unmake()
            if self.stopped:
                break
            value += self.bonuses[index] if -REPETITION_WIN < value < REPETITION_WIN else 0
            if value > alpha:
                alpha, bonus = value, self.bonuses[index]
                self._update_pv(0, move)
                for at in range(index, skipped, -1):
                    self.roots[at], self.bonuses[at] = self.roots[at - 1], self.bonuses[at - 1]
                self.roots[skipped], self.bonuses[skipped] = move, bonus
                if value >= beta:
                    break
        return alpha

    def _make(self, move: int) -> None:
        self.order.record_move(move)
        self.board.make(move)
        self.nodes += 1
        if self.nodes > self.last_node:
            self.stopped = True
        elif not self.nodes & CLOCK_MASK and not self.stopped:
            self.stopped = monotonic() > self.deadline

    def _update_pv(self, ply: int, move: int) -> None:
        """Prepend the move to the child's line, in the triangular PV table."""
        self.pv[ply * 129], self.pv_ends[ply] = move, self.pv_ends[ply + 1]
        for at in range(ply + 1, self.pv_ends[ply]):
            self.pv[ply * 128 + at] = self.pv[ply * 128 + 128 + at]

    def _search_move(
        self,
        depth: int,
        reduction: int,
        alpha: int,
        beta: int,
        ply: int,
        tried: int,
        cut_node: bool,
    ) -> int:
        """Search the move just made: reduced with a null window first, and fully if it is good."""
        if tried:
            reduced = max(min(1, depth), depth - reduction)
            value = -self._search(
                reduced, -alpha - 1, -alpha, ply + 1, reduced < depth or not cut_node
            )
            if value > alpha and reduced < depth:
                value = -self._search(depth, -alpha - 1, -alpha, ply + 1, not cut_node)
            if value <= alpha or beta - alpha == 1:
                return value
        return -self._search(depth, -beta, -alpha, ply + 1, beta - alpha == 1 and not cut_node)

    def _ruling(self, ply: int) -> int:
        """The value if the rules end the game here, or else WIN."""
        plies = cycle_length(self.board, ply)
        if plies:
            return verdict(self.board, plies) * REPETITION_WIN
        if self.board.quiet[self.board.height] >= QUIET_LIMIT or ply >= MAX_PLY:
            return 0 if self.board.can_move() else ply - WIN
        return WIN

    def _static_eval(self, entry: int) -> int:
        """The static evaluation, from the table if it is there. In check it is a placeholder."""
        if entry:
            return (entry >> 32 & 65535) - VALUE_OFFSET
        return -REPETITION_WIN if self.board.checked[self.board.height] else self.evaluation.value()

    def _damped(self, static_eval: int) -> int:
        """The evaluation, shrunk as the draw for 60 moves without a capture comes near."""
        return static_eval * (256 - max(0, self.board.quiet[self.board.height] - 16) * 2) >> 8

    def _search(self, depth: int, alpha: int, beta: int, ply: int, cut_node: bool) -> int:
        """Search one node. `cut_node` says whether a beta cutoff is expected."""
        if depth <= 0:
            return self._quiesce(alpha, beta, ply)
        self.pv_ends[ply], is_pv = ply, beta - alpha > 1
        value = self._ruling(ply)
        if value != WIN or self.stopped:
            return value
        # Mate distance pruning.
        if alpha >= WIN - ply - 1:
            return alpha
        if beta <= ply - WIN:
            return beta
        entry = self.table.probe(self.board.keys[self.board.height])
        # Transposition table cutoff.
        tt_value, bound = self.table.value_in(entry, ply), entry >> 48 & 3
        is_cutoff = bound & (LOWER_BOUND if tt_value >= beta else UPPER_BOUND)
        if is_cutoff and not is_pv and (entry >> 50 & 511) >= depth:
            return tt_value
        # Static evaluation, refined by the table's bound.
        self.static_evals[ply] = self._static_eval(entry)
        refined_eval = self._damped(self.static_evals[ply])
        if bound & (LOWER_BOUND if tt_value > refined_eval else UPPER_BOUND):
            refined_eval = tt_value
        if (
            not is_pv
            and not self.board.checked[self.board.height]
            and -REPETITION_WIN < beta < REPETITION_WIN
        ):
            # Reverse futility pruning.
            margin = 60 * (depth - self._is_improving(ply)) + 20
            if depth < 8 and beta + margin <= refined_eval < REPETITION_WIN:
                return (refined_eval + beta) >> 1
            # Null move pruning.
            if depth > 1 and refined_eval >= beta and self._allows_null_move():
                self._make(0)
                reduced = depth - 4 - depth // 4 - min(3, (refined_eval - beta) // 150)
                value = -self._search(reduced, -beta, -alpha, ply + 1, not cut_node)
                self.board.unmake()
                if value >= beta:
                    return value if value < REPETITION_WIN else beta
        # Internal iterative reduction.
        if depth > 3 and not entry & 65535:
            depth -= 1
        tt_move, extension = entry & 65535, 0
        may_be_singular = (
            tt_move != 0 and bound & LOWER_BOUND != 0 and (entry >> 50 & 511) >= depth - 3
        )
        # Singular extension: search without the table's move at half depth. If nothing else comes
        # close, extend it.
        if (
            depth > 5
            and may_be_singular
            and -REPETITION_WIN < tt_value < REPETITION_WIN
            and ply < 2 * self.root_depth
        ):
            singular_beta = tt_value - 2 * depth
            value = self._try_moves(
                (depth - 1) >> 1,
                singular_beta - 1,
                singular_beta,
                ply,
                cut_node,
                tt_move,
                EXCLUDE_TT_MOVE,
            )
            if value >= singular_beta >= beta:
                return singular_beta  # multi-cut: a second move also beats beta
            extension = 1 if value < singular_beta else (-1 if tt_value >= beta else 0)
        return self._try_moves(depth, alpha, beta, ply, cut_node, tt_move, extension)

    def _is_improving(self, ply: int) -> int:
        """Whether the static evaluation has risen since this side's last move."""
        before = ply - 4 if ply > 3 and self.static_evals[ply - 2] == -REPETITION_WIN else ply - 2
        return ply < 2 or self.static_evals[ply] > self.static_evals[before]

    def _allows_null_move(self) -> bool:
        """Whether to try a null move: not twice in a row, nor where zugzwang is likely."""
        if not self.board.made[self.board.height]:
            return False
        return self.board.has_non_pawn_material()

    def _is_worth_a_check(self, move: int, depth: int) -> bool:
        """Whether to spare a check from pruning. A sacrifice needs depth to show a mate."""
        return depth > 1 or self.board.see_at_least(move, -50)

    def _try_moves(
        self,
        depth: int,
        alpha: int,
        beta: int,
        ply: int,
        cut_node: bool,
        tt_move: int,
        extension: int,
    ) -> int:
        """Search a node's moves in order. `extension` is for the table's move, or excludes it."""
        height, is_pv, improving = self.board.height, beta - alpha > 1, self._is_improving(ply)
        checked, static_eval = self.board.checked[height], self._damped(self.static_evals[ply])
        # Staged move generation: the table's move often cuts off before the others are needed.
        is_first_stage = (
            extension != EXCLUDE_TT_MOVE and not checked and self.board.is_listed(tt_move)
        )
        end = self.order.list_only(tt_move) if is_first_stage else self.order.list_all(tt_move)
        is_only = checked and end == (height << 7) + 1
        best, best_move, bound, tried = ply - WIN, 0, UPPER_BOUND, 0
        move_limit = (4 + depth * depth) * (2 + improving) // 3 + 1
        seeks_mate = alpha >= WIN - ply - SHORT_MATE  # only a shorter mate will do
        index, has_quiet_moves = (height << 7) - 1, True
        while True:
            index += 1
            if index == end and is_first_stage:
                end, is_first_stage = self.order.list_all(tt_move), False
                self.order.pick(index - 1, end)
            prunes = best > -REPETITION_WIN and not checked and not seeks_mate
            # Late move pruning.
            if prunes and tried >= move_limit and has_quiet_moves:
                end, has_quiet_moves = self.order.drop_quiet_moves(index, end), False
            if index == end:
                break
            move = self.order.pick(index, end)
            is_quiet = self.board.cell[move & 255] == 0
            self.board.moves[index] = 0  # only searched moves get a history penalty
            if move == tt_move and extension == EXCLUDE_TT_MOVE:
                continue
            reduction = (LOGARITHM[depth] * LOGARITHM[tried + 1] + 600) >> 10
            lmr_depth = max(0, depth - 1 - reduction)
            is_bad = self.order.is_bad_capture(index)
            # Futility pruning of quiet moves, and SEE pruning of all.
            if prunes and is_quiet:
                futile = tried >= move_limit or (
                    lmr_depth < 6 and static_eval + 70 + 70 * lmr_depth <= alpha
                )
                futile = futile or not self.board.see_at_least(
                    move, -25 * lmr_depth * lmr_depth - 20 * depth
                )
            else:
                futile = prunes and is_bad and not self.board.see_at_least(move, -110 * depth)
            if futile and not (
                self.board.gives_check(move) and self._is_worth_a_check(move, depth)
            ):
                continue
            self.table.load_ahead(self.board.key_after(move))
            if not self.board.is_legal(move):
                continue
            self.board.moves[index] = move
            # Late move reductions, adjusted by node type, history and checks.
            if is_quiet:
                reduction += (
                    cut_node
                    + 1
                    - improving
                    - is_pv
                    - ((self.order.history_score(move) + 2048) >> 12)
                )
            else:
                reduction = reduction - 1 if is_bad else 0
            self._make(move)
            if self.board.checked[height + 1]:
                reduction = (reduction - 1) >> 1
            reduction = 0 if seeks_mate else reduction - checked
            new_depth = depth - 1 + (extension if move == tt_move else 0)
            # Check extension at the horizon, and one-reply extension.
            if self.board.checked[height + 1] and ply < 2 * self.root_depth:
                new_depth = max(new_depth, 1)
            elif is_only and ply < 2 * self.root_depth:
                new_depth = depth
            value = self._search_move(
                new_depth, max(0, reduction), alpha, beta, ply, tried, cut_node
            )
            self.board.unmake()
            if self.stopped:
                return 0
            tried, best = tried + 1, max(best, value)
            if value > alpha:
                alpha, best_move, bound = value, move, EXACT
                if is_pv:
                    self._update_pv(ply, move)
                if value >= beta:
                    bound = LOWER_BOUND
                    self.order.update_after_cutoff(index, depth)
                    break
        if extension != EXCLUDE_TT_MOVE:
            key = self.board.keys[height]
            self.table.store(key, depth, bound, self.static_evals[ply], best, best_move, ply)
        return best

    def _quiesce(self, alpha: int, beta: int, ply: int) -> int:
        """Quiescence search: only captures, and every evasion when in check."""
        self.pv_ends[ply], height = ply, self.board.height
        value = self._ruling(ply)
        if value != WIN:
            return value
        key = self.board.keys[height]
        entry = self.table.probe(key)
        tt_value = self.table.value_in(entry, ply)
        if beta - alpha == 1 and entry >> 48 & (LOWER_BOUND if tt_value >= beta else UPPER_BOUND):
            return tt_value
        checked, static_eval = self.board.checked[height], self._static_eval(entry)
        # Stand pat.
        best, best_move, bound = ply - WIN if checked else self._damped(static_eval), 0, UPPER_BOUND
        if best >= beta:
            if not entry:
                self.table.store(key, 0, LOWER_BOUND, static_eval, best, 0, ply)
            return best
        alpha, end = max(alpha, best), self.board.list_moves(checked)
        self.order.rank_moves(end, entry & 65535)
        for index in range(height << 7, end):
            move = self.order.pick(index, end)
            victim = self.board.cell[move & 255] & 7
            if best > -REPETITION_WIN:
                # SEE pruning, and then delta pruning.
                if not victim or self.order.is_bad_capture(index):
                    break
                if (
                    not checked
                    and static_eval + DELTA_MARGIN[victim] <= alpha
                    and not self.board.gives_check(move)
                ):
                    continue
            self.table.load_ahead(self.board.key_after(move))
            if not self.board.is_legal(move):
                continue
            self._make(move)
            value = -self._quiesce(-beta, -alpha, ply + 1)
            self.board.unmake()
            if self.stopped:
                return 0
            best = max(best, value)
            if value > alpha:
                alpha, best_move = value, move
                if value >= beta:
                    bound = LOWER_BOUND
                    break
                self._update_pv(ply, move)
        self.table.store(key, 0, bound, static_eval, best, best_move, ply)
        return best
