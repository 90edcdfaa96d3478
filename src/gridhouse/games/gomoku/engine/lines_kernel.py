"""A Gomoku board that knows, for every empty point, what a stone of either colour would make.

Each point keeps a key for each direction, which holds the stones within five steps. A move flips
one bit in each of 40 keys. Tables turn a key into a shape for each colour, and four shapes into a
threat. Their entries are computed when first needed.
"""

from random import Random

import cython

from gridhouse.core.native import Numbers
from gridhouse.games.gomoku.engine import shapes as constants
from gridhouse.games.gomoku.engine.shapes import (
    CLOSED_FOUR,
    CLOSED_THREE,
    CLOSED_TWO,
    DEAD,
    EMPTY,
    FIVE,
    FIVE_OR_MORE,
    FOUR,
    FOUR_THREE,
    LINE_FOUL,
    LINE_OF_FIVE,
    LONE_FOUR,
    NO_THREAT,
    NOTHING,
    OPEN_FOUR,
    OPEN_THREE,
    OPEN_TWO,
    QUIET,
    SUSPECT,
    THREE,
    TWO_THREES,
    UNSTOPPABLE_FOUR,
    WALL,
    WIDE_THREE,
    WIDE_TWO,
    WITH_FOULS,
)

STEP, NEIGHBOURS, KEY_BITS = list(constants.STRIDES), constants.NEIGHBOURS, constants.KEY_BITS

if not cython.compiled:
    SHAPE = bytearray(3 << 20)  # by win rule << 20 | one colour's key
    SHAPE_PAIR = bytearray(3 << 20)  # by Black's win rule << 20 | key: White's shape << 4 | Black's
    THREAT = bytearray(2 << 16)  # by has fouls << 16 | four shapes: the threat plus 1
    ZOBRIST = [0] * 2056  # for each colour and point, and eight more for `salt`


def _draw_zobrist_keys() -> None:
    random = Random(0)
    for index in range(2056):
        ZOBRIST[index] = random.getrandbits(63)


_draw_zobrist_keys()


def _shape_pair(black_rule: int, key: int) -> int:
    if not SHAPE_PAIR[black_rule << 20 | key]:
        black = key >> 16 & 1 | (key & 255) << 1 | (key >> 17 & 1) << 9
        white = key >> 18 & 1 | (key >> 8 & 255) << 1 | (key >> 19 & 1) << 9
        white_rule = FIVE_OR_MORE if black_rule == WITH_FOULS else black_rule
        pair = _shape(white_rule, black << 10 | white & ~black) << 4
        SHAPE_PAIR[black_rule << 20 | key] = pair | _shape(black_rule, white << 10 | black & ~white)
    return SHAPE_PAIR[black_rule << 20 | key]


def _shape(win_rule: int, key: int) -> int:
    if not SHAPE[win_rule << 20 | key]:
        SHAPE[win_rule << 20 | key] = _classify(win_rule, key)
    return SHAPE[win_rule << 20 | key]


def _classify(win_rule: int, key: int) -> int:
    """The shape that a stone at the point makes along one line, from its colour's key.

    Bits 0 to 4 are its stones before the point, nearest last, and bits 5 to 9 those after it,
    nearest first. The next ten bits are what blocks it.
    """
    before = after = 0
    while before < 5 and key >> (4 - before) & 1:
        before += 1
    while after < 5 and key >> (5 + after) & 1:
        after += 1
    if before + after == 4 or (before + after > 4 and win_rule == FIVE_OR_MORE):
        return LINE_OF_FIVE
    if before + after > 4:
        return LINE_FOUL if win_rule == WITH_FOULS else NOTHING
    best = ways = 0
    for bit in range(1, 9):
        if not (key | key >> 10) >> bit & 1:
            grown = _shape(win_rule, key | 1 << bit)
            if grown == WIDE_THREE:
                grown = OPEN_THREE
            if best < grown < LINE_FOUL:
                best, ways = grown, 0
            ways += grown == best
    if best == LINE_OF_FIVE:
        if ways == 1:
            return CLOSED_FOUR
        return LINE_FOUL if win_rule == WITH_FOULS and before + after < 3 else OPEN_FOUR
    if best == OPEN_FOUR:
        return WIDE_THREE if ways > 1 else OPEN_THREE
    if best == OPEN_THREE:
        return WIDE_TWO if ways > 2 else OPEN_TWO
    if best == CLOSED_FOUR:
        return CLOSED_THREE
    return CLOSED_TWO if best == CLOSED_THREE else NOTHING


def _threat(has_fouls: int, shapes: int) -> int:
    if not THREAT[has_fouls << 16 | shapes]:
        THREAT[has_fouls << 16 | shapes] = 1 + _combine(has_fouls, shapes)
    return THREAT[has_fouls << 16 | shapes] - 1


