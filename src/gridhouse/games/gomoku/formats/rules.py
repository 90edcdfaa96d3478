"""The rules that a Gomoku record must keep. It may set stones up, pass, and hold a foul.

A record's setup is a match's, perhaps with the points of `black` and `white` stones and the `side`
to move. A move is a point, `pass`, or a change of the board such as `set b:h8 w:i9 e:j1 side:w`.
"""

import re
from functools import lru_cache
from itertools import zip_longest

from gridhouse.core.decoding import normalise_forms
from gridhouse.core.errors import GridhouseError, IllegalMoveError, UnreadableError
from gridhouse.core.message import Message
from gridhouse.core.rules import Setup
from gridhouse.games.gomoku.rules.board import (
    PASS,
    SIZES,
    Point,
    Rule,
    point_name,
    read_point,
    require_free,
    winning_row,
)
from gridhouse.games.gomoku.rules.position import WRONG_SIZE, Position, read_setup, to_move
from gridhouse.records.game_tree import GameTree
from gridhouse.records.move_list import GAME_OVER

SET = "set"

_CHANGE = re.compile("(?P<what>[bwe]):(?P<point>[a-t][0-9]{1,2})|side:(?P<side>[bw])")
_RENJU_NAMES = "renju|rif|yamaguchi|soosyrv|taraguchi|tarannikov|sakata|连珠|連珠|有禁"


class GomokuRecordRules:
    """With `ends_at_five`, no move may follow a win. That shows a misread list of moves."""

    max_moves = 2_000_000
    counts_in_pairs = False

    def __init__(self, *, ends_at_five: bool = False) -> None:
        self._ends_at_five = ends_at_five

    def start(self, setup: Setup) -> Position:
        position = Position(*read_setup(setup), {})
        return _changed(position, str(setup[SET])) if SET in setup else position

    def play(self, position: Position, text: str) -> tuple[str, Position]:
        size, rule, stones, row, skipped = position[:5]
        if text == PASS:
            return text, position._replace(skipped=1 - skipped)
        if text.startswith(f"{SET} "):
            return text, _changed(position, text.removeprefix(SET))
        if row and self._ends_at_five:
            raise IllegalMoveError(GAME_OVER)
        (name, point), colour = _point(text[:20]), to_move(position)
        require_free(stones, size, point)
        row = row or tuple(winning_row(stones, point, colour, rule) or ())
        return name, Position(size, rule, {**stones, point: colour}, row, skipped)

    def move_number(self, position: Position, ply: int) -> int:
        return ply + 1


RULES = GomokuRecordRules()


@lru_cache(maxsize=2048)
def _point(text: str) -> tuple[str, Point]:
    point = read_point(normalise_forms(text))
    return point_name(point), point


def changes_in(text: str) -> list[tuple[str, str]]:
    """Each part of a change of the board: b, w or e with a point, or side with b or w."""
    found = [_CHANGE.fullmatch(word) for word in text.split()]
    if not all(found):
        raise UnreadableError(Message("the starting position is missing"))
    return [(one["what"] or "side", one["point"] or one["side"]) for one in found if one]


def _changed(position: Position, text: str) -> Position:
    stones, side = dict(position.stones), to_move(position)
    for what, value in changes_in(text):
        if what == "side":
            side = "bw".index(value)
            continue
        point = read_point(value)
        stones.pop(point, None)
        require_free(stones, position.size, point)
        if what != "e":
            stones[point] = "bw".index(what)
    return Position(position.size, position.rule, stones, (), (side + len(stones)) % 2)


def moves_to(position: Position) -> list[str]:
    """Moves from the empty board that lead to a position, with passes where the counts differ."""
    black, white = (
        [point_name(point) for point, colour in position.stones.items() if colour == side]
        for side in (0, 1)
    )
    moves = [move for pair in zip_longest(black, white, fillvalue=PASS) for move in pair]
    if moves[-1:] == [PASS]:
        moves.pop()
    return moves + [PASS] * (len(moves) % 2 != to_move(position))


def plain_line(tree: GameTree) -> list[str]:
    """The main line from the empty board, up to any later change of the board."""
    moves = moves_to(RULES.start(tree.setup))
    for move in tree.moves():
        if move.startswith(SET):
            break
        moves.append(move)
    while moves[-1:] == [PASS]:  # some programs close a game with a pass
        moves.pop()
    return moves


def has_set_stones(tree: GameTree) -> bool:
    return SET in tree.setup or any(node.move.startswith(SET) for node, *_ in tree.root.walk())


def first_rule_allowing(setup: Setup, moves: list[str]) -> Rule | None:
    """The first rule under which no move follows a win, for a record that names none."""
    rules = GomokuRecordRules(ends_at_five=True)
    for rule in Rule:
        try:
            position = rules.start(setup | {"rule": rule.value})
            for move in moves:
                _, position = rules.play(position, move)
        except GridhouseError:
            continue
        return rule
    return None


def rule_named(text: str) -> Rule | None:
    if re.search(_RENJU_NAMES, text, re.IGNORECASE):
        return Rule.RENJU
    return next((rule for rule in Rule if rule.value in text.lower()), None)


def square_size(width: str, height: str) -> int:
    if width != height or width not in map(str, SIZES):
        raise UnreadableError(WRONG_SIZE)
    return int(width)
