"""What a page may ask of the window, and what the window needs from each game."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from gridhouse.core.message import Message
from gridhouse.core.request import Request
from gridhouse.core.saved import SavedGame
from gridhouse.gui.common.commands import Command
from gridhouse.gui.common.drawing import Painting
from gridhouse.gui.common.sound import Sounds
from gridhouse.gui.common.table import Table
from gridhouse.storage.settings import Settings
from gridhouse.storage.store import Store

if TYPE_CHECKING:
    from gridhouse.gui.common.game_page import GamePage

Source = Path | str | None
"""Where a player's own puzzles come from: a file, pasted text, or nowhere yet."""


class Host(Protocol):
    store: Store
    sounds: Sounds

    def start(self, request: Request) -> None: ...

    def begin(self, saved: SavedGame) -> None: ...

    def go_home(self) -> None: ...

    def go_back(self) -> None: ...

    def show_options(self, game_id: str) -> None: ...

    def show_rules(self, game_id: str) -> None: ...

    def show_statistics(self) -> None: ...

    def choose_file(self) -> None: ...

    def lay_over(self, build: Callable[[], QWidget]) -> None:
        """Show a page over the game or Home, in place of any other that lies there."""

    def save_file(self, kinds: Mapping[str, str], write: Callable[[Path, str], object]) -> None:
        """Ask where. `kinds` names each suffix, and `write` gets the path and the one chosen."""

    def save_picture(self, painting: Painting) -> None: ...


class Lesson(NamedTuple):
    """A section of a rules page."""

    title: Message
    text: Message
    picture: Painting


class SidePage(NamedTuple):
    """A page of a game's own that its card on Home leads to."""

    title: Message
    icon: str
    build: Callable[[Host], QWidget]


class GameUi(NamedTuple):
    """Each `gridhouse.gui.games.<id>.ui` defines one of these as `UI`."""

    page: Callable[[Host, Table[Any]], "GamePage[Any]"]
    paint_preview: Callable[[Any, QPainter, QRectF], None]
    """Paints a state, or a typical board for None."""
    lessons: Callable[[], Sequence[Lesson]]
    gestures: Sequence[tuple[Message, Message]]
    """What is done on the board itself, and how, for the list of shortcuts."""
    commands: Sequence[Command] = ()
    settings: Callable[[Settings], Sequence[QWidget]] | None = None
    first_steps: Message | None = None
    """What a player who has never finished this game is told until their first move."""
    own_page: Callable[[Host, Source], QWidget] | None = None
    side_pages: Sequence[SidePage] = ()


def ui_of(game_id: str) -> GameUi:
    ui: GameUi = import_module(f"gridhouse.gui.games.{game_id}.ui").UI
    return ui


def deferred(module: str, name: str) -> Callable[..., Any]:
    """Stands in for a function or class whose module is imported at the first call."""
    return lambda *args: getattr(import_module(module), name)(*args)


def show_deferred(host: Host, module: str, page: str, *args: object) -> None:
    """Lay a page over the present one. It is built from the host and `args`."""
    host.lay_over(partial(deferred(module, page), host, *args))
