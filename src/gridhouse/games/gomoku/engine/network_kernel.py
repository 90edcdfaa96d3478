"""Runs the value and policy network that network.py describes, updating it move by move."""

import cython

from gridhouse.core.native import Numbers
from gridhouse.games.gomoku.engine import network, shapes
from gridhouse.games.gomoku.engine.lines_kernel import Lines
from gridhouse.games.gomoku.engine.network import (
    DISTANCES,
    HIDDEN,
    MAX_ACTIVATION,
    MAX_FEATURE,
    POOL_SHIFT,
    WIDTH,
)
from gridhouse.games.gomoku.engine.shapes import EMPTY

_, THRESHOLD, FIRST, FIRST_BIAS, SECOND, SECOND_BIAS, POLICY, POLICY_BIAS, VALUE, NEARNESS = (
    network.WEIGHT_START.values()
)
NEIGHBOURS, KEY_BITS = shapes.NEIGHBOURS, shapes.KEY_BITS
LINE_ROWS, SIDE_BEFORE, SIDE_AFTER = network.LINE_ROWS, network.SIDE_BEFORE, network.SIDE_AFTER
WHITE_ROWS = network.ROWS
MAX_VALUE = 4000
POLICY_LIMIT = 1000

if not cython.compiled:
    ROWS = [0] * 65536  # by a line's key: the start of White's row << 16 | the start of Black's


def _line_row(own: int, other: int) -> int:
    before = SIDE_BEFORE[(other & 15) << 4 | own & 15]
    return LINE_ROWS[before * 31 + SIDE_AFTER[other & 240 | own >> 4]]


def _fill_rows() -> None:
    for black in range(256):
        for white in range(256):
            starts = (WHITE_ROWS + _line_row(white, black)) << 16 | _line_row(black, white)
            ROWS[white << 8 | black] = starts * WIDTH


_fill_rows()


def _find_features(weights: Numbers, keys: Numbers, point: int, features: Numbers) -> None:
    for at in range(WIDTH):
        features[at] = -weights[THRESHOLD + at]
    for line in range(point * 4, point * 4 + 4):
        black, white = ROWS[keys[line] & 65535] & 65535, ROWS[keys[line] & 65535] >> 16
        for at in range(WIDTH):
            features[at] += weights[black + at] + weights[white + at]
    for at in range(WIDTH):
        features[at] = max(0, min(MAX_FEATURE, features[at]))


def _dense(
    weights: Numbers,
    matrix: int,
    bias: int,
    inputs: Numbers,
    input_count: int,
    outputs: Numbers,
    output_count: int,
    least: int,
) -> None:
    """A fully connected layer. With a `least` of 0 it ends in a ReLU."""
    for row in range(output_count):
        total, first = 0, matrix + row * input_count
        for at in range(input_count):
            total += inputs[at] * weights[first + at]
        outputs[row] = max(least, min(MAX_ACTIVATION, (total >> 8) + weights[bias + row]))


if not cython.compiled:
    from gridhouse.core.native import avx2_only, shorts

    pool_avx2 = dense_avx2 = score_avx2 = avx2_only  # compiled, these come from vectors.h


