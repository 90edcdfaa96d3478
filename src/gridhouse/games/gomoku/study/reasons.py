"""Why a Gomoku move is bad. Each reason is checked by the rules or proved by the solver."""

import time
from contextlib import suppress

from gridhouse.core.engine import Assessment
from gridhouse.core.message import Message
from gridhouse.games.gomoku.engine.forced_wins import (
    ForcedWin,
    fives_through,
    is_allowed,
    placed,
    win_by_threats,
)
from gridhouse.games.gomoku.rules.board import DIRECTIONS, Point, along, point_name, read_point
from gridhouse.games.gomoku.rules.position import Position, to_move
from gridhouse.games.gomoku.rules.threats import threats_by
from gridhouse.records.annotations import Reason

REASONS = {
    "foul": Message("is forbidden to Black"),
    "misses-five": Message("misses five in a row at {move}"),
    "four": Message("leaves the four unblocked"),
    "misses-open-four": Message("misses a win in two moves with {move}"),
    "three": Message("leaves the open three unblocked"),
    "allows-fork": Message("allows a double threat at {move}"),
    "allows-vcf": Message("allows a win by fours: {line}"),
    "allows-vct": Message("allows a win by threats that begins with {move}"),
    "misses-vcf": Message("misses a win by fours: {line}"),
    "misses-vct": Message("misses a win by threats that begins with {move}"),
}

_PROVING_SECONDS = 1.0


def find_oversight(position: Position, played: str, best: str) -> Reason | None:
    if not is_allowed(position, read_point(played)):
        return Reason("foul", (played,))
    bad, good = (placed(position, read_point(move)) for move in (played, best))
    if good.winning_row:
        return Reason("misses-five", (best,))
    left, avoided = _unanswered_threat(bad), _unanswered_threat(good)
    if left and left != avoided and avoided != "four":
        return Reason(left, (played,))
    fours = [
        len(fives_through(one, read_point(move))) for one, move in ((bad, played), (good, best))
    ]
    if fours[0] == 0 and fours[1] > 1 and not avoided:
        return Reason("misses-open-four", (best,))
    return None


def find_reason(
    position: Position, played: str, best: Assessment, reply: Assessment
) -> Reason | None:
    after = placed(position, read_point(played))
    if reply.advantage == 1 and not after.winning_row and (win := _proved_win(after)):
        if _is_double_threat(after, win.line[0]):
            return Reason("allows-fork", (played, point_name(win.line[0])))
        return _reason("allows", win, played)
    if best.advantage == 1 and (win := _proved_win(position)) and win.line[0] != after.last:
        return _reason("misses", win)
    return None


def _unanswered_threat(position: Position) -> str | None:
    """What the side to move has that wins at once: a four, or an open three it is free to use."""
    side = to_move(position)
    own = threats_by(position, side)
    if own and own[0].is_four:
        return "four"
    must_block = any(threat.is_four for threat in threats_by(position, 1 - side))
    return "three" if own and not must_block else None


def _is_double_threat(position: Position, point: Point) -> bool:
    """Whether the move makes threes or fours along two lines."""
    made = threats_by(placed(position, point), to_move(position))
    others = [set(one.stones) - {point} for one in made if point in one.stones]
    lines = ({along(point, way, steps) for steps in range(-4, 5)} for way in DIRECTIONS)
    return sum(any(stones <= line for stones in others) for line in lines) > 1


def _proved_win(position: Position) -> ForcedWin | None:
    with suppress(TimeoutError):
        return win_by_threats(position, time.monotonic() + _PROVING_SECONDS)
    return None


def _reason(verb: str, win: ForcedWin, *before: str) -> Reason:
    line = (*before, *map(point_name, win.line))
    return Reason(f"{verb}-{'vcf' if win.by_fours else 'vct'}", line)
