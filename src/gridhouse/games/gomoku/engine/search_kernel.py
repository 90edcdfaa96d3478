"""The Gomoku search: principal variation search, with wins by fours in place of quiescence.

Threats shape the tree. A four leaves one reply and an open three a handful, so those cost little
or no depth. The network's policy orders the other moves, and says how far to reduce or prune them.
"""

import cython

from gridhouse.engines.scores import DECIDED, EXACT, LOWER_BOUND, UPPER_BOUND, VALUE_OFFSET, WIN
from gridhouse.engines.transposition_kernel import TranspositionTable
from gridhouse.games.gomoku.engine.lines_kernel import Lines
from gridhouse.games.gomoku.engine.searcher_kernel import MAX_FOURS, Searcher
from gridhouse.games.gomoku.engine.shapes import (
    CLOSED_FOUR,
    DEAD,
    EMPTY,
    FIVE,
    FOUR_THREE,
    QUIET,
    STRIDES,
    SUSPECT,
    TWO_THREES,
    UNSTOPPABLE_FOUR,
)
from gridhouse.games.gomoku.engine.tuning_kernel import Tuning

STEP = list(STRIDES)
PLY = 4  # depth is counted in quarters of a ply
MAX_PLY, MAX_DEPTH = 100, 60
LAST_SCORE = -2000  # below any that the policy gives


