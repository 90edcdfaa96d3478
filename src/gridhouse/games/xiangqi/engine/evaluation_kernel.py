"""The static evaluation, by the efficiently updatable neural network that network.py describes."""

import cython

from gridhouse.core.native import Numbers
from gridhouse.engines.memory import zeroed
from gridhouse.games.xiangqi.engine import encoding, network
from gridhouse.games.xiangqi.engine.encoding import (
    CANNON,
    CHARIOT,
    GENERAL,
    HORSE,
    REPETITION_WIN,
    SOLDIER,
    WALL,
)
from gridhouse.games.xiangqi.engine.moves_kernel import Board
from gridhouse.games.xiangqi.engine.network import RELATION_WIDTH, WIDTH

LINE, HORSE_STEPS, ATTACK, PIN, BATTERY = network.RELATION_START.values()
_, RELATION_WEIGHTS, OUTPUT, OUTPUT_BIAS = network.WEIGHT_START.values()
FORCE, MATERIAL = network.FORCE, network.MATERIAL
ROWS = [row * WIDTH for row in network.piece_rows()]
STEPS = encoding.steps()
# What a line meets, by side * 32 + piece: see network.RELATION_SHAPES.
MET = [
    (piece & 7) + 7 * (piece >> 4 != side) * (piece & 7 > 0)
    for side in (0, 1)
    for piece in range(32)
]


def _move_piece(
    weights: Numbers, sums: Numbers, before: int, after: int, added: int, removed: int, taken: int
) -> None:
    """Write an accumulator from the one before. `taken` is negative if nothing is captured."""
    for at in range(WIDTH):
        sums[after + at] = sums[before + at] + weights[added + at] - weights[removed + at]
    if taken >= 0:
        for at in range(WIDTH):
            sums[after + at] -= weights[taken + at]


def _sum_relations(weights: Numbers, rows: Numbers, count: int, related: Numbers) -> None:
    for at in range(RELATION_WIDTH):
        related[at] = 0
    for index in range(count):
        row = rows[index]
        for at in range(RELATION_WIDTH):
            related[at] += weights[row + at]


