import sys
from collections.abc import Iterable, Iterator

import click

from gridhouse.cli.batch import INVALID, Reply, run_batch
from gridhouse.cli.inputs import files_argument
from gridhouse.games.lianliankan.board import Board
from gridhouse.games.lianliankan.reader import NO_BOARD, read_boards
from gridhouse.games.lianliankan.solver import Prospect, solve


@click.command("solve")
@files_argument
@click.option(
    "--seconds",
    type=click.FloatRange(0, 86_400),
    default=5.0,
    show_default=True,
    help="How long to search each board.",
)
def command(files: tuple[str, ...], seconds: float) -> None:
    """For each board in JSON, print moves that clear it, or "lost", or "unknown"."""

    def replies(chunks: Iterable[bytes]) -> Iterator[Reply]:
        for line, board, fault, _ in read_boards(chunks):
            yield line, _answer(board, seconds) + "\n" if board else INVALID, fault, not board
            sys.stdout.flush()  # the next board may take seconds

    sys.exit(run_batch(files, replies, NO_BOARD))


def _answer(board: Board, seconds: float) -> str:
    prospect, line = solve(board, seconds)
    if prospect is Prospect.WINNABLE:
        return " ".join(map(board.move_text, line))
    return "lost" if prospect is Prospect.LOST else "unknown"
