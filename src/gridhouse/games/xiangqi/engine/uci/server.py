"""Our Xiangqi engine behind UCI and UCCI. Ranks are numbered 0 to 9 in both."""

import math
import re
import secrets
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

from gridhouse import __version__
from gridhouse.core.decoding import LINE_TOO_LONG, Fragment
from gridhouse.core.errors import GridhouseError, UnreadableError
from gridhouse.core.message import Message, printable
from gridhouse.engines.threads import MAX_THREADS
from gridhouse.engines.transposition_kernel import MAX_MEGABYTES
from gridhouse.games.xiangqi.engine.deepening import (
    DEFAULT_MEGABYTES,
    Engine,
    Limits,
    SearchResult,
    perft,
)
from gridhouse.games.xiangqi.engine.levels import LEVELS
from gridhouse.games.xiangqi.engine.player import engine_for, search_at_level
from gridhouse.games.xiangqi.engine.uci.go import Go
from gridhouse.games.xiangqi.engine.uci.ucci_scores import to_ucci
from gridhouse.games.xiangqi.rules.board import Move, legal_moves, move_name, read_move
from gridhouse.games.xiangqi.rules.fen import START
from gridhouse.games.xiangqi.rules.position import Position, XiangqiRules

_QUIT_GRACE = 2.0  # seconds for a search to finish, since piped input says quit at once
_MAX_PERFT_DEPTH = 9
_RULES = XiangqiRules()


class _Spin(NamedTuple):
    """An option that is a number from 1 up."""

    name: str
    ucci_name: str
    default: int
    most: int


_THREADS = _Spin("Threads", "threads", 1, MAX_THREADS)
_HASH = _Spin("Hash", "hashsize", DEFAULT_MEGABYTES, MAX_MEGABYTES)
_MULTI_PV = _Spin("MultiPV", "multipv", 1, 128)
_SPINS = (_THREADS, _HASH, _MULTI_PV)


def serve(lines: Iterable[str], send: Callable[[str], None], level: str) -> None:
    """Run until `quit` or the end of the lines. The searching thread also calls `send`."""
    server = _Server(send, level)
    try:
        for line in lines:
            if line.split()[:1] == ["quit"]:
                server.quit()
                return
            server.handle(line)
        server.finish()
    finally:
        server.stop()


class _Job(NamedTuple):
    """A search that runs in its own thread."""

    thread: threading.Thread
    engine: Engine
    may_answer: threading.Event
    """Clear while the search is infinite or ponders, since it must then hold its move back."""
    seconds_after_hit: float | None
    """Its time from `ponderhit` on. None unless it is waiting for that."""

    def stop(self, after: float = 0) -> None:
        """Wait for the search to end, and end it after that many seconds."""
        self.may_answer.set()
        self.thread.join(max(0, after) if after < threading.TIMEOUT_MAX else None)
        while self.thread.is_alive():
            self.engine.stop()
            self.thread.join(0.01)  # again, in case the search had not yet begun


