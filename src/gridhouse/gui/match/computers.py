"""The computer players of a match: keeps them moving, and knows when one cannot."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from gridhouse.core.duel import Turn
from gridhouse.core.match import Player
from gridhouse.core.message import Message
from gridhouse.core.rules import Game
from gridhouse.engines.thinking import thinker
from gridhouse.gui.match.seats import WorkerSeat
from gridhouse.play.match import Match
from gridhouse.play.seats import Umpire
from gridhouse.storage.lineup import engines_of
from gridhouse.storage.settings import Settings
from gridhouse.text.match import cannot_move


class Computers(QObject):
    changed = Signal()

    def __init__(
        self, parent: QObject, game: Game[Any], match: Match[Any], settings: Settings
    ) -> None:
        super().__init__(parent)
        self._game = game
        self._match = match
        self._settings = settings
        self._seats = [WorkerSeat(self, partial(self._thinker, side)) for side in (0, 1)]
        self._umpire = Umpire(match, self._seats.__getitem__, self._failed)
        self._trouble: Message | None = None

    @property
    def thinking(self) -> bool:
        return self._umpire.waiting

    @property
    def trouble(self) -> Message | None:
        """Why the computer to move has not."""
        return self._trouble if self._umpire.stalled else None

    def follow(self, *, live: bool) -> None:
        if live:
            self._umpire.prompt()
        else:
            self._umpire.stop()

    def try_again(self) -> None:
        self._umpire.stop()
        self.changed.emit()

    def take_over(self) -> None:
        """Our own engine plays the side to move from now on, at the level last chosen."""
        level = self._settings.last_options(self._game).level
        self._match.reseat(self._match.to_move, Player(level=level))

    def close(self) -> None:
        self._umpire.stop()
        for seat in self._seats:
            seat.close()

    def _thinker(self, side: int) -> Callable[[Turn], str]:
        engines = engines_of(self._settings, self._game.id)
        return thinker(self._match.duel, self._match.terms.players[side], engines)

    def _failed(self, reason: Message) -> None:
        self._trouble = cannot_move(self._game, self._match.mover, reason)
        self.changed.emit()
