"""What a server allows. The sizes of messages are part of the protocol, in `net.messages`."""

from typing import NamedTuple

from gridhouse.core.message import Message
from gridhouse.net.messages import SILENCE_SECONDS
from gridhouse.net.refusals import Problem


class Limits(NamedTuple):
    """Times are in seconds. This machine's own addresses are spared the limits per address."""

    connections: int = 4000
    connections_per_address: int = 64
    rooms: int = 2000
    rooms_per_address: int = 32
    spectators: int = 32
    moves: int = 2000
    """Of a game, or of one racer."""
    move_characters: int = 100_000
    rate: float = 100.0
    """Requests a second, once the burst is spent."""
    burst: int = 200
    waiting_requests: int = 2500
    waiting_bytes: int = 256_000
    unread_bytes: int = 512_000
    silence: float = SILENCE_SECONDS
    free_guesses: int = 5
    guess_interval: float = 2.0
    guess_patience: float = 6.0
    """How long a join waits for its address's next guess."""
    countdown: float = 3.0
    dealing: float = 60.0
    racer_away: float = 60.0
    """How long the end of a race waits for a racer who is away."""
    idle_game: float = 24 * 3600.0
    idle_room: float = 3600.0
    """For a room with no game in play and no player present."""


class RefusalError(Exception):
    def __init__(self, problem: Problem, reason: Message | None = None) -> None:
        super().__init__(problem)
        self.problem = problem
        self.reason = reason
