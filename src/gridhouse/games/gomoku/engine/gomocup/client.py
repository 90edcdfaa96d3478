"""Drive an outside engine by the Gomocup protocol."""

import math
import re
import time
from collections.abc import Iterator, Mapping, Sequence

from gridhouse.core.engine import EngineOption, MoveRequest
from gridhouse.core.message import Message, printable
from gridhouse.engines.client import BaseClient, illegal_move
from gridhouse.engines.process import Dialect, EngineError, EngineProcess, EngineTimeoutError
from gridhouse.games.gomoku.engine import player
from gridhouse.games.gomoku.engine.levels import TOP_LEVEL
from gridhouse.games.gomoku.rules.board import Point, Rule, point_name, read_point
from gridhouse.games.gomoku.rules.position import read_setup, replayed

_COMMAND_DELAY = 0.03  # Rapfi drops a command that arrives within about 20 ms of its move
_RULE_CODES = {Rule.FREESTYLE: 0, Rule.STANDARD: 1, Rule.RENJU: 4}
_NO_MATCH_LIMIT = 2**31 - 1  # the protocol's `time_left` for a match without one
_MOVE = re.compile(r"(SUGGEST\s+)?(-?[0-9]{1,6})\s*,\s*(-?[0-9]{1,6})", re.IGNORECASE)
_OK = re.compile(r"OK\b.*", re.IGNORECASE)
_RESTARTED = re.compile(r"(?:(OK)|UNKNOWN|ERROR)\b.*", re.IGNORECASE)
_NOT_A_MESSAGE = re.compile(r"^(?:MESSAGE\s*|(?:OK|DEBUG|SUGGEST)\b.*|[-0-9, ]+$)", re.IGNORECASE)
# The protocol cannot list options. `thread_num` is Yixin's extension, which others have adopted.
_THREADS = EngineOption("thread_num", "spin", minimum=1, maximum=256)
_MEMORY = EngineOption("max_memory", "spin", minimum=16, maximum=2**20)  # in MB; sent in bytes


class Client(BaseClient):
    """A Gomocup engine. While a game goes straight on, it is sent only the last move."""

    dialect = Dialect("\r\n", "END", _NOT_A_MESSAGE)

    def __init__(self, command: Sequence[str], options: Mapping[str, str] | None = None) -> None:
        super().__init__(command, options)
        self._game: tuple[int, Rule] | None = None
        self._known: list[Point] = []

    def choose(self, request: MoveRequest, seconds: float) -> str:
        """Our own engine takes the steps of an opening rule, most of which the protocol lacks."""
        if "opening" in request.setup:
            position = replayed(request.setup, request.moves)
            if position.opening.steps:
                return player.choose(TOP_LEVEL, request._replace(seconds=seconds))
            request = request._replace(moves=tuple(map(point_name, position.stones)))
        with self._closing_on_error():
            return point_name(self._choose(request, seconds))

    def list_options(self) -> list[EngineOption]:
        return [_THREADS, _MEMORY]

    def _choose(self, request: MoveRequest, seconds: float) -> Point:
        size, rule = game = read_setup(request.setup)
        moves = list(map(read_point, request.moves))
        time.sleep(_COMMAND_DELAY)
        process = self._running if game == self._game else None
        if process and moves and moves[:-1] == self._known:
            commands = ["TURN {},{}".format(*moves[-1])]
        else:
            process = process if process and _restarts(process) else self._start(size, rule)
            stones = (f"{x},{y},{1 + (len(moves) - at) % 2}" for at, (x, y) in enumerate(moves))
            commands = ["BOARD", *stones, "DONE"] if moves else ["BEGIN"]
        limit = max(1, int(1000 * seconds))
        process.send(f"INFO timeout_turn {limit}", f"INFO time_left {_NO_MATCH_LIMIT}", *commands)
        reply = _await(process, _MOVE, seconds + self.grace_seconds)
        if reply[1]:  # a suggested move is made only once the manager confirms it
            time.sleep(_COMMAND_DELAY)
            process.send(f"PLAY {reply[2]},{reply[3]}")
            reply = _await(process, _MOVE, self.grace_seconds)
        x, y = int(reply[2]), int(reply[3])
        if not (0 <= x < size and 0 <= y < size):
            raise illegal_move(Message("{cell} is off the board", cell=f"{x},{y}"))
        self._known = [*moves, (x, y)]
        return x, y

    def _start(self, size: int, rule: Rule) -> EngineProcess:
        process = self._launch()
        self._game = (size, rule)
        process.send(f"START {size}")
        _await(process, _OK, self.start_seconds, after_error=self.grace_seconds)
        process.send("INFO timeout_match 0", f"INFO rule {_RULE_CODES[rule]}", "INFO game_type 0")
        process.send(*self._option_commands())
        return process

    def _option_commands(self) -> Iterator[str]:
        for option, unit in ((_THREADS, 1), (_MEMORY, 2**20)):
            if re.fullmatch("[0-9]{1,9}", value := self._options.get(option.name, "")):
                yield f"INFO {option.name} {int(value) * unit}"


def _restarts(process: EngineProcess) -> bool:
    """Send RESTART, and return whether it worked. BOARD alone does not clear every engine."""
    process.send("RESTART")
    try:
        return bool(_await(process, _RESTARTED, 1.0)[1])
    except EngineError:
        return False


def _await(
    process: EngineProcess, wanted: re.Pattern[str], seconds: float, after_error: float = math.inf
) -> re.Match[str]:
    """Wait for a matching reply. An ERROR counts only if none follows within `after_error`.

    Rapfi, for one, reports its missing weights as an error, and then moves.
    """
    deadline, error = time.monotonic() + seconds, ""
    while True:
        try:
            line = process.receive(deadline)
        except EngineTimeoutError:
            if not error:
                raise
            text = printable(error[5:].strip(), 200)
            raise EngineError(Message("it reports “{text}”", text=text)) from None
        if match := wanted.fullmatch(line):
            return match
        if line.upper().startswith("ERROR"):
            deadline, error = min(deadline, time.monotonic() + after_error), line
