"""The player's settings, in named sections: one for the program and some for each game."""

from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import msgspec

from gridhouse.core.errors import damaged
from gridhouse.core.request import Request
from gridhouse.core.rules import Game, Order
from gridhouse.storage.document import Document
from gridhouse.storage.files import Notify

_Section = TypeVar("_Section", bound=msgspec.Struct)
_Percent = Annotated[int, msgspec.Meta(ge=0, le=100)]


class General(msgspec.Struct, frozen=True):
    language: Literal["system", "en", "zh_CN"] = "system"
    theme: Literal["system", "light", "dark", "contrast"] = "system"
    background: str = ""
    """The path of a picture."""
    animations: bool = True
    muted: bool = False
    effects_volume: _Percent = 60
    music_volume: _Percent = 45
    geometry: str = ""
    """The window's place and size, in Qt's own encoding."""


class Options(msgspec.Struct, frozen=True):
    """How a new game is started."""

    level: str = ""
    variant: str = ""
    pace: str = ""
    size: tuple[int, int] = Order("", "").size

    @property
    def order(self) -> Order:
        return Order(self.level, self.variant, self.size)


class _SettingsFile(msgspec.Struct):
    sections: dict[str, dict[str, Any]] = {}


class Settings:
    def __init__(self, path: Path, notify: Notify) -> None:
        self._document = Document(path, _SettingsFile, notify)

    @property
    def general(self) -> General:
        return self.section("general", General)

    def last_options(self, game: Game[Any]) -> Options:
        last = self.section(f"{game.id}-new", Options)
        level = last.level if last.level in game.levels else next(iter(game.levels))
        return Options(
            level, game.variants.valid(last.variant), game.paces.valid(last.pace), last.size
        )

    def options_for(self, game: Game[Any], request: Request) -> Options:
        """What the request names is remembered for the next game.

        A seed or a date deals the same game for everyone, whatever was played last.
        """
        named = {
            field: value
            for field in ("level", "variant", "size")
            if (value := getattr(request, field)) is not None
        }
        options = msgspec.structs.replace(self.last_options(game), **named)
        self.remember_options(game, options)
        if request.seed is None and not request.daily:
            return options
        return msgspec.structs.replace(
            Options(game.usual_level, game.variants.usual, options.pace), **named
        )

    def remember_options(self, game: Game[Any], options: Options) -> None:
        if options != self.last_options(game):
            self.change(f"{game.id}-new", **msgspec.structs.asdict(options))

    def section(self, name: str, kind: type[_Section]) -> _Section:
        try:
            return msgspec.convert(self._document.content.sections.get(name, {}), kind)
        except msgspec.ValidationError as error:
            self._document.set_aside(damaged(error))
            self._document.amend(lambda content: content.sections.pop(name, None))
            return kind()

    def change(self, name: str, /, **values: object) -> None:
        self._document.amend(lambda content: content.sections.setdefault(name, {}).update(values))
