"""What the terminal loop needs from each game."""

from typing import Any, Protocol

from gridhouse.core.message import Message
from gridhouse.play.session import Session
from gridhouse.storage.settings import Settings


class Terminal(Protocol):
    def __init__(self, session: Session[Any], settings: Settings) -> None: ...

    def draw(self) -> str: ...

    def remark(self) -> None:
        """Say and do what follows from the position just drawn, such as the computer's move."""

    def help(self) -> Message:
        """How a move is written, and the game's own commands."""

    def hint(self) -> None: ...

    def read(self, line: str) -> str:
        """The move that was typed, as the rules write it."""

    def enter(self, line: str) -> None:
        """Carry out a move or one of the game's own commands. Raises with the reason if not."""
