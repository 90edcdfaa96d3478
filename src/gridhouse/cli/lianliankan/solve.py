import sys

import click

from gridhouse.cli.inputs import STDIN, files_argument, in_file, read_input
from gridhouse.cli.output import tell
from gridhouse.cli.progress import Progress
from gridhouse.core.errors import UnreadableError, at_line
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
    status = 0
    with Progress() as progress:
        for name in files or [STDIN]:
            line = 0
            try:
                for line, board, fault, _ in read_boards(read_input(name)):
                    print(_answer(board, seconds) if board else "invalid", flush=True)
                    if fault:
                        tell(in_file(name, at_line(line, fault)))
                        status = 1
                    progress.advance()
                if not line:
                    tell(in_file(name, NO_BOARD))
            except UnreadableError as error:
                tell(in_file(name, error.message))
                status = 1
    sys.exit(status)


def _answer(board: Board, seconds: float) -> str:
    prospect, line = solve(board, seconds)
    if prospect is Prospect.WINNABLE:
        return " ".join(map(board.move_text, line))
    return "lost" if prospect is Prospect.LOST else "unknown"
