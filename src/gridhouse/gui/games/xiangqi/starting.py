"""Start a match from a position of the player's own."""

from msgspec.structs import replace

from gridhouse.core.request import Request
from gridhouse.core.rules import Deal
from gridhouse.games.xiangqi.fen import Diagram, read_fen
from gridhouse.games.xiangqi.game import GAME
from gridhouse.gui.common.host import Host
from gridhouse.storage.lineup import new_match
from gridhouse.workers.dealing import random_seed


def play_from(host: Host, diagram: Diagram) -> None:
    """With the last options, and a lone person on the side to move. It counts as assisted."""
    settings, fen = host.store.settings, read_fen(diagram._replace(quiet=0).fen).fen
    options = settings.last_options(GAME)
    saved = new_match(settings, GAME, Request(GAME.id), options, Deal({"fen": fen}), random_seed())
    terms = saved.match
    if terms and terms.people == [1 - diagram.side]:
        terms = replace(terms, players=terms.players[::-1])
    host.begin(replace(saved, match=terms, hints=1))
