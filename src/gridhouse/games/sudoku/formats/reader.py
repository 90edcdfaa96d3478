"""Read puzzles from a stream of any known format, told apart by content alone."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, takewhile
from typing import NamedTuple

from gridhouse.core.decoding import LINE_TOO_LONG, Fragment, NotTextError, read_blocks
from gridhouse.core.foreign_formats import refusal_of
from gridhouse.core.message import Message, one_line, printable
from gridhouse.games.sudoku.formats.cells import plain, without_code
from gridhouse.games.sudoku.formats.entry import LONGEST_TITLE, NO_PUZZLE, Entry, unreadable
from gridhouse.games.sudoku.formats.grids import Grids, is_frame, is_row
from gridhouse.games.sudoku.formats.json_documents import Document
from gridhouse.games.sudoku.formats.lines import linked_puzzle, puzzles_in_line
from gridhouse.games.sudoku.formats.sections import HEADER, Sections
from gridhouse.games.sudoku.solver.pencil_marks import with_needed_givens

_BARE = re.compile(r"[0-9.]{81}")
_COMMENT = re.compile(r"""(?:^[\s"]*|(?<=[\s,;]))(?:#|//|%|/\*)|^sep=.\s*$""")
_LONGEST_HEADING = 60
_ROWS_OF_SPACES = (" " * 9, " " * 17, " " * 18)
_SOLUTION_LABEL = re.compile(r"\W*(?:solution|solved|answer|答案|解答)", re.I)


class PuzzleList(NamedTuple):
    """Puzzles on consecutive lines that hold nothing else, as the bulk of a large file does."""

    line: int
    """The first one's."""
    puzzles: list[str]
    """An empty cell may be 0 or a dot."""

    def entry(self, index: int) -> Entry:
        return Entry(self.line + index, self.puzzles[index].replace("0", "."))


def read_puzzles(chunks: Iterable[bytes]) -> Iterator[Entry]:
    """One entry for each puzzle, readable or not, in order and in bounded memory."""
    for found in read_in_bulk(chunks):
        if isinstance(found, PuzzleList):
            yield from map(found.entry, range(len(found.puzzles)))
        else:
            yield found


def read_in_bulk(chunks: Iterable[bytes]) -> Iterator[Entry | PuzzleList]:
    """Like `read_puzzles`, but bare puzzles that arrived together stay together."""
    chunks = iter(chunks)
    head = next(chunks, b"")
    if reason := refusal_of(head, "OpenSudoku"):
        yield unreadable(1, reason)
        return
    try:
        yield from _read_text(_Lines(read_blocks(chain([head], chunks))))
    except NotTextError as error:
        yield unreadable(1, error.message)


class _Lines:
    """Iterates over numbered lines. All the parts of an overlong line share one number."""

    def __init__(self, blocks: Iterator[list[str]]) -> None:
        self._blocks, self._number, self._at = blocks, 1, 0
        self._block: list[str] = []

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> tuple[int, str]:
        while self._at == len(self._block):
            self._block, self._at = next(self._blocks), 0
        number, line = self._number, self._block[self._at]
        self._number += not isinstance(line, Fragment)
        self._at += 1
        return number, line

    def take_bare(self) -> list[str]:
        """The bare puzzles that come next, as far as they have arrived."""
        taken = list(takewhile(_BARE.fullmatch, islice(self._block, self._at, None)))
        self._number += len(taken)
        self._at += len(taken)
        return taken


def _read_text(source: _Lines) -> Iterator[Entry | PuzzleList]:
    reader = _TextReader()
    written = ((number, line) for number, line in source if line.strip(" "))
    number, first = next(written, (0, ""))
    lines = chain([(number, first)], source)
    if re.match(r"\s*<(?!https?:)[?!A-Za-z]", first):
        yield from _read_markup(reader, (line for _, line in lines), number)
    else:
        yield from reader.read_with_json(lines, source.take_bare)
    yield from reader.finish()


def _read_markup(reader: "_TextReader", lines: Iterator[str], number: int) -> Iterator[Entry]:
    from gridhouse.games.sudoku.formats.markup import read_markup

    reader.first_words = (number, "")
    for found in read_markup(lines, number):
        if isinstance(found, Entry):
            reader.found_any = True
            yield found
        else:
            yield from reader.read([found])


class _TextReader:
    def __init__(self) -> None:
        self.found_any = False
        self.first_words: tuple[int, str] | None = None
        self._grids = Grids()
        self._sections = Sections()
        self._header = self._title = ""
        self._in_long_line = False
        self._solution_next = False
        self._after_one_liner = self._is_in_list = False
        self._doubt: Entry | None = None

    def read_with_json(
        self, lines: Iterator[tuple[int, str]], take_bare: Callable[[], list[str]]
    ) -> Iterator[Entry | PuzzleList]:
        """As `read`, but a JSON document that holds puzzles is read as one."""
        for number, line in lines:
            if self._is_in_list and _BARE.fullmatch(line):
                yield PuzzleList(number, [line, *take_bare()])
                continue
            if self._in_long_line or not Document.may_start(line):
                yield from self.read([(number, line)])
                continue
            document = Document()
            for numbered_line in chain([(number, line)], lines):
                if document.add(*numbered_line):
                    break
            if entries := document.entries():
                yield from self._kept(chain(self._flush(), entries))
            else:
                yield from self.read(document.lines)

    def read(self, lines: Iterable[tuple[int, str]]) -> Iterator[Entry]:
        for number, line in lines:
            yield from self._kept(self._read_line(number, line))
            if self._header:
                yield from self._sections.open(self._header)
                self._header = ""
            is_plain = not (self._doubt or self._sections.is_puzzle)
            self._is_in_list = self._after_one_liner and is_plain

    def finish(self) -> Iterator[Entry]:
        yield from self._kept(self._flush())
        yield from self._sections.release()
        if not self.found_any and self.first_words:
            yield unreadable(self.first_words[0], NO_PUZZLE)

    def _kept(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        """The entries, less a full grid under a title such as "Solution"."""
        for entry in entries:
            is_solution = self._solution_next and "." not in (entry.puzzle or ".")
            if not (is_solution and self.found_any):
                self.found_any = True
                if self._title and not entry.title:
                    entry = entry._replace(title=one_line(self._title, LONGEST_TITLE))
                yield from self._sections.pass_on(with_needed_givens(entry))
            self._solution_next, self._title = False, ""

    def _flush(self) -> Iterator[Entry]:
        if self._doubt:
            yield self._doubt
            self._doubt = None
        yield from self._grids.flush()

    def _read_line(self, number: int, line: str) -> Iterator[Entry]:
        after_one_liner, self._after_one_liner = self._after_one_liner, False
        was_long, self._in_long_line = self._in_long_line, isinstance(line, Fragment)
        if self._in_long_line and not was_long:
            yield from self._flush()
            yield unreadable(number, LINE_TOO_LONG)
        if self._in_long_line or was_long:
            return
        if linked := linked_puzzle(number, line):
            yield from self._flush()
            yield linked
            return
        line, remark = plain(line), ""
        if comment := _COMMENT.search(line):
            line, remark = line[: comment.start()], line[comment.end() :]
            if not line.strip():
                if comment[0] == "#" and remark.startswith("D"):  # an .sdk file's description
                    self._title = remark[1:]
                return
        if header := HEADER.fullmatch(line):
            yield from self._flush()
            self._header = header[1]  # opened once the last section's puzzles have been passed on
        elif not self._sections.holds_puzzles:
            self._sections.add_row(line)
        elif line in _ROWS_OF_SPACES:
            yield from self._grids.add(number, line)
        elif not line.strip() and line.count("\t") < 8:
            yield from self._grids.add_blank()
        elif entries := puzzles_in_line(number, line):
            yield from self._flush()
            self._solution_next |= bool(_SOLUTION_LABEL.match(line))
            self._title = remark or self._title
            yield from entries
            self._after_one_liner = True
        elif is_frame(row := without_code(line)) and (row == line or row.strip()):
            return
        elif row.strip(" ") and is_row(row):
            self._doubt = None
            yield from self._grids.add(number, row)
        else:
            yield from self._flush()
            self._read_words(number, line, after_one_liner)

    def _read_words(self, number: int, line: str, after_one_liner: bool) -> None:
        """Words are a title, except in a plain list of puzzles, where each line should be one."""
        self._solution_next = bool(_SOLUTION_LABEL.match(line))
        if after_one_liner and not self.first_words and not re.search(r"\s\d|\d\s|:", line):
            fault = Message("“{text}” is not a puzzle", text=printable(line.strip()))
            self._doubt = None if self._solution_next else unreadable(number, fault)
            self._after_one_liner = True
        else:
            self.first_words = self.first_words or (number, line)
            is_title = len(line) <= _LONGEST_HEADING and not re.search("[,;\t]", line)
            self._title = line if is_title else ""
