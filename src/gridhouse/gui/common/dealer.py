"""Hands out new games: from the stock at once, or else from a worker."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject

from gridhouse.core.errors import GridhouseError
from gridhouse.core.message import Message
from gridhouse.core.rules import Game, Setup
from gridhouse.gui.common.jobs import Worker
from gridhouse.storage.settings import Options
from gridhouse.storage.store import Store
from gridhouse.workers.dealing import deal_batch, random_seed

_WORTH_REFILLING = 3


class Dealer(QObject):
    def __init__(self, parent: QObject, store: Store, failed: Callable[[Message], object]) -> None:
        super().__init__(parent)
        self._store = store
        self._failed = failed
        self._urgent = Worker(self)
        self._background = Worker(self)

    def deal(
        self, game: Game[Any], options: Options, seed: int | None, dealt: Callable[[Setup], object]
    ) -> None:
        self.cancel()
        if seed is None and (setup := self._from_stock(game, options)):
            dealt(setup)
        else:
            seed = random_seed() if seed is None else seed
            job = partial(game.deal, options.level, options.variant, seed)
            self._urgent.submit(job, dealt, self._failed)

    def cancel(self) -> None:
        self._urgent.cancel()

    def refill(self, game: Game[Any], variant: str, least: int = _WORTH_REFILLING) -> None:
        """Top up the emptiest shelf, and go on until all are full."""
        stock = self._store.stock(game)
        level = max(game.levels, key=lambda level: stock.missing(level, variant))
        missing = stock.missing(level, variant)
        if missing < least or self._background.busy:
            return

        def shelve(setups: list[Setup]) -> None:
            stock.add(level, variant, setups)
            self.refill(game, variant, least=1)

        job = partial(deal_batch, game.deal, level, variant, missing)
        self._background.submit(job, shelve, self._failed)

    def close(self) -> None:
        self._urgent.close()
        self._background.close()

    def _from_stock(self, game: Game[Any], options: Options) -> Setup | None:
        while (setup := self._store.stock(game).take(options.level, options.variant)) is not None:
            try:
                game.rules.start(setup)
            except GridhouseError:
                continue  # a damaged deal is nobody's progress; the next one will do
            return setup
        return None
