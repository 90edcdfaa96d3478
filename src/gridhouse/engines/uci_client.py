"""Drive an outside Xiangqi engine by UCI or UCCI, whichever it speaks."""

import math
import re
import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence

from gridhouse.core.duel import Assessment, Turn
from gridhouse.core.message import Message, printable
from gridhouse.engines.client import BaseClient, illegal_move
from gridhouse.engines.pipe import EngineError, Pipe, SilenceError
from gridhouse.games.xiangqi.board import Move, move_name, read_move
from gridhouse.games.xiangqi.fen import START, read_fen
from gridhouse.games.xiangqi.refusals import refusal
from gridhouse.games.xiangqi.rules import Position, played, position_of

GREETING_SECONDS = 1.5  # before the other protocol is tried as well

_MOVE = re.compile("([a-i])([0-9]{1,2})-?([a-i])([0-9]{1,2})")
_SCORE = re.compile(r"\bscore (?:(cp|mate) )?([-+]?[0-9]{1,9})\b")
_DEPTH = re.compile(r"\bdepth ([0-9]{1,4})\b")
_NOT_THE_BEST_LINE = re.compile(r"^info string|\bmultipv (?!1\b)")
_MOST_LINES = 2000
_UCCI_MATE = 10_000  # less the plies to it; UCCI has no word for mate
_UCCI_LONGEST_MATE = 200
_DECISIVE = 600  # centipawns, about a chariot, for prospects of three quarters


class Client(BaseClient):
    def __init__(self, command: Sequence[str]) -> None:
        super().__init__(command)
        self._ucci = False
        self._first_rank = 0

    def choose(self, turn: Turn, seconds: float) -> str:
        return self.assess(turn, seconds).move

    def assess(self, turn: Turn, seconds: float) -> Assessment:
        with self._closing_on_fault():
            return self._assess(position_of(turn), seconds)

    def _assess(self, position: Position, seconds: float) -> Assessment:
        pipe = self._running or self._start()
        # UCCI wants no capture among the moves, and these are all that repetition depends on.
        setup, since = position.since_last_capture()
        moves = "".join(f" {self._spelled(move)}" for move in since)
        pipe.send(f"position fen {setup['fen']}{moves and ' moves'}{moves}")
        limit = max(1, int(1000 * seconds))
        pipe.send(f"go time {limit} movestogo 1" if self._ucci else f"go movetime {limit}")
        best, reports = self._search(pipe, seconds)
        move = self._checked(position, best)
        about_it = (info for info in reversed(reports) if self._first_move(info) == move)
        report = next(about_it, reports[-1] if reports else "")
        line = tuple(self._legal_part(position, _line(report)))
        return _assessment(line if line[:1] == (move_name(move),) else (move_name(move),), report)

    def _start(self) -> Pipe:
        try:
            pipe, heard = self._greet("ucci" if self._ucci else "uci")
        except SilenceError:
            raise
        except EngineError:
            pipe, heard = self._greet("ucci")  # some engines quit on any other first word
        self._ucci = "ucciok" in heard
        for name, value in (("UCI_Variant", "xiangqi"), ("usemillisec", "true")):
            if any(re.match(rf"option (name )?{name}\b", line) for line in heard):
                setting = f"{name} {value}" if self._ucci else f"name {name} value {value}"
                pipe.send(f"setoption {setting}")
        pipe.send(*(() if self._ucci else ("ucinewgame",)), "isready")
        _until(pipe, "readyok", self.start_seconds)
        self._find_first_rank(pipe)
        return pipe

    def _greet(self, word: str) -> tuple[Pipe, list[str]]:
        pipe = self._launch()
        pipe.send(word)
        heard = _until(pipe, "ucc?iok", self.start_seconds, (GREETING_SECONDS, "ucci"))
        pipe.send("isready")  # a slow engine may yet answer the second greeting too
        return pipe, heard + _until(pipe, "readyok", self.start_seconds)

    def _find_first_rank(self, pipe: Pipe) -> None:
        """No opening move is legal under both numberings, so any one tells which is in use."""
        pipe.send(f"position fen {START}", "go depth 1")
        best, _ = self._search(pipe, self.grace_seconds)
        self._first_rank = 1
        if not list(self._legal_part(Position(read_fen(START)), [best])):
            self._first_rank = 0

    def _search(self, pipe: Pipe, seconds: float) -> tuple[str, list[str]]:
        """The move as the engine wrote it, and its reports with a score."""
        # UCCI has no fixed time for a move, and some engines take its milliseconds for seconds.
        patience = seconds + self.grace_seconds
        *heard, last = _until(pipe, "(no)?bestmove", patience, (seconds, "stop"))
        reports = [
            line for line in heard if _SCORE.search(line) and not _NOT_THE_BEST_LINE.search(line)
        ]
        return "".join(last.split()[1:2]), reports

    def _spelled(self, move: str) -> str:
        return re.sub("[0-9]", lambda rank: str(int(rank[0]) + self._first_rank), move)

    def _read(self, text: str) -> Move | None:
        if not (match := _MOVE.fullmatch(text.lower())):
            return None
        start, end = (int(match[at]) - self._first_rank for at in (2, 4))
        on_board = 0 <= start <= 9 and 0 <= end <= 9
        return read_move(f"{match[1]}{start}{match[3]}{end}") if on_board else None

    def _first_move(self, report: str) -> Move | None:
        return self._read("".join(_line(report)[:1]))

    def _checked(self, position: Position, text: str) -> Move:
        if text in ("", "(none)", "none", "0000", "null", "resign"):
            raise EngineError(Message("it gave no move"))
        if (move := self._read(text)) is None:
            raise EngineError(Message("it answered “{text}”, not a move", text=printable(text)))
        if reason := refusal(position.board, position.side, move):
            raise illegal_move(reason)
        return move

    def _legal_part(self, position: Position, texts: Iterable[str]) -> Iterator[str]:
        for move in map(self._read, texts):
            if move is None or refusal(position.board, position.side, move):
                return
            position = played(position, move)
            yield move_name(move)


def _until(
    pipe: Pipe, last: str, seconds: float, prompt: tuple[float, str] | None = None
) -> list[str]:
    """The lines up to the awaited one. A prompt is sent if that has not come by its time."""
    began = time.monotonic()
    heard: deque[str] = deque(maxlen=_MOST_LINES)
    while not (heard and re.match(rf"(?:{last})\b", heard[-1])):
        deadline = began + (min(seconds, prompt[0]) if prompt else seconds)
        try:
            heard.append(" ".join(pipe.receive(deadline).split()))
        except SilenceError:
            if not prompt:
                raise
            pipe.send(prompt[1])
            prompt = None
    return list(heard)


def _line(report: str) -> list[str]:
    return report.partition(" pv ")[2].split()


def _assessment(line: tuple[str, ...], report: str) -> Assessment:
    depth = int(found[1]) if (found := _DEPTH.search(report)) else 0
    if not (score := _SCORE.search(report)):
        return Assessment(line[0], 0.0, line)
    unit, value = score[1], int(score[2])
    if not unit and 0 < (plies := _UCCI_MATE - abs(value)) < _UCCI_LONGEST_MATE:
        unit, value = "mate", (plies + 1) // 2 * (1 if value > 0 else -1)
    if unit == "mate":
        return Assessment(line[0], 1.0 if value > 0 else -1.0, line, None, value, depth)
    return Assessment(line[0], 0.99 * math.tanh(value / _DECISIVE), line, value, None, depth)
