"""The rules of Four in a Row. A move is a column's letter, and its disc falls to the bottom."""

from typing import NamedTuple

from gridhouse.core.errors import IllegalMoveError, UnreadableError
from gridhouse.core.message import Message, printable
from gridhouse.core.rules import Outcome, Setup

ROWS, COLUMNS = 6, 7
LETTERS = tuple("abcdefg")
SETUP: Setup = {"rows": ROWS, "columns": COLUMNS}


class Position(NamedTuple):
    columns: tuple[tuple[int, ...], ...] = ((),) * COLUMNS
    """The sides of each column's discs, from the bottom up."""
    discs: int = 0
    winner: int | None = None

    def side_at(self, column: int, height: int) -> int | None:
        inside = 0 <= column < COLUMNS and 0 <= height < len(self.columns[column])
        return self.columns[column][height] if inside else None


def to_move(position: Position) -> int:
    return position.discs % 2


def dropped(position: Position, column: int) -> Position:
    side, columns = to_move(position), list(position.columns)
    columns[column] += (side,)
    winner = side if _makes_four(position, column) else None
    return Position(tuple(columns), position.discs + 1, winner)


def _makes_four(position: Position, column: int) -> bool:
    side, height = to_move(position), len(position.columns[column])

    def run(right: int, up: int) -> int:
        steps = 1
        while position.side_at(column + steps * right, height + steps * up) == side:
            steps += 1
        return steps - 1

    directions = ((1, 0), (0, 1), (1, 1), (1, -1))
    return any(run(right, up) + run(-right, -up) >= 3 for right, up in directions)


class FourInARowRules:
    undo_is_help = True

    def start(self, setup: Setup) -> Position:
        if setup != SETUP:
            raise UnreadableError(Message("the board must be 6 by 7"))
        return Position()

    def apply(self, state: Position, move: str) -> Position:
        if move not in LETTERS:
            raise UnreadableError(
                Message("“{text}” is not a column; they run from a to g", text=printable(move))
            )
        column = LETTERS.index(move)
        if len(state.columns[column]) == ROWS:
            raise IllegalMoveError(Message("column {letter} is full", letter=move))
        return dropped(state, column)

    def outcome(self, state: Position) -> Outcome | None:
        if state.winner is not None:
            return Outcome.win_for(state.winner)
        return Outcome.DRAW if state.discs == ROWS * COLUMNS else None

    def progress(self, state: Position) -> float:
        return state.discs / (ROWS * COLUMNS)


RULES = FourInARowRules()