def _combine(has_fouls: int, shapes: int) -> int:
    """The threat that a point's four shapes make together."""
    fives = open_fours = fours = threes = fouls = useful = alive = 0
    for direction in range(4):
        shape = shapes >> 4 * direction & 15
        fives += shape == LINE_OF_FIVE
        fouls += shape == LINE_FOUL
        open_fours += shape == OPEN_FOUR
        fours += CLOSED_FOUR <= shape <= OPEN_FOUR
        threes += OPEN_THREE <= shape <= WIDE_THREE
        useful += shape >= OPEN_TWO
        alive += shape >= CLOSED_TWO
    if fives:
        return FIVE
    if has_fouls and (fouls or fours > 1 or threes > 1):
        return SUSPECT
    if open_fours or fours > 1:
        return UNSTOPPABLE_FOUR
    if fours:
        return FOUR_THREE if threes else FOUR if useful > 1 else LONE_FOUR
    return TWO_THREES if threes > 1 else THREE if threes else QUIET if alive else DEAD


def _list_points(
    threat: Numbers, size: int, black: int, white: int, found: Numbers, end: int
) -> int:
    for row in range(5, 5 + size):
        for point in range(row * 32 + 5, row * 32 + 5 + size):
            found[end] = point
            end += (threat[point] >= black) | (threat[1024 + point] >= white)
    return end


if not cython.compiled:
    from gridhouse.core.native import avx2_only, has_avx2

    list_points_avx2 = avx2_only  # compiled, it comes from vectors.h


