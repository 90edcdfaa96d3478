"""Checks what a room's creator asked for."""

from typing import Any

from msgspec.structs import replace

from gridhouse import catalog
from gridhouse.core.message import Message, printable
from gridhouse.core.rules import CUSTOM_LEVEL, SMALLEST_SIDE, Game, Order
from gridhouse.net.messages import MOST_RACERS
from gridhouse.net.refusals import Problem
from gridhouse.net.room_state import Terms
from gridhouse.net.server.limits import RefusalError

_LONGEST_CLOCK = 24 * 3600  # seconds


def settled(terms: Terms) -> Terms:
    """With the usual values filled in, and without what does not apply to the game."""
    _require(terms.game in catalog.GAME_IDS, terms.game)
    game = catalog.game(terms.game)
    variant = terms.variant or game.variants.usual
    _require(variant in game.variants.names, variant)
    terms = replace(terms, variant=variant)
    return _for_two(game, terms) if game.duel else _for_race(game, terms)


def is_race(terms: Terms) -> bool:
    return catalog.game(terms.game).duel is None


def order_of(terms: Terms) -> Order:
    order = Order(terms.level, terms.variant)
    return order._replace(size=terms.size) if terms.size else order


def _for_two(game: Game[Any], terms: Terms) -> Terms:
    _require(terms.seats == 2, f"seats={terms.seats}")
    if control := terms.control:
        fits = 0 < control.seconds <= _LONGEST_CLOCK and control.increment <= _LONGEST_CLOCK
        _require(fits, f"{control.seconds:g}+{control.increment:g}")
    sizes = game.duel.sizes if game.duel else ()
    if size := terms.size if sizes else None:
        _require(size[0] == size[1] and size[0] in sizes, f"{size[0]}x{size[1]}")
    return replace(terms, level="", size=size)


def _for_race(game: Game[Any], terms: Terms) -> Terms:
    _require(2 <= terms.seats <= MOST_RACERS, f"seats={terms.seats}")
    level = terms.level or game.usual_level
    _require(level in game.levels, level)
    if size := terms.size if level == CUSTOM_LEVEL else None:
        sides = zip(size, game.largest, strict=True)
        _require(all(SMALLEST_SIDE <= side <= most for side, most in sides), f"{size[0]}x{size[1]}")
    return replace(terms, level=level, size=size, side=0, control=None)


def _require(holds: bool, choice: str) -> None:
    if not holds:
        reason = Message("the server does not offer “{choice}”", choice=printable(choice))
        raise RefusalError(Problem.BAD_TERMS, reason)