class _Server:
    def __init__(self, send: Callable[[str], None], level: str) -> None:
        self._send, self._level = send, level
        self._is_ucci, self._ucci_unit = False, 0.001
        self._start = _RULES.start({"fen": START})
        self._position: Position | None = self._start
        self._position_words: list[str] = []
        self._banned: list[Move] = []
        self._seed = secrets.randbits(32)
        self._names_ponder_move = False
        self._job: _Job | None = None
        self._ponder_clock: threading.Thread | None = None
        self._options = {spin: spin.default for spin in _SPINS}
        self._engine()  # now, so that it costs none of the first move's time

    def handle(self, line: str) -> None:
        try:
            if isinstance(line, Fragment):
                raise UnreadableError(LINE_TOO_LONG)
            if words := line.split():
                self._run_command(words[0], words[1:])
        except GridhouseError as error:
            self._send(f"info string error: {error}")

    def stop(self, after: float = 0) -> None:
        if self._job:
            self._job.stop(after)
        if self._ponder_clock:
            self._ponder_clock.join()  # or it might stop the next search on the same engine

    def finish(self, timeout: float = math.inf) -> None:
        self.stop(timeout if self._job and self._job.may_answer.is_set() else 0)

    def quit(self) -> None:
        self.finish(_QUIT_GRACE)
        if self._is_ucci:
            self._send("bye")

    def _run_command(self, command: str, words: list[str]) -> None:
        match command:
            case "uci" | "ucci":
                self._identify(command)
            case "isready":
                self._send("readyok")
            case "stop":
                if self._is_ucci and not (self._job and self._job.thread.is_alive()):
                    self._send("nobestmove")  # UCCI asks this of an idle engine
                self.stop()
            case "ponderhit":
                self._start_ponder_clock()
            case "ucinewgame":
                self._seed = secrets.randbits(32)
            case "setoption":
                self._set_option([word.lower() for word in words if word not in ("name", "value")])
            case "probe":
                self._send("pophash")
            case "position":
                self._set_position(words)
            case "banmoves":
                self._banned = list(map(read_move, words))
            case "go":
                self.finish()
                self._go(words)
            case "debug" | "register":
                pass
            case _:
                raise UnreadableError(Message("“{text}” is no command", text=printable(command)))

    def _identify(self, protocol: str) -> None:
        self._is_ucci = protocol == "ucci"
        self._send(f"id name Gridhouse {__version__}")
        self._send("id author the Gridhouse authors")
        if self._is_ucci:
            self._send("option usemillisec type check default true")
        ponder = "ponder" if self._is_ucci else "name Ponder"
        self._send(f"option {ponder} type check default false")
        for spin in _SPINS:
            default, bounds = f"default {spin.default}", f"min 1 max {spin.most}"
            if self._is_ucci:
                self._send(f"option {spin.ucci_name} type spin {bounds} {default}")
            else:
                self._send(f"option name {spin.name} type spin {default} {bounds}")
        self._send(f"{protocol}ok")

    def _engine(self) -> Engine:
        return engine_for(self._level, self._options[_HASH], self._options[_THREADS])

    def _set_option(self, words: list[str]) -> None:
        is_on = not {"false", "off"} & set(words)
        match words[:1]:
            case ["usemillisec"]:
                self._ucci_unit = 0.001 if is_on else 1
            case ["ponder"]:
                self._names_ponder_move = is_on
            case ["newgame"]:
                self._seed = secrets.randbits(32)
            case [name]:
                for spin in _SPINS:
                    if name in (spin.name.lower(), spin.ucci_name):
                        self._set_spin(spin, " ".join(words[1:]))

    def _set_spin(self, spin: _Spin, text: str) -> None:
        """A number out of range becomes the nearest in range, and 0 the default."""
        if not re.fullmatch("-?[0-9]{1,18}", text):
            raise UnreadableError(Message("“{name}” needs a whole number", name=spin.name))
        self._options[spin] = max(1, min(spin.most, int(text) or spin.default))
        if not (self._job and self._job.thread.is_alive()):
            self._engine()

    def _start_ponder_clock(self) -> None:
        """The predicted move was played, so the search goes on as an ordinary one."""
        if (job := self._job) and job.seconds_after_hit is not None:
            self._job = job._replace(seconds_after_hit=None)
            job.may_answer.set()
            self._ponder_clock = threading.Thread(target=job.stop, args=(job.seconds_after_hit,))
            self._ponder_clock.start()

    def _set_position(self, words: list[str]) -> None:
        """Handle `position`. A refused one leaves none, so that no stale move is given."""
        position, previous = self._position, self._position_words
        self._position, self._position_words, self._banned = None, [], []
        if position and "moves" in previous and words[: len(previous)] == previous:
            moves = words[len(previous) :]
        else:
            split = words.index("moves") if "moves" in words else len(words)
            if words[:1] != ["fen"] and words[:split] != ["startpos"]:
                raise UnreadableError(Message("a position is startpos, or fen and a FEN"))
            fen = " ".join(words[1:split])
            position = _RULES.start({"fen": fen}) if words[0] == "fen" else self._start
            moves = words[split + 1 :]
        for move in moves:
            try:
                position = _RULES.apply(position, move)
            except GridhouseError as error:
                reason = Message("{name}: {reason}", name=printable(move), reason=error.message)
                raise UnreadableError(reason) from error
        self._position, self._position_words = position, words

    def _go(self, words: list[str]) -> None:
        started, position, go = time.monotonic(), self._position, Go(words, self._ucci_unit)
        if position and go.perft is not None:
            return self._perft(position, go.perft)
        moves = list(legal_moves(position.board, position.side)) if position else []
        if "searchmoves" in words:
            moves = [move for move in moves if move_name(move) in words]
        moves = [move for move in moves if move not in self._banned]
        if not (position and moves):
            return self._send("nobestmove" if self._is_ucci else "bestmove (none)")
        seconds = go.seconds(position.side, len(moves), LEVELS[self._level].seconds)
        deadline = math.inf if go.is_ponder else started + seconds
        lines = self._options[_MULTI_PV]
        limits = Limits(
            deadline, go.depth, go.nodes, seed=self._seed, search_moves=moves, lines=lines
        )
        thread = threading.Thread(target=lambda: self._think(job, position, limits, started))
        after_hit = seconds if go.is_ponder and not go.is_infinite else None
        job = self._job = _Job(thread, self._engine(), threading.Event(), after_hit)
        if not (go.is_ponder or go.is_infinite):
            job.may_answer.set()
        thread.start()

    def _think(self, job: _Job, position: Position, limits: Limits, started: float) -> None:
        with suppress(OSError):  # nobody listens any more, as the reading thread will find
            for result in search_at_level(self._level, job.engine, position, limits):
                seconds = time.monotonic() - started
                for rank, line in enumerate((result, *result.next_best), 1):
                    if line.depth:
                        counted = line._replace(nodes=result.nodes)
                        self._send(self._info(counted, seconds, rank if limits.lines > 1 else 0))
            job.may_answer.wait()
            best = map(move_name, result.line[: 1 + self._names_ponder_move])
            self._send(f"bestmove {' ponder '.join(best)}")

    def _info(self, result: SearchResult, seconds: float, rank: int = 0) -> str:
        multi_pv = f" multipv {rank}" if rank else ""
        score = f"mate {result.mate_in}" if result.mate_in else f"cp {result.value}"
        if self._is_ucci:
            score = str(to_ucci(result.value, result.mate_in))
        return (
            f"info depth {result.depth}{multi_pv} score {score}"
            f" time {round(seconds * 1000)} nodes {result.nodes}"
            f" pv {' '.join(map(move_name, result.line))}"
        )

    def _perft(self, position: Position, depth: int) -> None:
        if depth > _MAX_PERFT_DEPTH:
            raise UnreadableError(Message("perft goes {most} plies at most", most=_MAX_PERFT_DEPTH))
        total = 0 if depth else 1
        for move, count in perft(position, depth) if depth else ():
            self._send(f"{move_name(move)}: {count}")
            total += count
        self._send(f"\nNodes searched: {total}")