def _output(
    weights: Numbers, layer: int, sums: Numbers, view: int, related: Numbers, half: int
) -> int:
    """One view's share of the value: its squared clipped ReLUs, times the output layer."""
    total = 0
    for at in range(RELATION_WIDTH // 2):
        active = min(255, max(0, sums[view + at] + related[half + at]))
        total += active * active * weights[layer + at]
    for at in range(RELATION_WIDTH // 2, WIDTH):
        active = min(255, max(0, sums[view + at]))
        total += active * active * weights[layer + at]
    return total


if not cython.compiled:
    from gridhouse.core.native import avx2_only, has_avx2, lowest_bit, shorts

    move_piece_avx2 = sum_relations_avx2 = output_avx2 = avx2_only  # compiled, from evaluation.h


class Evaluation:
    """Evaluates the position on a board. It keeps the four accumulators for each height."""

    def __init__(self, board: Board, vectorised: bool = True) -> None:
        """`vectorised` allows AVX2 where the processor has it. The values are the same."""
        if not cython.compiled:
            self.keys, self.related, self.relations = [0] * 256, [0] * 64, [0] * 160
        if board is None:
            raise ValueError("no board")
        self.board, self.uses_avx2 = board, vectorised and has_avx2()
        self.memory = network.weights(), zeroed("h", 256 * 4 * WIDTH)
        self.weights, self.sums = shorts(self.memory[0]), shorts(self.memory[1])

    def evaluate(self) -> int:
        """Like `value`, for a position that was set up since the last call."""
        self.refresh()
        return self.value()

    def inputs(self) -> tuple[list[int], list[int], int, int]:
        """For training: the pieces' rows in the mover's view, the relations, phase and material."""
        self._list_relations()
        pieces, relations = [], []
        for slot in range(32):
            cell = self.board.where[slot]
            if cell:
                at = (self.board.cell[cell] << 8 | cell) * 4 + self.board.side * 2
                pieces.append(ROWS[at] // WIDTH)
        for at in range(self.count):
            relations.append((self.relations[at] - RELATION_WEIGHTS) // RELATION_WIDTH)
        return pieces, relations, self.phase, self.material

    def refresh(self) -> None:
        """Compute the accumulators of the board's position from its pieces, if need be."""
        height = self.board.height
        if self.keys[height] == self.board.keys[height]:
            return
        for view in range(4):
            first = (height * 4 + view) * WIDTH
            for at in range(WIDTH):
                self.sums[first + at] = self.weights[at]
            for slot in range(32):
                cell = self.board.where[slot]
                if cell:
                    row = ROWS[(self.board.cell[cell] << 8 | cell) * 4 + view]
                    for at in range(WIDTH):
                        self.sums[first + at] += self.weights[row + at]
        self.keys[height] = self.board.keys[height]

    def value(self) -> int:
        """The value for the side to move, in a position that follows from the last refreshed."""
        height, total = self.board.height, 0
        self._update(height)
        self._list_relations()
        if self.uses_avx2:
            sum_relations_avx2(self.weights, self.relations, self.count, self.related)
        else:
            _sum_relations(self.weights, self.relations, self.count, self.related)
        for view in range(4):
            other, first = view >> 1 ^ self.board.side, (height * 4 + view) * WIDTH
            layer, half = OUTPUT + (self.phase * 2 + other) * WIDTH, other * RELATION_WIDTH // 2
            if self.uses_avx2:
                total += output_avx2(self.weights, layer, self.sums, first, self.related, half) >> 2
            else:
                total += _output(self.weights, layer, self.sums, first, self.related, half) >> 2
        value = (total >> 12) + self.weights[OUTPUT_BIAS + self.phase] + self.material
        return max(1 - REPETITION_WIN, min(REPETITION_WIN - 1, value))

    def _update(self, height: int) -> None:
        """Bring a height's accumulators up to date, from the nearest that are (lazy updates)."""
        if self.keys[height] == self.board.keys[height]:
            return
        self._update(height - 1)
        move, piece = self.board.made[height], self.board.moved[height] << 8
        victim = (self.board.taken[height] & 31) << 8
        for view in range(4):
            before, after = (height * 4 - 4 + view) * WIDTH, (height * 4 + view) * WIDTH
            added = ROWS[(piece | move & 255) * 4 + view]
            removed = ROWS[(piece | move >> 8) * 4 + view]
            taken = ROWS[(victim | move & 255) * 4 + view] if victim else -1
            if self.uses_avx2:
                move_piece_avx2(self.weights, self.sums, before, after, added, removed, taken)
            else:
                _move_piece(self.weights, self.sums, before, after, added, removed, taken)
        self.keys[height] = self.board.keys[height]

    def _list_relations(self) -> None:
        """List the relations as the starts of their rows, and find the phase and the material."""
        self.count = force = material = 0
        for slot in range(32):
            cell, side = self.board.where[slot], slot >> 4
            kind, is_mine = self.board.cell[cell] & 7, side == self.board.side
            force += FORCE[kind]
            material += MATERIAL[kind] * (2 * is_mine - 1)
            if kind == SOLDIER:
                self._list_soldier(cell, side, is_mine)
            elif kind == HORSE:
                self._list_horse(cell, side, is_mine)
            elif kind == GENERAL:
                self._list_pins(cell, side, is_mine)
            elif kind >= CANNON:
                self._list_lines(cell, side, is_mine, kind)
        self.phase, self.material = min(7, force >> 2), material

    def _add(self, relation: int) -> None:
        self.relations[self.count] = RELATION_WEIGHTS + relation * RELATION_WIDTH
        self.count += 1

    def _add_attack(self, target: int, side: int, is_mine: int, attacker: int) -> None:
        victim = self.board.cell[target]
        if victim & WALL == 16 >> side:
            defended = self.board.attacker(target, 1 - side) != 0
            self._add(ATTACK + ((is_mine * 4 + attacker) * 7 + (victim & 7) - 1) * 2 + defended)

    def _list_soldier(self, cell: int, side: int, is_mine: int) -> None:
        self._add_attack(cell + 16 - 32 * side, side, is_mine, 3)
        if cell >> 7 != side:
            self._add_attack(cell - 1, side, is_mine, 3)
            self._add_attack(cell + 1, side, is_mine, 3)

    def _list_horse(self, cell: int, side: int, is_mine: int) -> None:
        at, steps, victims = (self.board.cell[cell] << 8 | cell) * 9, 0, 0
        for index in range(8):  # a fixed length and no branches, which are hard to predict
            step = STEPS[at + index]
            is_open = (step != 0) & (self.board.cell[step >> 8] == 0)
            piece = self.board.cell[step & 255]
            steps += is_open & (piece & 8 << side == 0)
            victims |= (is_open & (piece & 16 >> side != 0)) << index
        self._add(HORSE_STEPS + is_mine * 9 + steps)
        while victims:
            self._add_attack(STEPS[at + lowest_bit(victims)] & 255, side, is_mine, 0)
            victims &= victims - 1

    def _list_lines(self, cell: int, side: int, is_mine: int, kind: int) -> None:
        victims = 0
        for direction in range(4):
            first = self.board.near[cell * 4 + direction]
            hit = self.board.near[first * 4 + direction] if kind == CANNON else first
            if direction < 2:
                way, steps = direction ^ side, abs(first - cell) >> 4
            else:
                is_inward = cell & 15 < 7 if direction == 2 else cell & 15 > 7
                way, steps = 3 - is_inward, abs(first - cell)
            line = ((is_mine * 2 + kind - CANNON) * 4 + way) * 6 + min(6, steps) - 1
            met = MET[side << 5 | self.board.cell[hit]]
            self._add(LINE + line * 15 + met)
            victims = victims << 8 | hit if met > 7 else victims
        while victims:
            self._add_attack(victims & 255, side, is_mine, kind - HORSE)
            victims >>= 8

    def _list_pins(self, cell: int, side: int, is_mine: int) -> None:
        enemy = 16 >> side
        for direction in range(4):
            line = is_mine * 2 + (direction >> 1)
            first = self.board.near[cell * 4 + direction]
            second = self.board.near[first * 4 + direction]
            nearest = MET[side << 5 | self.board.cell[first]]
            if self.board.cell[first] == enemy | CANNON:
                self._add(BATTERY + line * 225)
            if self.board.cell[second] | 1 == enemy | GENERAL:  # or a chariot
                self._add(PIN + (line * 2 + (self.board.cell[second] & 7) - CHARIOT) * 15 + nearest)
            if self.board.cell[self.board.near[second * 4 + direction]] == enemy | CANNON:
                screens = nearest * 15 + MET[side << 5 | self.board.cell[second]]
                self._add(BATTERY + line * 225 + screens)
