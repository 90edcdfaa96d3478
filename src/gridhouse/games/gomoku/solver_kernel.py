"""Prove a Gomoku win by unbroken threats: by fours alone (VCF), or by threes as well (VCT).

The search is depth-first proof-number search. A move is a threat if a win by fours would follow a
pass, which takes in quiet moves as well as threes. That win also shows which replies can matter.
"""

import cython

from gridhouse.games.gomoku.lines_kernel import Lines
from gridhouse.games.gomoku.searcher_kernel import Searcher
from gridhouse.games.gomoku.shapes import (
    CLOSED_FOUR,
    CLOSED_THREE,
    EMPTY,
    FIVE,
    FOUR,
    LINE_OF_FIVE,
    OPEN_TWO,
    QUIET,
    STRIDES,
    SUSPECT,
    TWO_THREES,
    UNSTOPPABLE_FOUR,
)

STEP = list(STRIDES)
NEVER = 1 << 26  # the effort of proving what is false
WON = -1  # in place of the end of a list of moves
SHORT_WIN = 4  # the most fours in a win that is looked for at every node


class Solver(Searcher):
    """Works on the stones of `lines`. What it has proved or begun carries over from call to call.

    `to_win` and `to_lose` estimate the effort of proving that much for the side to move. The
    defender wins by getting a free move.
    """

    def __init__(self, lines: Lines) -> None:
        Searcher.__init__(self, lines)
        if not cython.compiled:
            self.table_key, self.table_entry = [0] * (1 << 19), [0] * (1 << 19)
            self.moves, self.zone = [0] * 81_000, [0] * 1024
            self.move_to_win, self.move_to_lose = [0] * 81_000, [0] * 81_000
            self.stamp = self.attacker = 0
            self.to_win = self.to_lose = self.point = 0
            self.threes = self.hangs_on_foul = False

    def win(self, colour: int, threes: bool, nodes: int, deadline: float) -> tuple[int, int] | None:
        """The first move of a win for `colour`, who is to move, if one is proved in time."""
        self._begin(colour, nodes, deadline)
        self.attacker, self.threes = colour, threes
        with cython.nogil:
            self._prove(colour, NEVER, NEVER, 0)
        return None if self.to_win else ((self.point & 31) - 5, (self.point >> 5) - 5)

    def refutes(self, x: int, y: int, colour: int, nodes: int, deadline: float) -> bool:
        """Whether that move is proved to lose to threats."""
        point = self.lines.free_point(x, y, colour)
        if self._threat(colour, point) == FIVE:
            return False
        self.lines.put(point, colour)
        try:
            return self.win(1 - colour, True, nodes, deadline) is not None
        finally:
            self.lines.lift(point)

    def _threat(self, colour: int, point: int) -> int:
        return self.lines.summary[colour << 10 | point] & 7

    def _count(self, colour: int, threat: int) -> int:
        return self.lines.threats[colour << 3 | threat]

    def _key(self, me: int) -> int:
        return self.lines.key ^ self.lines.salt(me << 2 | self.attacker << 1 | self.threes)

    def _recall(self, key: int) -> bool:
        if self.table_key[key >> 45] != key:
            return False
        entry = self.table_entry[key >> 45]
        self.to_win, self.to_lose = entry >> 37, entry >> 10 & 2 * NEVER - 1
        self.point = entry & 1023
        return True

    def _conclude(self, key: int, to_win: int, to_lose: int, point: int) -> None:
        self.to_win, self.to_lose, self.point = to_win, to_lose, point
        entry = to_win
        self.table_key[key >> 45] = key
        self.table_entry[key >> 45] = (entry << 27 | to_lose) << 10 | point

    def _prove(self, me: int, win_limit: int, lose_limit: int, start: int) -> None:
        """Work on this position until either effort reaches its limit."""
        key = self._key(me)
        is_new = not self._recall(key)
        if not is_new and not (self.to_win and self.to_lose):
            return
        end = self._list_moves(me, start, is_new)
        if self._is_late():  # the list may be wrong, so nothing is kept
            self.to_win = self.to_lose = 1
            return
        if end == WON:
            self._conclude(key, 0, NEVER, self.point)
            return
        self._estimate(me, start, end)
        while True:
            best, to_win, second, to_lose = start, NEVER, NEVER, 0
            for index in range(start, end):
                to_lose = min(to_lose + self.move_to_lose[index], NEVER - 1)
                if self.move_to_win[index] < to_win:
                    best, to_win, second = index, self.move_to_win[index], to_win
                elif self.move_to_win[index] < second:
                    second = self.move_to_win[index]
            point = self.moves[best]
            if to_win >= win_limit or to_lose >= lose_limit or not to_win or self.stopped:
                break
            self.lines.put(point, me)
            # Staying past the second best saves going back and forth between the two.
            limit = min(win_limit, second + second // 4 + 1)
            self._prove(1 - me, lose_limit - to_lose + self.move_to_lose[best], limit, end)
            self.lines.lift(point)
            self.move_to_win[best], self.move_to_lose[best] = self.to_lose, self.to_win
        self._conclude(key, to_win, to_lose if to_win else NEVER, point)

    def _estimate(self, me: int, start: int, end: int) -> None:
        key = self._key(1 - me)
        for index in range(start, end):
            at = me << 10 | self.moves[index]
            if self._recall(key ^ self.lines.stone_key(at)):
                self.move_to_win[index], self.move_to_lose[index] = self.to_lose, self.to_win
            elif me == self.attacker:
                self.move_to_win[index], self.move_to_lose[index] = self._doubt(at), 1
            else:
                self.move_to_win[index], self.move_to_lose[index] = 1, 2

    def _doubt(self, at: int) -> int:
        """The effort expected of an attack. Most quiet moves threaten nothing, most fours idle."""
        doubt = 1 + 1500 // (1 + (self.lines.summary[at] >> 3))
        if self.lines.summary[at] & 7 == QUIET:
            return doubt + 60
        if self.lines.summary[at] & 7 == FOUR:
            return doubt + 20
        return doubt

    def _list_moves(self, me: int, start: int, is_new: bool) -> int:
        """Write the moves that matter and return where they end, or WON with `point` set."""
        if self._count(me, FIVE):
            self.point = self.lines.find(me, FIVE)
            return WON
        if self._count(1 - me, FIVE):
            if self._count(1 - me, FIVE) > 1:
                return start
            return self._add(me, self.lines.find(1 - me, FIVE), start)
        if is_new:
            self.point = self._win_by_fours(me, 0, SHORT_WIN)
            if self.point:
                return WON
        if me != self.attacker:
            return self._list_defences(me, start)
        if self.threes and self._count(me, TWO_THREES) and not self._may_have_four(1 - me):
            self.point = self.lines.find(me, TWO_THREES)
            return WON
        return self._list_attacks(me, start)

    def _may_have_four(self, colour: int) -> bool:
        fours = self._count(colour, FOUR) + self._count(colour, UNSTOPPABLE_FOUR)
        return fours + self._count(colour, SUSPECT) > 0

    def _add(self, me: int, point: int, end: int) -> int:
        if self.lines.is_forbidden(point, me):
            return end
        self.moves[end] = point
        return end + 1

    def _list_attacks(self, me: int, end: int) -> int:
        least = CLOSED_FOUR
        if self.threes:  # with a four in hand, even a two can be the missing link of a win
            least = OPEN_TWO if self._count(me, FOUR) else CLOSED_THREE
        for index in range(self.lines.area):
            point = self.lines.points[index]
            if self._makes(me, point, least):
                end = self._add(me, point, end)
        return end

    def _list_defences(self, me: int, end: int) -> int:
        """Any move that is not listed loses to the same fours as a pass does."""
        self.stamp += 1
        self.hangs_on_foul = False
        if not self._win_by_fours(1 - me, 0, SHORT_WIN):
            return WON
        for index in range(self.lines.area):
            point = self.lines.points[index]
            # A stone almost anywhere can change what is forbidden.
            matters = self.hangs_on_foul or self.zone[point] == self.stamp
            if self.lines.stone[point] == EMPTY and (matters or self._makes_four(me, point)):
                end = self._add(me, point, end)
        return end

    def _makes(self, colour: int, point: int, least: int) -> bool:
        """Whether the point is empty, and makes at least that shape along some line."""
        shapes = self.lines.shapes[colour << 10 | point]
        best = max(shapes & 15, shapes >> 4 & 15, shapes >> 8 & 15, shapes >> 12)
        return best >= least and self.lines.stone[point] == EMPTY

    def _makes_four(self, colour: int, point: int) -> bool:
        return self._threat(colour, point) != QUIET and self._makes(colour, point, CLOSED_FOUR)

    def _win_by_fours(self, me: int, last: int, fours: int) -> int:
        """The start of a win in which each four builds on the one before, or 0. Marks its zone."""
        if self._count(1 - me, FIVE):
            if self._count(1 - me, FIVE) > 1:
                return 0
            return self._try_four(me, self.lines.find(1 - me, FIVE), fours)
        if self._count(me, UNSTOPPABLE_FOUR):
            return self._try_four(me, self.lines.find(me, UNSTOPPABLE_FOUR), 1)
        if not self._may_have_four(me):
            return 0
        if last:
            for direction in range(4):
                for steps in range(-4, 5):
                    point = last + steps * STEP[direction]
                    if self._try_four(me, point, fours):
                        return point
            return 0
        for index in range(self.lines.area):
            point = self.lines.points[index]
            if self._try_four(me, point, fours):
                return point
        return 0

    def _try_four(self, me: int, point: int, fours: int) -> int:
        if not self._makes_four(me, point) or not fours:
            return 0
        if self._is_late() or self.lines.is_forbidden(point, me):
            return 0
        is_suspect = self._threat(me, point) == SUSPECT
        self.lines.put(point, me)
        wins = self._outlasts_reply(me, point, fours)
        self.lines.lift(point)
        if not wins:
            return 0
        self.zone[point] = self.stamp
        self.hangs_on_foul |= is_suspect
        return point

    def _outlasts_reply(self, me: int, four: int, fours: int) -> bool:
        if self._count(me, FIVE) > 1:
            self._mark(me, four, LINE_OF_FIVE)
            return True
        reply = self.lines.find(me, FIVE)
        if self.lines.is_forbidden(reply, 1 - me):
            self.hangs_on_foul = True
            return True
        self.lines.put(reply, 1 - me)
        wins = self._win_by_fours(me, four, fours - 1) != 0
        if wins:  # a stone placed beforehand could turn this reply into a four
            self.zone[reply] = self.stamp
            self._mark(1 - me, reply, CLOSED_FOUR)
        self.lines.lift(reply)
        return wins

    def _mark(self, colour: int, centre: int, least: int) -> None:
        for direction in range(4):
            for steps in range(-4, 5):
                point = centre + steps * STEP[direction]
                if self._makes(colour, point, least):
                    self.zone[point] = self.stamp
