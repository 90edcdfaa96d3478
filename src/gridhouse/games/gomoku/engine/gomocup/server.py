"""Speak the Gomocup protocol as an engine. Its points are x,y from 0."""

import re
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import cycle
from random import Random

from gridhouse import __version__
from gridhouse.core.errors import GridhouseError, IllegalMoveError, UnreadableError
from gridhouse.core.message import Message, printable
from gridhouse.engines.scores import NO_NODE_LIMIT
from gridhouse.engines.threads import MAX_THREADS
from gridhouse.games.gomoku.engine.deepening import DEFAULT_MEGABYTES, Engine
from gridhouse.games.gomoku.engine.levels import LEVELS, TOP_LEVEL
from gridhouse.games.gomoku.engine.opening_moves import opening_move
from gridhouse.games.gomoku.engine.player import move_at_strength
from gridhouse.games.gomoku.rules.board import (
    BLACK,
    SIZES,
    WHITE,
    Point,
    Rule,
    is_free,
    point_name,
    read_point,
)
from gridhouse.games.gomoku.rules.opening_rules import ADD_TWO, COLOURS, OpeningRule
from gridhouse.games.gomoku.rules.position import WRONG_SIZE, make_setup, replayed

_OWN, _OTHER, _NEITHER = 1, 2, 3
# `INFO rule` is a sum of 1 for exactly five, 2 for a continuous game, 4 for renju and 8 for caro.
_RULES = {"0": Rule.FREESTYLE, "1": Rule.STANDARD, "4": Rule.RENJU, "5": Rule.RENJU}
_MAX_LIST_LINES = SIZES[-1] ** 2 + 1  # lines of stones; one more than any board holds
_NUMBERS = re.compile(r"\s*([0-9]{1,3})\s*,\s*([0-9]{1,3})\s*(?:,\s*([0-9])\s*)?")
_MAX_MEGABYTES, _OTHER_MEGABYTES = 256, 64  # of the table; and of the rest of the process
_SHARE_OF_CLOCK = 20  # a move takes at most this part of the time left in the match
_SPARE_SECONDS, _SPARE_SHARE = 0.002, 0.07  # for the pipes, and a busy machine


def serve(lines: Iterator[str], send: Callable[[str], object], level: str = TOP_LEVEL) -> None:
    server = _Server(level)
    for line in lines:
        command, _, argument = " ".join(line.split()).partition(" ")
        command = command.upper()
        # Every command that ends in BOARD is followed by a list, and gets one reply for it all.
        listed = _read_list(lines) if command.endswith("BOARD") else []
        if command == "END" or listed is None:
            return
        try:
            if command and (reply := server.handle(command, argument, listed)):
                send(reply)
        except GridhouseError as error:
            send(f"ERROR {error}")


def _read_list(lines: Iterator[str]) -> list[str] | None:
    """The lines up to DONE. None if END or the end of the input comes first."""
    listed: list[str] = []
    for line in filter(None, map(str.strip, lines)):
        if line.upper() in ("DONE", "END"):
            return listed if line.upper() == "DONE" else None
        if len(listed) < _MAX_LIST_LINES:
            listed.append(line)
    return None


