"""Drive an outside engine by the Gomocup protocol."""

import re
import time
from collections.abc import Sequence

from gridhouse.core.duel import Turn
from gridhouse.core.message import Message, printable
from gridhouse.engines.client import BaseClient, illegal_move
from gridhouse.engines.pipe import EngineError, Pipe
from gridhouse.games.gomoku.board import Point, Rule, point_name, read_point
from gridhouse.games.gomoku.rules import read_setup

_BREATH = 0.03  # Rapfi drops a command that arrives within about 20 ms of its move
_RULE_CODES = {Rule.FREESTYLE: 0, Rule.STANDARD: 1, Rule.RENJU: 4}
_MOVE = re.compile(r"(?:SUGGEST\s+)?(-?[0-9]{1,6})\s*,\s*(-?[0-9]{1,6})")


class Client(BaseClient):
    """The engine is told only the last move while a game goes straight on."""

    def __init__(self, command: Sequence[str]) -> None:
        super().__init__(command)
        self._game: tuple[int, Rule] | None = None
        self._known: list[Point] = []

    def choose(self, turn: Turn, seconds: float) -> str:
        with self._closing_on_fault():
            return point_name(self._choose(turn, seconds))

    def _choose(self, turn: Turn, seconds: float) -> Point:
        size, rule = game = read_setup(turn.setup)
        moves = list(map(read_point, turn.moves))
        time.sleep(_BREATH)
        pipe = self._running if game == self._game else None
        if pipe and moves and moves[:-1] == self._known:
            request = ["TURN {},{}".format(*moves[-1])]
        else:
            pipe = pipe if pipe and _restarts(pipe) else self._start(size, rule)
            stones = (f"{x},{y},{1 + (len(moves) - at) % 2}" for at, (x, y) in enumerate(moves))
            request = ["BOARD", *stones, "DONE"] if moves else ["BEGIN"]
        pipe.send(f"INFO timeout_turn {max(1, int(1000 * seconds))}", *request)
        reply = _await(pipe, _MOVE, seconds + self.grace_seconds)
        x, y = int(reply[1]), int(reply[2])
        if not (0 <= x < size and 0 <= y < size):
            raise illegal_move(Message("{cell} is off the board", cell=f"{x},{y}"))
        # A suggested move has not been made on the engine's own board.
        self._known = [] if reply[0].startswith("SUGGEST") else [*moves, (x, y)]
        return x, y

    def _start(self, size: int, rule: Rule) -> Pipe:
        pipe = self._launch()
        self._game = (size, rule)
        pipe.send(f"START {size}")
        _await(pipe, re.compile("OK"), self.start_seconds)
        pipe.send("INFO timeout_match 0", f"INFO rule {_RULE_CODES[rule]}", "INFO game_type 0")
        return pipe


def _restarts(pipe: Pipe) -> bool:
    """RESTART is optional in the protocol, and BOARD alone does not clear every engine."""
    pipe.send("RESTART")
    try:
        return _await(pipe, re.compile("OK|UNKNOWN.*"), 1.0)[0] == "OK"
    except EngineError:
        return False


def _await(pipe: Pipe, wanted: re.Pattern[str], seconds: float) -> re.Match[str]:
    deadline = time.monotonic() + seconds
    while True:
        line = pipe.receive(deadline)
        if match := wanted.fullmatch(line):
            return match
        if line.startswith("ERROR"):
            raise EngineError(Message("it reports “{text}”", text=printable(line[5:].strip(), 80)))
