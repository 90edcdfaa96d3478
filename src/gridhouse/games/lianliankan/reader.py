"""Read boards from JSON: one a line, or one spread over several lines, or a list of them."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from gridhouse.core.decoding import LINE_TOO_LONG, LONGEST_LINE, Fragment, read_lines
from gridhouse.core.errors import GridhouseError, UnreadableError, at_line
from gridhouse.core.message import Message
from gridhouse.core.rules import Deal
from gridhouse.games.lianliankan.board import Board, read_board

NO_BOARD = Message("there is no board here")


class Entry(NamedTuple):
    line: int
    board: Board | None
    fault: Message | None = None
    fields: dict[str, Any] | None = None


def read_boards(chunks: Iterable[bytes]) -> Iterator[Entry]:
    """One entry for each board, readable or not. A board begins at each line that starts with {."""
    start, text, overlong = 0, "", False
    for number, line in _numbered(read_lines(chunks)):
        if not line.strip() or line.lstrip().startswith(("#", "//", "```")):
            continue
        if line.startswith("{") or not (text or overlong):
            if text:
                yield from _entries(start, text)
            start, text, overlong = number, "", False
        if overlong:
            continue
        text += line
        if len(text) > LONGEST_LINE:
            yield Entry(start, None, LINE_TOO_LONG)
            text, overlong = "", True
        elif not text.lstrip().startswith(("{", "[")) or _is_closed(text, line):
            yield from _entries(start, text)
            text = ""
    if text:
        yield from _entries(start, text)


def first_deal(chunks: Iterable[bytes]) -> Deal:
    for line, board, fault, fields in read_boards(chunks):
        if board is None or fields is None:
            raise UnreadableError(at_line(line, fault or NO_BOARD))
        stages = {"stages": fields["stages"]} if "stages" in fields else {}
        solution = fields.get("solution")
        moves = tuple(map(str, solution)) if isinstance(solution, list) else ()
        return Deal(board.to_setup() | stages, moves)
    raise UnreadableError(NO_BOARD)


def _numbered(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    number = 1
    for line in lines:
        yield number, line
        number += not isinstance(line, Fragment)


def _is_closed(text: str, last_line: str) -> bool:
    opening, closing = "[]" if text.lstrip().startswith("[") else "{}"
    return closing in last_line and text.count(opening) <= text.count(closing)


def _entries(line: int, text: str) -> Iterator[Entry]:
    try:
        value = json.loads(text.rstrip().removesuffix(","))
    except (ValueError, RecursionError):
        yield Entry(line, None, Message('this is not JSON; a board is {{"rows": [[1, 1]]}}'))
        return
    is_list = isinstance(value, list) and value and isinstance(value[0], dict)
    for fields in value if is_list else [value]:
        try:
            yield Entry(line, read_board(fields), None, fields)
        except GridhouseError as error:
            yield Entry(line, None, error.message)
