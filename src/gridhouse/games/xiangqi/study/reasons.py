"""Why a Xiangqi move is bad. A mate is proved, and a loss is counted along the engine's line."""

from collections.abc import Sequence
from functools import reduce

from gridhouse.core.engine import Assessment
from gridhouse.core.message import Message
from gridhouse.games.xiangqi.rules.board import (
    EMPTY,
    after,
    legal_moves,
    move_name,
    read_move,
    side_of,
)
from gridhouse.games.xiangqi.rules.fen import Diagram
from gridhouse.games.xiangqi.rules.position import Position
from gridhouse.games.xiangqi.rules.position import played as position_after
from gridhouse.games.xiangqi.study.mates import shortest_mate
from gridhouse.records.annotations import Reason

REASONS = {
    "allows-mate": Message("allows mate in {subject}, beginning with {move}"),
    "allows-long-mate": Message("allows a forced mate: {line}"),
    "misses-mate": Message("misses mate in {subject}, beginning with {move}"),
    "misses-long-mate": Message("misses a forced mate: {line}"),
    "loses": Message("loses the {subject} to {move}"),
    "loses-later": Message("loses the {subject} after {line}"),
    "misses": Message("misses {move}, which wins the {subject}"),
    "misses-later": Message("misses {line}, which wins the {subject}"),
}
VALUES = {"r": 18, "c": 9, "n": 8, "b": 4, "a": 4, "p": 2, "k": 0, EMPTY: 0}
"""In half soldiers."""

_LONGEST_PROVED = 4  # moves; a longer proof can take minutes
_PLIES = 8  # of a line, beyond which the engine's moves are little more than guesses


def find_oversight(position: Diagram, played: str, best: str) -> Reason | None:
    bad, good = (position_after(Position(position), read_move(one)) for one in (played, best))
    if next(legal_moves(good.board, good.side), None) is None:
        return Reason("misses-mate", (best,), "1")
    if (mate := shortest_mate(bad, 1)) and not shortest_mate(good, 1):
        return Reason("allows-mate", (played, move_name(mate[0])), "1")
    return None


def find_reason(
    position: Diagram, played: str, best: Assessment, reply: Assessment
) -> Reason | None:
    start = Position(position)
    if reply.advantage == 1:
        return _mate("allows", position_after(start, read_move(played)), reply, played)
    if best.advantage == 1:
        return _mate("misses", start, best)
    line = (played, *reply.line)
    kept, got = (material_gain(position, one) for one in (best.line, line))
    if got < min(0, kept) - 1 and -got >= kept:  # else the missed gain is the larger fault
        return _capture("loses", position, line, position.side, -got)
    if kept > max(0, got) + 1:
        return _capture("misses", position, best.line, 1 - position.side, kept)
    return None


def material_gain(position: Diagram, line: Sequence[str]) -> int:
    """What the side to move gains along a line, once the exchanges are over."""
    captures = _captures(position.board, line)
    return sum(
        VALUES[piece.lower()] * (-1 if side_of(piece) == position.side else 1)
        for _, piece in captures
    )


def _captures(board: str, line: Sequence[str]) -> list[tuple[int, str]]:
    """The ply and the piece of each capture, as far as the first quiet move past `_PLIES`."""
    captures = []
    for ply, move in enumerate(map(read_move, line)):
        if board[move[1]] != EMPTY:
            captures.append((ply, board[move[1]]))
        elif ply >= _PLIES:
            break
        board = after(board, move)
    return captures


def _capture(
    verb: str, position: Diagram, line: Sequence[str], loser: int, net: int
) -> Reason | None:
    """Name the piece that a side loses, unless the net loss is less than half of its value."""
    captures = _captures(position.board, line)
    lost = [(ply, piece.lower()) for ply, piece in captures if side_of(piece) == loser]
    for _, piece in captures:  # an exchange of equals cancels out
        equal = [one for one in lost if abs(VALUES[one[1]] - VALUES[piece.lower()]) <= 1]
        if side_of(piece) != loser and equal:
            lost.remove(equal[-1])
    ply, kind = max(lost, key=lambda one: VALUES[one[1]], default=(0, ""))
    if not kind or 2 * net < VALUES[kind]:
        return None
    return Reason(verb if ply <= 1 else f"{verb}-later", tuple(line[: ply + 1]), kind)


def _mate(verb: str, position: Position, found: Assessment, *before: str) -> Reason | None:
    if mate := shortest_mate(position, min(found.mate_in or 0, _LONGEST_PROVED)):
        return Reason(f"{verb}-mate", (*before, move_name(mate[0])), str(mate[1]))
    end = reduce(position_after, map(read_move, found.line), position)
    if end.side != position.side and next(legal_moves(end.board, end.side), None) is None:
        return Reason(f"{verb}-long-mate", (*before, *found.line))
    return None
