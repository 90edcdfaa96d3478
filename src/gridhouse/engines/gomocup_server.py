"""Speak the Gomocup protocol as an engine. Its points are x,y from 0."""

import re
import time
from collections.abc import Callable, Iterator
from random import Random

from gridhouse import __version__
from gridhouse.core.errors import GridhouseError, IllegalMoveError, UnreadableError
from gridhouse.core.message import Message, printable
from gridhouse.games.gomoku.board import BLACK, SIZES, WHITE, Point, Rule, is_free
from gridhouse.games.gomoku.engine import Engine
from gridhouse.games.gomoku.levels import LEVELS, TOP_LEVEL
from gridhouse.games.gomoku.player import move_by_sight
from gridhouse.games.gomoku.rules import WRONG_SIZE

_OWN, _OTHER = 1, 2
_NUMBERS = re.compile(r"\s*([0-9]{1,3})\s*,\s*([0-9]{1,3})\s*(?:,\s*([0-9])\s*)?")
_SHARE_OF_CLOCK = 20  # a move takes at most this part of the time left in the match
_SPARE_SECONDS, _SPARE_SHARE = 0.02, 0.1  # for the pipes, and a busy machine


def serve(lines: Iterator[str], send: Callable[[str], object], level: str = TOP_LEVEL) -> None:
    brain = _Brain(lines, level)
    for line in lines:
        command, _, argument = line.strip().partition(" ")
        if command.upper() == "END":
            return
        try:
            if command and (reply := brain.obey(command.upper(), argument)):
                send(reply)
        except GridhouseError as error:
            send(f"ERROR {error}")


class _Brain:
    def __init__(self, lines: Iterator[str], level: str) -> None:
        self._lines = lines
        self._sight, self._random = LEVELS[level].sight, Random()
        self._size = 0
        self._stones: dict[Point, int] = {}
        self._info = {"timeout_turn": 5000, "timeout_match": 0, "rule": 0}
        self._engine: Engine | None = None

    def obey(self, command: str, argument: str) -> str | None:
        started = time.monotonic()
        match command:
            case "ABOUT":
                return f'name="Gridhouse", version="{__version__}", author="The Gridhouse authors"'
            case "INFO":
                self._note(*argument.lower().split())
                return None
            case "START" | "RECTSTART":
                self._start(argument)
            case "RESTART" | "BEGIN" | "TURN" | "BOARD" | "TAKEBACK" if not self._size:
                raise IllegalMoveError(Message("no game is in progress"))
            case "RESTART":
                self._stones = {}
            case "TAKEBACK":
                self._stones.pop(_read(argument)[0], None)
            case "BEGIN" | "TURN" | "BOARD":
                if command == "TURN":
                    self._add(self._stones, _read(argument)[0], _OTHER)
                elif command == "BOARD":
                    self._read_board()
                    started = time.monotonic()
                return self._move(started)
            case _:
                return f"UNKNOWN {printable(command)}"
        return "OK"

    def _note(self, key: str = "", value: str = "", *_: str) -> None:
        if key in (*self._info, "time_left") and re.fullmatch(r"-?[0-9]{1,15}", value):
            self._info[key] = int(value)
            self._prepare()

    def _start(self, argument: str) -> None:
        sides = {side.strip() for side in argument.split(",")}
        if len(sides) != 1 or not sides <= set(map(str, SIZES)):
            raise UnreadableError(WRONG_SIZE)
        self._size, self._stones = int(sides.pop()), {}
        self._prepare()

    def _prepare(self) -> None:
        """Ahead of the first move, so that it costs none of that move's time."""
        bits = self._info["rule"]
        rule = Rule.RENJU if bits & 4 else Rule.STANDARD if bits & 1 else Rule.FREESTYLE
        engine = self._engine
        if self._size and not (engine and (engine.size, engine.rule) == (self._size, rule)):
            self._engine = Engine(self._size, rule)

    def _read_board(self) -> None:
        """All of it is read before any is judged, so that one error gets one reply."""
        listed: list[str] = []
        for line in self._lines:
            if line.strip().upper() == "DONE":
                break
            if line.strip() and len(listed) <= self._size**2:
                listed.append(line)
        stones: dict[Point, int] = {}
        for point, owner in map(_read, listed):
            self._add(stones, point, _OWN if owner == _OWN else _OTHER)
        self._stones = stones

    def _add(self, stones: dict[Point, int], point: Point, owner: int) -> None:
        if not is_free(stones, self._size, point):
            raise IllegalMoveError(Message("{x},{y} is not a free point", x=point[0], y=point[1]))
        stones[point] = owner

    def _move(self, started: float) -> str:
        """The engine is white if the other side has more stones, as it then began."""
        own = sum(owner == _OWN for owner in self._stones.values())
        me = WHITE if 2 * own < len(self._stones) else BLACK
        stones = {point: me if owner == _OWN else 1 - me for point, owner in self._stones.items()}
        point, deadline = None, started + self._seconds()
        if self._engine:
            point = move_by_sight(self._engine, stones, me, self._sight, self._random, deadline)
        if point is None:
            raise IllegalMoveError(Message("there is no move to make"))
        self._stones[point] = _OWN
        if "time_left" in self._info:
            self._info["time_left"] -= round(1000 * (time.monotonic() - started))
        return "{},{}".format(*point)

    def _seconds(self) -> float:
        milliseconds: float = self._info["timeout_turn"]
        if self._info["timeout_match"]:
            self._info.setdefault("time_left", self._info["timeout_match"])
        if "time_left" in self._info:
            milliseconds = min(milliseconds, self._info["time_left"] / _SHARE_OF_CLOCK)
        return milliseconds / 1000 * (1 - _SPARE_SHARE) - _SPARE_SECONDS


def _read(text: str) -> tuple[Point, int]:
    if match := _NUMBERS.fullmatch(text):
        return (int(match[1]), int(match[2])), int(match[3] or 0)
    raise UnreadableError(
        Message("“{text}” is not a point such as 7,7", text=printable(text.strip()))
    )
