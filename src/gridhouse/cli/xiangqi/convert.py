import sys
from typing import Literal

import click

from gridhouse.cli.batch import INVALID
from gridhouse.cli.inputs import STDIN, files_argument, in_file, read_input
from gridhouse.cli.output import tell
from gridhouse.cli.progress import Progress
from gridhouse.core.errors import UnreadableError
from gridhouse.core.message import Message
from gridhouse.games.xiangqi.board import after, read_move
from gridhouse.games.xiangqi.fen import read_any_fen
from gridhouse.games.xiangqi.notation import Notation, write_move
from gridhouse.games.xiangqi.records.pgn import write_pgn
from gridhouse.games.xiangqi.records.reader import read_games
from gridhouse.games.xiangqi.records.tree import GameRecord

Form = Notation | Literal["pgn"]


@click.command("convert")
@files_argument
@click.option(
    "--to",
    "form",
    type=click.Choice(["iccs", "wxf", "chinese", "traditional", "pgn"], case_sensitive=False),
    required=True,
    help="A notation, for each game's main line on one line, or pgn for the whole game.",
)
def command(files: tuple[str, ...], form: Form) -> None:
    """Check records (PGN, XQF, plain moves or a zip of them), and write them in another form."""
    with Progress() as progress:
        sound = [_convert(name, form, progress) for name in files or [STDIN]]
    sys.exit(int(not all(sound)))


def _convert(name: str, form: Form, progress: Progress) -> bool:
    sound = True
    try:
        for number, record, fault, remark in read_games(read_input(name)):
            text = _written(record, form) if record and not fault else INVALID
            sys.stdout.buffer.write(text.encode(errors="replace"))
            if note := fault or remark:
                sys.stdout.flush()
                reason = Message("game {number}: {reason}", number=number, reason=note)
                tell(in_file(name, reason))
                sound = sound and not fault
            progress.advance()
    except UnreadableError as error:
        tell(in_file(name, error.message))
        return False
    return sound


def _written(record: GameRecord, form: Form) -> str:
    if form == "pgn":
        return write_pgn(record) + "\n"
    board, texts = read_any_fen(record.fen).board, []
    for node in record.root.main_line():
        move = read_move(node.move)
        texts.append(write_move(board, move, form))
        board = after(board, move)
    return " ".join(texts) + "\n"