class Search(Searcher):
    """Searches the position in `lines`. The table and the history last from move to move."""

    def __init__(self, lines: Lines, table: TranspositionTable) -> None:
        Searcher.__init__(self, lines)
        if not cython.compiled:
            self.moves, self.path, self.evals = [0] * (101 * 401), [0] * 104, [0] * 104
            self.excluded, self.history = [False] * 1024, [0] * 2048
        if table is None:
            raise ValueError("no table")
        self.table, self.colour, self.best_point, self.root_key = table, 0, 0, -1
        self.tuning = Tuning()

    def set_stones(self, stones: list[tuple[int, int, int]]) -> None:
        """Set the position from the x, y and colour of each stone, in order of play."""
        self.lines.set_stones(stones)
        for point in range(1024):
            self.excluded[point] = False
        self.path[0], self.path[1], self.root_key = 0, 0, -1
        for x, y, _ in self.lines.placed[max(0, len(stones) - 2) :]:
            self.path[0], self.path[1] = self.path[1], (y + 5) * 32 + x + 5

    def is_forbidden(self, x: int, y: int, colour: int) -> bool:
        return self.lines.is_forbidden(self.lines.free_point(x, y, colour), colour)

    def exclude_root_move(self, x: int, y: int, colour: int) -> None:
        """Leave out a first move, until the stones are set again."""
        self.excluded[self.lines.free_point(x, y, colour)] = True

    def begin(self, colour: int, deadline: float, nodes: int) -> None:
        """Start a search for that colour's move, with these limits."""
        self._begin(colour, nodes, deadline)
        self.colour, self.best_point, self.root_key = colour, 0, self.lines.key

    def deepen(self, depth: int, alpha: int, beta: int) -> tuple[int, tuple[int, int] | None]:
        """Search to a depth. Returns the value, and the best move unless none was above alpha."""
        if self.root_key != self.lines.key:
            raise ValueError("no search has begun in this position")
        if not (1 <= depth <= MAX_DEPTH and -WIN <= alpha < beta <= WIN):
            raise ValueError("no such search")
        first, self.best_point = self.best_point, 0
        with cython.nogil:
            self.evals[2] = self.network.value(self.colour)
            value = self._try_moves(self.colour, depth * PLY, alpha, beta, 0, False, first)
        point, self.best_point = self.best_point, self.best_point or first
        return value, ((point & 31) - 5, (point >> 5) - 5) if point else None

    def likely_moves(self, colour: int) -> list[tuple[int, int]]:
        """The moves worth trying, in the policy's order. It takes and blocks fives."""
        if not 0 <= colour < 2:
            raise ValueError("no such colour")
        self.network.refresh()
        end, moves = self._list_moves(colour, 0, 0), []
        for index in range(end):
            point = self._pick_move(index, end) & 1023
            if not (self.excluded[point] or self.lines.is_forbidden(point, colour)):
                moves.append(((point & 31) - 5, (point >> 5) - 5))
        return moves

    def stored_move(self, colour: int) -> tuple[int, int] | None:
        if not 0 <= colour < 2:
            raise ValueError("no such colour")
        point = self.table.probe(self.lines.key ^ self.lines.salt(colour)) & 1023
        is_free = self.lines.stone[point] == EMPTY and not self.lines.is_forbidden(point, colour)
        return ((point & 31) - 5, (point >> 5) - 5) if is_free else None

    def can_make(self, colour: int, threat: int) -> bool:
        if not (0 <= colour < 2 and QUIET < threat <= FIVE):
            raise ValueError("no such colour or threat")
        return self.lines.threats[colour << 4 | threat] > 0

    def _decided_value(self, me: int, ply: int) -> int:
        """The value where the threats on the board already decide the game, or else 0."""
        mine, theirs = me << 4, (1 - me) << 4
        if self.lines.threats[mine | FIVE]:
            return WIN - ply - 1
        if self.lines.threats[theirs | FIVE]:
            return ply + 2 - WIN if self.lines.threats[theirs | FIVE] > 1 else 0
        if self.lines.threats[mine | UNSTOPPABLE_FOUR]:
            return WIN - ply - 3
        forks = self.lines.threats[mine | TWO_THREES]
        if me or not self.lines.has_fouls:  # or the three might lead to a forbidden point
            forks += self.lines.threats[mine | FOUR_THREE]
        return WIN - ply - 5 if forks and not self.lines.may_have_four(1 - me) else 0

    def _search_after(
        self, me: int, point: int, depth: int, alpha: int, beta: int, ply: int, cut_node: bool
    ) -> int:
        """The value for `me` of the move just made, or of a pass if the point is 0."""
        self.path[ply + 2] = point
        return -self._search(1 - me, depth, -beta, -alpha, ply + 1, cut_node)

    def _search(self, me: int, depth: int, alpha: int, beta: int, ply: int, cut_node: bool) -> int:
        """Search one node. `cut_node` says whether a beta cutoff is expected."""
        value = self._decided_value(me, ply)
        if value or self._should_stop() or ply >= MAX_PLY:
            return value
        # Mate distance pruning.
        if alpha >= WIN - ply - 3:
            return alpha
        last, is_pv, depth_left = self.path[ply + 1], beta - alpha > 1, max(0, depth)
        if self.lines.threats[(1 - me) << 4 | FIVE]:
            return self._block_five(me, depth, alpha, beta, ply, cut_node)
        # Transposition table cutoff.
        key = self.lines.key ^ self.lines.salt(me)
        entry = self.table.probe(key)
        tt_value, bound = self.table.value_in(entry, ply), entry >> 48 & 3
        if bound & (LOWER_BOUND if tt_value >= beta else UPPER_BOUND):
            is_proven = tt_value > DECIDED if tt_value >= beta else tt_value < -DECIDED
            if is_proven or (not is_pv and (entry >> 50 & 511) >= depth_left):
                return tt_value
        if last:
            self.network.update(last)
        value = (entry >> 32 & 65535) - VALUE_OFFSET if entry else self.network.value(me)
        self.evals[ply + 2] = static_eval = value
        # The table's bound refines the static evaluation.
        if bound & (LOWER_BOUND if tt_value > value else UPPER_BOUND) and abs(tt_value) < DECIDED:
            value = tt_value
        is_threatened = self.lines.threats[(1 - me) << 4 | UNSTOPPABLE_FOUR] > 0
        is_leaf = depth <= (-self.tuning.depth_past_horizon if is_threatened else 0)
        may_prune = not is_pv and not is_threatened and -DECIDED < beta < DECIDED
        # Stand pat, and reverse futility pruning.
        if is_leaf and value >= beta > -DECIDED:
            return value
        if may_prune and value - self.tuning.futility_margin(depth) >= beta:
            return value
        # A win by fours is looked for when a position first comes up.
        win = 0 if entry else self._vcf(me, 0, MAX_FOURS)
        if self.stopped:
            return 0
        if win:
            value = WIN - ply - (win >> 10)
            self.table.store(key, 0, LOWER_BOUND, static_eval, value, win & 1023, ply)
            return value
        # Razoring.
        if is_leaf or (may_prune and value + self.tuning.razor_margin(depth) < alpha):
            if not entry:
                self.table.store(key, 0, 0, static_eval, 0, 0, ply)
            return value
        # Null move pruning. A further stone never harms its owner, so there is no zugzwang.
        is_far_ahead = value >= beta + self.tuning.null_move_margin
        if may_prune and is_far_ahead and last and depth >= self.tuning.null_move_depth:
            reduced = depth - self.tuning.null_move_reduction - depth // 4
            self.table.load_ahead(self.lines.key ^ self.lines.salt(1 - me))
            value = self._search_after(me, 0, reduced, alpha, beta, ply, not cut_node)
            if value >= beta:
                return value if value < DECIDED else beta
        # Internal iterative reduction.
        if depth > 4 * PLY and not entry & 1023:
            depth -= self.tuning.unknown_reduction
        return self._try_moves(me, depth, alpha, beta, ply, cut_node, entry & 1023)

    def _block_five(
        self, me: int, depth: int, alpha: int, beta: int, ply: int, cut_node: bool
    ) -> int:
        """Search the only reply to a four, which costs no depth."""
        point = self.lines.find(1 - me, FIVE)
        if self.lines.is_forbidden(point, me):
            return ply + 2 - WIN
        self.network.update(self.path[ply + 1])
        self.table.load_ahead(self._key_after(me, point))
        self.lines.put(point, me)
        value = self._search_after(
            me, point, depth, alpha, beta, ply, beta - alpha == 1 and not cut_node
        )
        self.lines.undo(point)
        return value

    def _key_after(self, me: int, point: int) -> int:
        return self.lines.key ^ self.lines.stone_key(me << 10 | point) ^ self.lines.salt(1 - me)

    def _try_moves(
        self, me: int, depth: int, alpha: int, beta: int, ply: int, cut_node: bool, tt_move: int
    ) -> int:
        """Search a node's moves in order, and store the result."""
        theirs = (1 - me) << 4
        is_threatened = (
            self.lines.threats[theirs | UNSTOPPABLE_FOUR] + self.lines.threats[theirs | FIVE] > 0
        )
        is_pv, start, tried, best_score = beta - alpha > 1, ply * 401, 0, -100000
        best, best_point, bound = -WIN, 0, UPPER_BOUND
        # Staged move generation: the table's move often cuts off before the others are needed.
        is_first_stage = self.lines.stone[tt_move] == EMPTY
        self.moves[start], index, end = tt_move, start - 1, start + is_first_stage
        is_listed = has_defences = False
        while True:
            index += 1
            if index == end and not is_listed:
                end, is_listed = self._list_moves(me, ply, index), True
            if tried and best < -DECIDED and not has_defences and not is_threatened:
                end, has_defences = self._keep_defences(me, index, self._add_dead_points(end)), True
            if index == end:
                break
            move = self._pick_move(index, end)
            point, self.moves[index] = move & 1023, 0  # only searched moves get a history penalty
            if is_listed:
                best_score = max(best_score, move >> 10)
            gap = best_score - (move >> 10) if is_listed else 0
            if (is_listed and point == tt_move) or (ply == 0 and self.excluded[point]):
                continue
            # Late move pruning, and pruning by the policy, unless everything tried so far loses.
            if ply and best > -DECIDED and self.tuning.is_too_late(depth, tried, gap, is_pv):
                break
            if self.lines.is_forbidden(point, me):
                continue
            if self.lines.threat[me << 10 | point] == FIVE:  # only at the root
                self.best_point = point
                return WIN - 1
            self.moves[index] = point
            # Fractional extensions: a four, and a reply to a three, cost less depth.
            left = depth - (self.tuning.defence_cost if is_threatened else PLY)
            if self.lines.threat[me << 10 | point] > SUSPECT:
                left = depth - self.tuning.four_cost
            reduction = self.tuning.reduction(depth, tried, gap, is_pv, cut_node)
            self.table.load_ahead(self._key_after(me, point))
            self.lines.put(point, me)
            # Principal variation search: a null window, and a full one only if that fails high.
            value = alpha + 1
            if tried and reduction > 0 and left > 0:
                value = self._search_after(
                    me, point, max(0, left - reduction), alpha, alpha + 1, ply, True
                )
            if value > alpha and (tried or not is_pv):
                value = self._search_after(me, point, left, alpha, alpha + 1, ply, not cut_node)
            if is_pv and (not tried or alpha < value < beta):
                value = self._search_after(me, point, left, alpha, beta, ply, False)
            self.lines.undo(point)
            if self.stopped:
                return best
            tried, best = tried + 1, max(best, value)
            if value > alpha:
                alpha, best_point, bound = value, point, EXACT
                if ply == 0:
                    self.best_point = point
                if value >= beta or value > DECIDED:
                    bound = LOWER_BOUND
                    self._update_history(me, depth, start, index)
                    break
        if not tried:
            return ply + 4 - WIN if is_threatened else 0  # no defence, or a dead board
        if ply and not self.stopped:
            key = self.lines.key ^ self.lines.salt(me)
            self.table.store(key, max(0, depth), bound, self.evals[ply + 2], best, best_point, ply)
        return best

    def _update_history(self, me: int, depth: int, start: int, last: int) -> None:
        """Give the move that cut off a bonus, and those before it a penalty (history gravity)."""
        bonus = min(1024, max(0, depth) * 32 + 16)
        for index in range(start, last + 1):
            at = me << 10 | self.moves[index]
            self.history[at] += (bonus if index == last else -bonus) - (
                self.history[at] * bonus >> 12
            )

    def _list_moves(self, me: int, ply: int, after: int) -> int:
        """Write the moves worth trying, each as its score * 1024 + its point. Returns their end."""
        for side in range(2):
            if self.lines.threats[(me ^ side) << 4 | FIVE]:
                self.moves[after] = self.lines.find(me ^ side, FIVE)
                return after + 1
        if self.lines.threats[(1 - me) << 4 | UNSTOPPABLE_FOUR]:
            danger, end = self.lines.find(1 - me, UNSTOPPABLE_FOUR), after
            for index in range(
                after, self.lines.list_points(me, SUSPECT, SUSPECT, self.moves, after)
            ):
                point = self.moves[end] = self.moves[index]
                end += self.lines.threat[me << 10 | point] >= SUSPECT or self._defends(
                    1 - me, danger, point
                )
        else:
            end = self.lines.list_points(me, QUIET, QUIET, self.moves, after)
        self.network.score_moves(me, self.path[ply + 1], self.path[ply], self.moves, after, end)
        for index in range(after, end):
            history = self.history[me << 10 | self.moves[index] & 1023]
            self.moves[index] += (history * self.tuning.history_weight >> 12) * 1024
        return end

    def _defends(self, attacker: int, danger: int, point: int) -> bool:
        """Whether the point lies in one of the fours that a stone at `danger` would make."""
        distance = abs(point - danger)
        for direction in range(4):
            if distance <= 4 * STEP[direction] and distance % STEP[direction] == 0:
                return not distance or self.lines.shape(attacker, point, direction) >= CLOSED_FOUR
        return False

    def _add_dead_points(self, end: int) -> int:
        """Add the points that line up with no stone. A loss is proved only if they lose too."""
        start = end
        for index in range(start, self._list_empty(self.moves, start)):
            point = self.moves[index]
            self.moves[end] = LAST_SCORE * 1024 + point
            end += self.lines.threat[point] == DEAD and self.lines.threat[1024 + point] == DEAD
        return end

    def _keep_defences(self, me: int, start: int, end: int) -> int:
        """If a win by fours threatens, drop the moves that ignore it. Returns the new end."""
        if not self._threatens_vcf(1 - me, MAX_FOURS):
            return end
        kept = start
        for index in range(start, end):
            self.moves[kept] = self.moves[index]
            kept += self._may_defend(me, self.moves[index] & 1023)
        return kept

    def _pick_move(self, index: int, end: int) -> int:
        """One step of selection sort, since most nodes need only their first few moves."""
        best = self.moves[index]
        for other in range(index + 1, end):
            best = max(best, self.moves[other])
        first = self.moves[index]
        for other in range(index + 1, end):
            self.moves[other] = first if self.moves[other] == best else self.moves[other]
        return best
