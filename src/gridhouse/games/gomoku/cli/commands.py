"""`gridhouse gomoku`: the engine, records, and renju's forbidden points."""

import re
import sys
import time
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from gridhouse.cli.batch import Line, answer_lines, whole_lines
from gridhouse.cli.inputs import STDIN, read_input
from gridhouse.cli.options import (
    engine_level_option,
    files_argument,
    game_option,
    jobs_option,
    seconds_option,
)
from gridhouse.cli.output import send_line
from gridhouse.cli.study import print_command, review_command
from gridhouse.core.errors import GridhouseError, UnreadableError, at_move
from gridhouse.games.gomoku.engine.gomocup.server import serve
from gridhouse.games.gomoku.rules.board import (
    DEFAULT_SIZE,
    Point,
    point_name,
    read_point,
    require_free,
)
from gridhouse.games.gomoku.rules.renju import forbidden_points
from gridhouse.games.gomoku.spec import SPEC

if TYPE_CHECKING:
    from gridhouse.cli.records import Answer
    from gridhouse.gui.study.worksheet import PaintDiagram
    from gridhouse.records.game_tree import GameTree
    from gridhouse.study.spec import StudySpec


@click.group("gomoku")
def group() -> None:
    """Run the Gomoku engine, solve positions, or convert, review and print records."""


@group.command()
@files_argument
@click.option(
    "--to",
    "form",
    type=click.Choice(["moves", "psq", "sgf", "lib"], case_sensitive=False),
    default="moves",
    show_default=True,
    help="moves gives each game's main line on one line, and the others are formats.",
)
@game_option
def convert(files: tuple[str, ...], form: str, only: int | None) -> None:
    """Check records in any format, or a zip of them, and write them in another form."""
    from gridhouse.cli.records import convert
    from gridhouse.games.gomoku.formats import plain, psq, renlib, sgf
    from gridhouse.games.gomoku.records import RECORDS
    from gridhouse.records.formats import WriteResult

    write = {"psq": psq.write, "sgf": sgf.write, "lib": renlib.write}.get(
        form, lambda tree: WriteResult(f"{plain.write_line(tree)}\n".encode())
    )
    sys.exit(convert(RECORDS, files, write, only, invalid="", is_binary=form == "lib"))


@group.command()
@engine_level_option(SPEC)
def engine(level: str) -> None:
    """Play by the Gomocup protocol, on stdin and stdout."""
    serve(whole_lines(read_input(STDIN)), send_line, level)


_GAP = re.compile(r"[\s,;]+|(?<=[0-9])(?=[A-Za-z])")


@group.command()
@files_argument
@jobs_option
def forbidden(files: tuple[str, ...], jobs: int | None) -> None:
    """For each line of moves on 15x15, black first: black's forbidden points under renju."""
    sys.exit(answer_lines(files, _forbidden, jobs, blank_counts=True))  # no moves is a position too


def _forbidden(line: Line) -> str:
    stones: dict[Point, int] = {}
    for index, move in enumerate(filter(None, _GAP.split(line.text))):
        try:
            point = read_point(move)
            require_free(stones, DEFAULT_SIZE, point)
        except GridhouseError as error:
            raise UnreadableError(at_move(index + 1, error.message)) from error
        stones[point] = index % 2
    return " ".join(map(point_name, forbidden_points(stones, DEFAULT_SIZE))) or "-"


@group.command()
@files_argument
@seconds_option(10, "For each position.")
@game_option
@jobs_option
def solve(files: tuple[str, ...], seconds: float, only: int | None, jobs: int | None) -> None:
    """For each position or record: the side to move's forced win, or none, or unknown."""
    from gridhouse.cli.records import answer_games

    sys.exit(answer_games(_study().records, files, partial(_solve, seconds), only, jobs=jobs))


def _solve(seconds: float, tree: "GameTree") -> "Answer":
    from gridhouse.games.gomoku.engine.forced_wins import forced_win

    spec = _study()
    *_, position = spec.positions(spec.records.rules.start(tree.setup), tree.moves())
    try:
        line = None if spec.outcome(position) else forced_win(position, time.monotonic() + seconds)
    except TimeoutError:
        return "unknown\n", None
    return (" ".join(map(point_name, line)) if line else "none") + "\n", None


def _study() -> "StudySpec[Any]":
    from gridhouse.games.gomoku.study.spec import STUDY

    return STUDY


def _diagram_painter() -> "PaintDiagram":
    from gridhouse.games.gomoku.gui.diagram import paint_diagram

    return paint_diagram


group.add_command(review_command(_study))
group.add_command(print_command(_study, _diagram_painter))
