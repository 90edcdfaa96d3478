"""The `StudySpec` of Gomoku."""

import time
from collections.abc import Sequence
from contextlib import suppress

from gridhouse.core.engine import Assessment, MoveRequest
from gridhouse.core.errors import UnreadableError
from gridhouse.core.game_spec import PlayedGame
from gridhouse.core.message import Message
from gridhouse.core.rules import Outcome, Setup
from gridhouse.games.gomoku.engine.forced_wins import (
    ForcedWin,
    best_defence,
    fives_through,
    is_allowed,
    placed,
    win_by_threats,
)
from gridhouse.games.gomoku.formats import sgf
from gridhouse.games.gomoku.formats.rules import RULES, SET, moves_to
from gridhouse.games.gomoku.records import NO_PASSES, RECORDS
from gridhouse.games.gomoku.rules.board import DIRECTIONS, PASS, along, point_name, read_point
from gridhouse.games.gomoku.rules.position import Position, make_setup, to_move
from gridhouse.games.gomoku.spec import SPEC
from gridhouse.games.gomoku.study.reasons import REASONS, find_oversight, find_reason
from gridhouse.i18n.language import tr
from gridhouse.records.move_list import check_moves
from gridhouse.study.spec import Answer, Puzzle, StudySpec, Theme

_BY_FOURS = Message("{side} moves, and wins by fours alone.")
THEMES = {
    "four-three": Theme(
        Message("Four and three"),
        Message("One stone can make a four and an open three at once."),
        _BY_FOURS,
    ),
    "vcf": Theme(
        Message("Win by fours (VCF)"),
        Message("Each four forces the reply. Choose the fours that build on each other."),
        _BY_FOURS,
    ),
    "foul": Theme(
        Message("Forcing a foul"),
        Message("Make a four that Black can block only on a forbidden point."),
        _BY_FOURS,
    ),
    "vct": Theme(
        Message("Win by threats (VCT)"),
        Message(
            "Fours alone are not enough. Keep the move with threes, or threaten a win by fours."
        ),
        Message("{side} moves, and wins by unbroken threats."),
    ),
}
_JUDGING_SECONDS = 4.0
_FOUR_THREE_PLIES = 5


class GomokuStudy(StudySpec[Position]):
    game, records, themes, reasons = SPEC, RECORDS, THEMES, REASONS
    evaluation_noise = 2.0
    puzzle_package = "gridhouse.games.gomoku.study"
    find_oversight = staticmethod(find_oversight)
    find_reason = staticmethod(find_reason)

    def side(self, position: Position) -> int:
        return to_move(position)

    def setup_of(self, position: Position) -> Setup:
        setup = make_setup(position.size, position.rule)
        stones = [
            f"{'bw'[colour]}:{point_name(point)}" for point, colour in position.stones.items()
        ]
        side = to_move(position)
        return setup | {SET: " ".join([*stones, f"side:{'bw'[side]}"])} if stones or side else setup

    def is_set_up(self, setup: Setup) -> bool:
        return SET in setup

    def outcome(self, position: Position) -> Outcome | None:
        if position.winning_row:  # a record may go on after the five
            return Outcome.win_for(position.stones[position.winning_row[0]])
        return SPEC.rules.outcome(position)

    def request(self, setup: Setup, moves: Sequence[str]) -> MoveRequest:
        *_, position = self.positions(RULES.start(setup), moves)
        return MoveRequest(make_setup(position.size, position.rule), tuple(moves_to(position)))

    def match_start(self, setup: Setup, moves: Sequence[str]) -> PlayedGame:
        start, line, *_ = self.request(setup, moves)
        if PASS in line:
            raise UnreadableError(NO_PASSES)
        check_moves(SPEC.rules, start, line)
        return PlayedGame(start, moves=line)

    def write_move(self, position: Position, move: str, notation: str = "") -> str:
        return tr("pass") if move == PASS else tr("set-up") if move.startswith(SET) else move

    def points_of(self, move: str) -> tuple[str, ...]:
        return () if move.startswith((PASS, SET)) else (move,)

    def stored_point(self, position: Position, point: str) -> str:
        return sgf.sgf_point(point, position.size)

    def point_named(self, position: Position, stored: str) -> str | None:
        return sgf.point_of(stored, position.size) or None

    def describe_number(self, assessment: Assessment, side: int) -> str:
        sign = -1 if side else 1
        if assessment.centipawns is None and assessment.advantage:
            return "+#" if sign * assessment.advantage > 0 else "-#"
        return f"{sign * (assessment.centipawns or 0) / 100:+.1f}"

    def solve(self, position: Position, seconds: float) -> Puzzle | None:
        with suppress(TimeoutError):
            if win := win_by_threats(position, time.monotonic() + seconds):
                line = tuple(map(point_name, win.line))
                return Puzzle(_theme_of(position, win), self.setup_of(position), line)
        return None

    def judge(self, puzzle: Puzzle, moves: Sequence[str]) -> Answer | None:
        if puzzle.theme not in THEMES:
            return None
        *_, position = self.positions(RULES.start(puzzle.setup), moves)
        if position.winning_row:
            return Answer(True)
        deadline, threes = time.monotonic() + _JUDGING_SECONDS, puzzle.theme == "vct"
        if not (threes or fives_through(position, read_point(moves[-1]))):
            return Answer(False)
        with suppress(TimeoutError):
            reply, holds = best_defence(position, deadline, threes=threes)
            if reply and holds:
                return Answer(False, point_name(reply))
            if reply and (win := win_by_threats(placed(position, reply), deadline)):
                return Answer(True, point_name(reply), point_name(win.line[0]))
        return Answer(False)

    def hint_points(self, position: Position, move: str) -> Sequence[str]:
        """The mover's stones that the move lines up with."""
        point, colour, found = read_point(move), to_move(position), []
        for way in DIRECTIONS:
            stones = []
            for sign in (-1, 1):
                for near in (along(point, way, sign * steps) for steps in range(1, 5)):
                    if position.stones.get(near) == 1 - colour:
                        break
                    stones += [near] * (near in position.stones)
            found.append(stones)
        longest = max(map(len, found))
        return [point_name(one) for line in found if len(line) >= min(2, longest) for one in line]


def _theme_of(position: Position, win: ForcedWin) -> str:
    if not win.by_fours:
        return "vct"
    for point in win.line[:-2]:
        position = placed(position, point)
    if len(win.line) > 1 and not is_allowed(position, win.line[-1]):
        return "foul"
    return "four-three" if len(win.line) == _FOUR_THREE_PLIES else "vcf"


STUDY = GomokuStudy()