class Lines:
    """The board. Its compiled methods leave it to the caller to check the points.

    `threat` is indexed colour * 1024 + point. `threats`, which counts the points that make each
    threat, is indexed colour * 16 + threat. `shapes` has four bits for each of a point's
    directions, and White's 16 bits lie above Black's.
    """

    def __init__(
        self, size: int, black_rule: int, *blocked: tuple[int, int], vectorised: bool = True
    ) -> None:
        """`vectorised` allows AVX2 where the processor has it. The results are the same."""
        if not (5 <= size <= 20 and 0 <= black_rule < 3):
            raise ValueError("no such size or rule")
        if cython.compiled and self.size:
            raise ValueError("a board is set up only once")
        if not cython.compiled:
            self.stone, self.keys, self.shapes = [0] * 1024, [0] * 4096, [0] * 1024
            self.threat, self.threats, self.latest = [0] * 2048, [0] * 32, [0] * 32
            self.frames, self.log = [0] * (401 * 32), [0] * (400 * 41)
            self.changes, self.found = [0] * 41, [0] * 401
            self.played = self.logged = self.key = 0
        self.size: int = size
        self.placed: list[tuple[int, int, int]] = []
        self.black_rule, self.has_fouls = black_rule, black_rule == WITH_FOULS
        self.neighbours = 32 if black_rule == FIVE_OR_MORE else 40
        self.uses_avx2 = vectorised and has_avx2()
        for point in range(1024):
            x, y = (point & 31) - 5, (point >> 5) - 5
            is_free = 0 <= x < size and 0 <= y < size and not (blocked and (x, y) in blocked)
            self.stone[point] = EMPTY if is_free else WALL
        for point in range(1024):
            if self.stone[point] == EMPTY:
                self._init_point(point)

    def set_stones(self, stones: list[tuple[int, int, int]]) -> None:
        """Set the position from x, y and colour. Stones that were set last time are kept."""
        while self.placed and self.placed != stones[: len(self.placed)]:
            x, y, _ = self.placed.pop()
            self.undo((y + 5) * 32 + x + 5)
        for x, y, colour in stones[len(self.placed) :]:
            self.put(self.free_point(x, y, colour), colour)
            self.placed.append((x, y, colour))

    def free_point(self, x: int, y: int, colour: int) -> int:
        inside = 0 <= x < self.size and 0 <= y < self.size and 0 <= colour < 2
        if not inside or self.stone[(y + 5) * 32 + x + 5] != EMPTY:
            raise ValueError("no such free point")
        return (y + 5) * 32 + x + 5

    def stone_key(self, at: int) -> int:
        return ZOBRIST[at]

    def salt(self, case: int) -> int:
        """A hash key that tells apart up to eight kinds of search of the same stones."""
        return ZOBRIST[2048 + case]

    def _init_point(self, point: int) -> None:
        shapes = 0
        for index in range(self.neighbours):
            if self.stone[point - (NEIGHBOURS[index] >> 2)] == WALL:
                self.keys[point * 4 + (index & 3)] |= KEY_BITS[index] | KEY_BITS[40 + index]
        for direction in range(4):
            pair = _shape_pair(self.black_rule, self.keys[point * 4 + direction])
            shapes |= ((pair | pair << 12) & 0xF000F) << 4 * direction
        self.shapes[point] = shapes

    def put(self, point: int, colour: int) -> None:
        """Make a move, and log what it changes for `undo`."""
        self.threats[31] = self.logged  # a spare place, which is saved with the counts
        for index in range(32):
            self.frames[self.played * 32 + index] = self.threats[index]
        self.played += 1
        self.stone[point] = colour
        self.key ^= ZOBRIST[colour << 10 | point]
        self._reshape(point, self.shapes[point], DEAD, DEAD)
        # Which shapes change is hard to predict, so they are first listed without branches.
        count = 0
        for index in range(self.neighbours):
            at = point * 4 + NEIGHBOURS[index]
            self.keys[at] ^= KEY_BITS[colour * 40 + index]
            is_empty, shift = self.stone[at >> 2] == EMPTY, 4 * (index & 3)
            pair = _shape_pair(self.black_rule, self.keys[at] * is_empty)
            change = (self.shapes[at >> 2] >> shift ^ (pair | pair << 12)) & 0xF000F
            self.changes[count] = change << shift + 10 | at >> 2
            count += is_empty & (change != 0)
        for index in range(count):
            near = self.changes[index] & 1023
            shapes = self.shapes[near] ^ self.changes[index] >> 10
            black = _threat(self.has_fouls, shapes & 65535)
            self._reshape(near, shapes, black, _threat(0, shapes >> 16))

    def _reshape(self, point: int, shapes: int, black: int, white: int) -> None:
        """Give a point its shapes and its two threats."""
        old_black, old_white = self.threat[point], self.threat[1024 + point]
        self.log[self.logged] = self.shapes[point] << 18 | point << 8 | old_white << 4 | old_black
        self.logged += 1
        self.shapes[point], self.threat[point], self.threat[1024 + point] = shapes, black, white
        self.threats[old_black] -= 1
        self.threats[16 + old_white] -= 1
        self.threats[black] += 1
        self.threats[16 + white] += 1
        self.latest[black] = self.latest[16 + white] = point

    def undo(self, point: int) -> None:
        """Take back the last stone, from the log of what it changed."""
        colour = self.stone[point]
        for index in range(self.neighbours):
            self.keys[point * 4 + NEIGHBOURS[index]] ^= KEY_BITS[colour * 40 + index]
        self.stone[point] = EMPTY
        self.key ^= ZOBRIST[colour << 10 | point]
        self.played -= 1
        for index in range(32):
            self.threats[index] = self.frames[self.played * 32 + index]
        for index in range(self.threats[31], self.logged):
            entry = self.log[index]
            near = entry >> 8 & 1023
            self.shapes[near] = entry >> 18
            self.threat[near], self.threat[1024 + near] = entry & 15, entry >> 4 & 15
        self.logged = self.threats[31]

    def list_points(self, colour: int, own: int, other: int, found: Numbers, end: int) -> int:
        """Add to `found` the points with at least the `own` threat, or the `other` colour's.

        Returns the list's new end. There must be room for one more.
        """
        black, white = other if colour else own, own if colour else other
        if self.uses_avx2:
            return list_points_avx2(self.threat, self.size, black, white, found, end)
        return _list_points(self.threat, self.size, black, white, found, end)

    def find(self, colour: int, threat: int) -> int:
        """A point with that threat, or 0. It is usually the last one that came about."""
        point = self.latest[colour << 4 | threat]
        if self.threat[colour << 10 | point] == threat:
            return point
        for index in range(self.list_points(colour, threat, NO_THREAT, self.found, 0)):
            if self.threat[colour << 10 | self.found[index]] == threat:
                return self.found[index]
        return 0

    def may_have_four(self, colour: int) -> bool:
        """Whether some point makes a four for that colour, or might if it is not forbidden."""
        count = 0
        for threat in range(SUSPECT, FIVE):
            count += self.threats[colour << 4 | threat]
        return count > 0

    def shape(self, colour: int, point: int, direction: int) -> int:
        return self.shapes[point] >> 16 * colour + 4 * direction & 15

    def is_forbidden(self, point: int, colour: int) -> bool:
        """Whether the move is a renju foul. Only a `SUSPECT` point can be one."""
        if self.threat[colour << 10 | point] != SUSPECT:
            return False
        shapes, fours, threes = self.shapes[point], 0, 0
        for direction in range(4):
            shape = shapes >> 4 * direction & 15
            fours += (shape >= CLOSED_FOUR) + (shape == LINE_FOUL)
        if fours > 1:
            return True
        self.put(point, colour)
        for direction in range(4):
            if OPEN_THREE <= shapes >> 4 * direction & 15 <= WIDE_THREE:
                threes += self._makes_straight_four(
                    point, colour, direction, 1
                ) or self._makes_straight_four(point, colour, direction, -1)
        self.undo(point)
        return threes > 1

    def _makes_straight_four(self, point: int, colour: int, direction: int, sign: int) -> bool:
        """Whether the first gap that way makes a straight four, by a move that is allowed."""
        while self.stone[point] == colour:
            point += sign * STEP[direction]
        return (
            DEAD < self.threat[colour << 10 | point] < FIVE
            and self.shape(colour, point, direction) == OPEN_FOUR
            and not self.is_forbidden(point, colour)
        )
