"""Solve the corpus's renju problems as `gomoku solve` does, and check each win. It needs numba.

The check shares no code with the engine, and has its own rules. The engine only names the
attacker's moves. Every defence is played, and it counts as beaten only once a line ends in five.
"""

import argparse
import csv
import time
from collections import Counter
from pathlib import Path

import numba
import numpy as np
from measuring import report

from gridhouse.engines.scores import DECIDED
from gridhouse.games.gomoku.engine.forced_wins import forced_win, win_by_fours
from gridhouse.games.gomoku.engine.levels import FULL_STRENGTH
from gridhouse.games.gomoku.engine.player import engine_for
from gridhouse.games.gomoku.rules.board import Point, Rule, read_point
from gridhouse.games.gomoku.rules.position import Position

SIZE, STRIDE, BLACK, EMPTY, WALL = 15, 17, 0, 2, 3
CELLS = np.array([(y + 1) * STRIDE + x + 1 for y in range(SIZE) for x in range(SIZE)])
STEPS = (1, STRIDE - 1, STRIDE, STRIDE + 1)
PROOF = FULL_STRENGTH._replace(stops_at_proof=True)


@numba.njit
def row_ends(board: np.ndarray, cell: int, step: int) -> tuple[int, int]:
    """The cells just beyond each end of the row through a stone."""
    low, high = cell - step, cell + step
    while board[low] == board[cell]:
        low -= step
    while board[high] == board[cell]:
        high += step
    return low, high


@numba.njit
def row_length(board: np.ndarray, cell: int, colour: int, step: int) -> int:
    """Of the row that a stone on the cell would be in. 0 if the cell is taken."""
    if board[cell] != EMPTY:
        return 0
    board[cell] = colour
    low, high = row_ends(board, cell, step)
    board[cell] = EMPTY
    return (high - low) // step - 1


@numba.njit
def makes_five(board: np.ndarray, cell: int, colour: int) -> bool:
    for step in STEPS:
        length = row_length(board, cell, colour, step)
        if length == 5 or (length > 5 and colour != BLACK):
            return True
    return False


@numba.njit
def fours_along(board: np.ndarray, stone: int, step: int) -> tuple[int, bool]:
    """How many fours a black stone is in along a line, and whether they are one straight four."""
    low, high = row_ends(board, stone, step)
    ends = (row_length(board, low, BLACK, step) == 5) + (row_length(board, high, BLACK, step) == 5)
    is_straight = ends == 2 and high - low == 5 * step
    return 1 if is_straight else ends, is_straight


@numba.njit
def is_foul(board: np.ndarray, cell: int) -> bool:
    if makes_five(board, cell, BLACK):
        return False
    overlines = fours = threes = 0
    for step in STEPS:
        overlines += row_length(board, cell, BLACK, step) > 5
    board[cell] = BLACK
    for step in STEPS:
        count, is_three = fours_along(board, cell, step)[0], False
        fours += count
        for end in row_ends(board, cell, step):
            if not count and board[end] == EMPTY and not makes_five(board, end, BLACK):
                board[end] = BLACK
                is_straight = fours_along(board, end, step)[1]
                board[end] = EMPTY
                is_three |= is_straight and not is_foul(board, end)
        threes += is_three
    board[cell] = EMPTY
    return overlines > 0 or fours > 1 or threes > 1


@numba.njit
def is_legal(board: np.ndarray, cell: int, colour: int) -> bool:
    return board[cell] == EMPTY and not (colour == BLACK and is_foul(board, cell))


@numba.njit
def fives_of(board: np.ndarray, colour: int) -> list[int]:
    return [cell for cell in CELLS if makes_five(board, cell, colour)]


@numba.njit
def fives_beside(board: np.ndarray, stone: int) -> list[int]:
    """The cells that would make five with a stone."""
    ends = [end for step in STEPS for end in row_ends(board, stone, step)]
    return [end for end in ends if makes_five(board, end, board[stone])]


@numba.njit
def wins_by_fours(board: np.ndarray, attacker: int, attacks: np.ndarray, defence: int) -> bool:
    """Whether these moves win by force. Only the last defence can have made a four."""
    board = board.copy()
    for attack in attacks:
        if not is_legal(board, attack, attacker):
            return False
        if makes_five(board, attack, attacker):
            return True
        board[attack] = attacker
        fives = fives_beside(board, attack)
        if not fives or fives_beside(board, defence):
            return False
        defence = fives[0]
        if len(set(fives)) > 1 or not is_legal(board, defence, 1 - attacker):
            return True
        board[defence] = 1 - attacker
    return False


def cell_of(point: Point) -> int:
    return (point[1] + 1) * STRIDE + point[0] + 1