class _Server:
    """The state of one game, and the handler of the manager's commands."""

    def __init__(self, level: str) -> None:
        self._strength, self._random = LEVELS[level].strength, Random()
        self._size = 0
        self._stones: dict[Point, int] = {}
        self._info = {"timeout_turn": 5000, "timeout_match": 0, "thread_num": 1, "max_memory": 0}
        self._rule_code = "0"
        self._engine: Engine | None = None

    def handle(self, command: str, argument: str, listed: list[str]) -> str | None:
        started = time.monotonic()
        match command:
            case "ABOUT":
                return f'name="Gridhouse", version="{__version__}", author="The Gridhouse authors"'
            case "INFO":
                self._set_info(*argument.lower().split())
                return None
            case "START" | "RECTSTART":
                self._start(argument)
            case "RESTART" | "BEGIN" | "TURN" | "BOARD" | "SWAP2BOARD" | "TAKEBACK" if (
                not self._size
            ):
                raise IllegalMoveError(Message("no game is in progress"))
            case "RESTART":
                self._clear()
            case "TAKEBACK":
                self._stones.pop(_read(argument)[0], None)
            case "BEGIN" | "TURN" | "BOARD" | "SWAP2BOARD" if self._rule_code not in _RULES:
                # The manager reads no reply to INFO, so the refusal waits for a request to move.
                code = printable(self._rule_code)
                raise UnreadableError(
                    Message("rule {code} is not supported, only 0, 1 and 4", code=code)
                )
            case "SWAP2BOARD":
                return self._swap2(listed, started)
            case "BEGIN" | "TURN" | "BOARD":
                if command == "TURN":
                    self._add(self._stones, _read(argument)[0], _OTHER)
                elif command == "BOARD":
                    self._set_board(map(_read, listed))
                return self._move(started)
            case _:
                return f"UNKNOWN {printable(command)}"
        return "OK"

    def _set_info(self, key: str = "", value: str = "", *_: str) -> None:
        if key == "rule":
            self._rule_code = value
            self._prepare()
        elif key in (*self._info, "time_left") and re.fullmatch(r"-?[0-9]{1,15}", value):
            self._info[key] = int(value)
            self._prepare()

    def _start(self, argument: str) -> None:
        sides = {side.strip() for side in argument.split(",")}
        if len(sides) != 1 or not sides <= set(map(str, SIZES)):
            raise UnreadableError(WRONG_SIZE)
        self._size = int(sides.pop())
        self._clear()

    def _clear(self) -> None:
        if self._stones:
            self._info.pop("time_left", None)  # it was the last game's
        self._stones = {}
        self._prepare()

    def _prepare(self) -> Engine | None:
        """Return the engine for this board and rule. Making it early saves time on the move."""
        if not (self._size and (rule := _RULES.get(self._rule_code))):
            return None
        blocked = frozenset(point for point, owner in self._stones.items() if owner == _NEITHER)
        engine, wanted = self._engine, (self._size, rule, blocked, self._megabytes())
        if not (engine and (engine.size, engine.rule, engine.blocked, engine.megabytes) == wanted):
            engine = self._engine = Engine(*wanted)
        engine.use_threads(max(1, min(MAX_THREADS, self._info["thread_num"])))
        return engine

    def _megabytes(self) -> int:
        """The size of the table. A `max_memory` of 0 is no limit."""
        if self._info["max_memory"] <= 0:
            return DEFAULT_MEGABYTES
        return max(1, min(_MAX_MEGABYTES, (self._info["max_memory"] >> 20) - _OTHER_MEGABYTES))

    def _set_board(self, listed: Iterable[tuple[Point, int]]) -> None:
        stones: dict[Point, int] = {}
        for point, owner in listed:
            if owner not in (_OWN, _OTHER, _NEITHER):
                raise UnreadableError(Message("a stone's field must be 1, 2 or 3"))
            self._add(stones, point, owner)
        self._stones = stones

    def _swap2(self, listed: list[str], started: float) -> str:
        """Place the first three stones, or choose a colour. The stones are in order of play."""
        if len(listed) not in (0, 3, 5):
            raise UnreadableError(Message("a Swap2 opening has 3 or 5 stones"))
        points = [_read(line)[0] for line in listed]
        self._set_board(zip(points, cycle((_OTHER, _OWN))))
        if engine := self._prepare():
            setup = make_setup(engine.size, engine.rule) | {"opening": OpeningRule.SWAP2}
            moves, seconds = list(map(point_name, points)), self._seconds()
            moves[3:3] = [ADD_TWO] * (len(points) == 5)
            for share in (1 / 2,) if points else (1, 1, 1):
                position, deadline = replayed(setup, moves), started + share * seconds
                moves.append(
                    opening_move(engine, position, self._random, deadline, NO_NODE_LIMIT)[0]
                )
            if not points:
                self._set_board(zip(map(read_point, moves), cycle((_OWN, _OTHER))))
                return " ".join(f"{x},{y}" for x, y in self._stones)
            if moves[-1] == COLOURS[BLACK]:
                self._set_board(zip(points, cycle((_OWN, _OTHER))))
                return "SWAP"
        return self._move(started)

    def _add(self, stones: dict[Point, int], point: Point, owner: int) -> None:
        if not is_free(stones, self._size, point):
            raise IllegalMoveError(Message("{x},{y} is not a free point", x=point[0], y=point[1]))
        stones[point] = owner

    def _move(self, started: float) -> str:
        """Choose and play a move. The engine is White if the other side has more stones."""
        owners = {point: owner for point, owner in self._stones.items() if owner != _NEITHER}
        own = sum(owner == _OWN for owner in owners.values())
        me = WHITE if 2 * own < len(owners) else BLACK
        stones = {point: me if owner == _OWN else 1 - me for point, owner in owners.items()}
        point, deadline = None, started + self._seconds()
        if engine := self._prepare():
            point = move_at_strength(engine, stones, me, self._strength, self._random, deadline)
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