class Network:
    """The network for one board. It keeps the sum of the points' features after each stone."""

    def __init__(self, lines: Lines) -> None:
        if not cython.compiled:
            self.pooled, self.changed, self.bits = [0] * (401 * WIDTH), [0] * 33, [0] * 33
            self.features, self.factors = [0] * WIDTH, [0] * WIDTH
            self.first, self.second = [0] * HIDDEN, [0] * HIDDEN
        if lines is None:
            raise ValueError("no board")
        self.lines = lines
        self.memory = network.weights(self.lines.has_fouls)
        self.weights = shorts(self.memory)

    def evaluate(self, colour: int) -> int:
        """Like `value`, for a position that was set since the last call."""
        if not 0 <= colour < 2:
            raise ValueError("no such colour")
        self.refresh()
        return self.value(colour)

    def refresh(self) -> None:
        """Sum the features of every empty point."""
        for at in range(WIDTH):
            self.pooled[self.lines.played * WIDTH + at] = 0
        for point in range(1024):
            if self.lines.stone[point] == EMPTY:
                self._pool_point(point, 1)

    def _pool_point(self, point: int, sign: int) -> None:
        first = self.lines.played * WIDTH
        _find_features(self.weights, self.lines.keys, point, self.features)
        for at in range(WIDTH):
            self.pooled[first + at] += sign * self.features[at]

    def update(self, point: int) -> None:
        """Take in the stone just put on the point. The position before it must be up to date."""
        stone_bits, first, count = self.lines.stone[point] * 40, self.lines.played * WIDTH, 0
        for index in range(32):
            line = point * 4 + NEIGHBOURS[index]
            self.changed[count], self.bits[count] = line, KEY_BITS[stone_bits + index]
            count += self.lines.stone[line >> 2] == EMPTY
        if self.lines.uses_avx2:
            pool_avx2(
                self.weights, THRESHOLD, ROWS, self.lines.keys, point,
                self.changed, self.bits, count, self.pooled, first,
            )  # fmt: skip
            return
        for at in range(WIDTH):
            self.pooled[first + at] = self.pooled[first - WIDTH + at]
        self._pool_point(point, -1)
        for index in range(count):
            line = self.changed[index]
            for sign in range(-1, 2, 2):  # take out the point as it was, and put it in as it is
                self.lines.keys[line] = self.lines.keys[line] ^ self.bits[index]
                self._pool_point(line >> 2, sign)

    def _layer(
        self,
        matrix: int,
        bias: int,
        inputs: Numbers,
        width: int,
        outputs: Numbers,
        count: int,
        least: int,
    ) -> None:
        if self.lines.uses_avx2:
            dense_avx2(self.weights, matrix, bias, inputs, width, outputs, count, least)
        else:
            _dense(self.weights, matrix, bias, inputs, width, outputs, count, least)

    def _first_layer(self, me: int) -> None:
        first = self.lines.played * WIDTH
        for at in range(WIDTH):
            self.features[at] = min(MAX_ACTIVATION, self.pooled[first + at] >> POOL_SHIFT)
        matrix, bias = FIRST + me * HIDDEN * WIDTH, FIRST_BIAS + me * HIDDEN
        self._layer(matrix, bias, self.features, WIDTH, self.first, HIDDEN, 0)

    def value(self, me: int) -> int:
        """The value for the colour to move."""
        self._first_layer(me)
        matrix, bias, total = SECOND + me * HIDDEN * HIDDEN, SECOND_BIAS + me * HIDDEN, 0
        self._layer(matrix, bias, self.first, HIDDEN, self.second, HIDDEN, 0)
        first = VALUE + me * HIDDEN
        for at in range(HIDDEN):
            total += self.second[at] * self.weights[first + at]
        return max(-MAX_VALUE, min(MAX_VALUE, total >> 8))

    def score_moves(
        self, me: int, last: int, before: int, moves: Numbers, start: int, end: int
    ) -> None:
        """Turn each listed point into its policy score * 1024 + the point.

        `last` and `before` are the last two moves, or 0.
        """
        self._first_layer(me)
        matrix, bias = POLICY + me * WIDTH * HIDDEN, POLICY_BIAS + me * WIDTH
        self._layer(matrix, bias, self.first, HIDDEN, self.factors, WIDTH, -MAX_ACTIVATION)
        for index in range(start, end):
            point = moves[index]
            score = (self._score(point) >> 12) + self.weights[NEARNESS + _distance(point, last)]
            score += self.weights[NEARNESS + DISTANCES + _distance(point, before)]
            moves[index] = max(-POLICY_LIMIT, min(POLICY_LIMIT, score)) * 1024 + point

    def _score(self, point: int) -> int:
        if self.lines.uses_avx2:
            return score_avx2(self.weights, THRESHOLD, ROWS, self.lines.keys, point, self.factors)
        _find_features(self.weights, self.lines.keys, point, self.features)
        total = 0
        for at in range(WIDTH):
            total += self.features[at] * self.factors[at]
        return total


def _distance(point: int, other: int) -> int:
    """As network.DISTANCES counts it. Point 0, which stands for no move, is far from all."""
    across, up = min(5, abs((point & 31) - (other & 31))), min(5, abs((point >> 5) - (other >> 5)))
    return max(across, up) * 6 + min(across, up)