class Checker:
    """Walks the whole tree of a win. It raises `TimeoutError` at the deadline."""

    def __init__(self, attacker: int, deadline: float) -> None:
        self.attacker, self.deadline = attacker, deadline
        self.won: set[bytes] = set()
        self.fours: list[np.ndarray] = []  # wins by fours that have worked, the latest first

    def position(self, board: np.ndarray) -> Position:
        stones = {
            (int(cell % STRIDE - 1), int(cell // STRIDE - 1)): int(board[cell])
            for cell in CELLS[board[CELLS] != EMPTY]
        }
        return Position(SIZE, Rule.RENJU, stones, skipped=(len(stones) + self.attacker) % 2)

    def attack_wins(self, board: np.ndarray, attack: int) -> bool:
        attacker, defender = self.attacker, 1 - self.attacker
        if not is_legal(board, attack, attacker):
            return False
        if makes_five(board, attack, attacker):
            return True
        board = board.copy()
        board[attack] = attacker
        if fives_of(board, defender):
            return False
        for defence in fives_of(board, attacker)[:1] or CELLS:
            if is_legal(board, defence, defender):
                board[defence] = defender
                if not self.is_won(board, defence):
                    return False
                board[defence] = EMPTY
        return True

    def is_won(self, board: np.ndarray, defence: int) -> bool:
        for index, fours in enumerate(self.fours[:12]):
            if wins_by_fours(board, self.attacker, fours, defence):
                self.fours.insert(0, self.fours.pop(index))
                return True
        if board.tobytes() in self.won:
            return True
        position = self.position(board)
        if line := self.quick_fours(position):
            self.fours.insert(0, np.array([cell_of(point) for point in line[::2]]))
            return wins_by_fours(board, self.attacker, self.fours[0], defence)
        self.won.add(board.tobytes())  # if it is not, the whole check fails
        attack = self.next_attack(position)
        return attack is not None and self.attack_wins(board, cell_of(attack))

    def quick_fours(self, position: Position) -> list[Point] | None:
        try:
            return win_by_fours(position, time.monotonic() + 0.02)
        except TimeoutError:
            return None

    def next_attack(self, position: Position) -> Point | None:
        engine, seconds = engine_for(SIZE, Rule.RENJU), 0.01
        while (now := time.monotonic()) < self.deadline:
            result = engine.choose(position.stones, self.attacker, now + seconds, PROOF)
            if abs(result.value) > DECIDED:
                return result.point if result.value > 0 else None
            try:
                if point := engine.prove(
                    position.stones, self.attacker, now + 2 * seconds, threes=True
                )[0]:
                    return point
            except TimeoutError:
                pass
            seconds *= 2
        raise TimeoutError


def checked(position: Position, attacker: int, first: Point, seconds: float) -> str:
    board = np.full(STRIDE * STRIDE + 1, WALL, np.int8)
    board[CELLS] = EMPTY
    for point, colour in position.stones.items():
        board[cell_of(point)] = colour
    try:
        is_win = Checker(attacker, time.monotonic() + seconds).attack_wins(board, cell_of(first))
    except TimeoutError:
        return "solved, but the check ran out of time"
    return "solved and checked" if is_win else "WRONG"


def main(corpus: Path, seconds: float, check_seconds: float, only: list[str]) -> None:
    lines = (corpus / "gomoku" / "problems.tsv").read_text(encoding="utf-8").splitlines()
    outcomes, slowest = Counter(), 0.0
    for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
        if only and row["id"] not in only:
            continue
        sides = ("black", "white")
        stones = {
            read_point(name): sides.index(side) for side in sides for name in row[side].split()
        }
        attacker = sides.index(row["to_move"])
        position = Position(SIZE, Rule.RENJU, stones, skipped=(len(stones) + attacker) % 2)
        engine_for.cache_clear()
        started, outcome = time.monotonic(), "no win by threats"
        try:
            if line := forced_win(position, started + seconds):
                slowest = max(slowest, time.monotonic() - started)
                outcome = "solved"
        except TimeoutError:
            outcome = "unknown"
        spent = time.monotonic() - started
        if outcome == "solved" and check_seconds:
            outcome = checked(position, attacker, line[0], check_seconds)
        outcomes[row["kind"], outcome] += 1
        if spent > 1 or outcome not in ("solved", "solved and checked"):
            report(f"Problem {row['id']}", f"{outcome}, in {spent:.1f} s")
    for (kind, outcome), count in sorted(outcomes.items()):
        report(f"{kind}: {outcome}", str(count))
    report("The slowest solution, s", f"{slowest:.1f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--seconds", type=float, default=10, help="to solve each problem")
    parser.add_argument("--check-seconds", type=float, default=60, help="0 for no check")
    parser.add_argument("--only", nargs="*", default=[], metavar="ID")
    main(**vars(parser.parse_args()))
