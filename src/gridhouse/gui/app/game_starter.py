"""Deals new games and dailies for the window, and keeps the cache of puzzles full."""

from datetime import date
from functools import partial
from typing import Any, Protocol

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from gridhouse import catalog
from gridhouse.catalog import ui_of
from gridhouse.core.game_spec import Deal, DealOptions, GameSpec, PuzzleSpec, TwoPlayerSpec
from gridhouse.core.launch_request import LaunchRequest
from gridhouse.core.message import Message
from gridhouse.core.saved_game import daily_seed, new_game
from gridhouse.gui.app.puzzle_provider import PuzzleProvider
from gridhouse.gui.pages.navigator import Navigator
from gridhouse.gui.pages.page_stack import PageStack
from gridhouse.gui.pages.session_controller import SessionController
from gridhouse.play.session import Session
from gridhouse.storage import dailies
from gridhouse.storage.player_settings import new_match
from gridhouse.storage.saves import UnfinishedGame
from gridhouse.workers.jobs import random_seed

_REFILL_DELAY = 300  # milliseconds; the page is painted first


class StarterWindow(Navigator, Protocol):
    """What starting a new game needs of the window."""

    game_id: str
    pages: PageStack

    def resume(self, game: GameSpec[Any], unfinished: UnfinishedGame) -> None: ...

    def show_controller(self, controller: SessionController[Any]) -> None: ...


class GameStarter:
    """Starts new games in a window. A puzzle's page opens once the puzzle has been dealt."""

    def __init__(self, parent: QObject, window: StarterWindow) -> None:
        self._window = window
        self.provider = PuzzleProvider(parent, window.store, self._deal_failed)
        self._refill = QTimer(parent, singleShot=True, interval=_REFILL_DELAY)
        self._refill.timeout.connect(self._refill_cache)

    def refill_soon(self) -> None:
        self._refill.start()

    def close(self) -> None:
        self._refill.stop()
        self.provider.close()

    def start(self, game: GameSpec[Any], request: LaunchRequest) -> None:
        """Deal a game with the request's options, and the player's last ones for the rest."""
        if self._window.pages.base is None:
            self._window.pages.set_base(QWidget)  # blank for the moment that the first deal takes
        options = self._window.store.settings.options_for(game, request)
        build = ui_of(game.id).level_pages.get(options.level)
        if build and request.seed is None:
            self._window.show_game_page(game.id, partial(build, self._window))
            return
        if isinstance(game, TwoPlayerSpec):  # an empty board needs no worker
            seed = random_seed() if request.seed is None else request.seed
            deal = game.deal(options.deal_options, seed)
            self._window.start_saved(
                new_match(self._window.store.settings, game, request, options, deal, seed)
            )
            return

        def dealt(deal: Deal) -> None:
            limit = game.time_limit(options.time_control, deal.setup)
            self._window.start_saved(new_game(game.id, options.level, deal, limit))

        self.provider.deal(game, options.deal_options, request.seed, dealt)

    def start_daily(self, game: GameSpec[Any], day: date, request: LaunchRequest) -> None:
        level = request.level or dailies.daily_level(self._window.store.settings, game)

        def dealt(deal: Deal) -> None:
            self._window.start_saved(dailies.daily_game(game, day, level, deal))

        if self._window.pages.base is None:
            self._window.go_home()
        if build := ui_of(game.id).daily_page:
            self._window.show_game_page(
                game.id, partial(build, self._window, day, level, request.new)
            )
            return
        found = dailies.find_daily(self._window.store, game, day, level, again=request.new)
        if isinstance(found, Session):
            self._window.show_controller(SessionController(game, found))
        elif found:
            self._window.resume(game, found)
        elif isinstance(game, TwoPlayerSpec):
            dealt(dailies.deal_daily(game, day, level))
        else:
            options = DealOptions(level, game.variants.default)
            self.provider.deal(game, options, daily_seed(day), dealt)

    def _deal_failed(self, reason: Message) -> None:
        if type(self._window.pages.current) is QWidget:
            self._window.go_home()
        self._window.warn(Message("No new game could be made: {reason}.", reason=reason))

    def _refill_cache(self) -> None:
        if isinstance(game := catalog.game(self._window.game_id), PuzzleSpec):
            self.provider.refill(game, self._window.store.settings.last_options(game).variant)
