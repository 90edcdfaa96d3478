"""Four in a Row's entry in the catalog."""

from functools import partial

from gridhouse.core.duel import Duel
from gridhouse.core.match import clock_choice
from gridhouse.core.message import Message
from gridhouse.core.move_list import read_move_list, write_move_list
from gridhouse.core.rules import Choice, Deal, Game, Order
from gridhouse.games.fourinarow.player import assess, choose
from gridhouse.games.fourinarow.rules import RULES, SETUP, to_move


def deal(_: Order, __: int) -> Deal:
    return Deal(SETUP)


DUEL = Duel(
    sides=(Message("Black"), Message("White")),
    to_move=to_move,
    choose=choose,
    assess=assess,
    move_list=write_move_list,
)
GAME = Game(
    id="fourinarow",
    title=Message("Four in a Row"),
    tagline=Message("Drop discs until four of yours line up."),
    levels={"easy": Message("Easy"), "hard": Message("Hard")},
    usual_level="easy",
    variants=Choice(Message("Rule"), {"classic": Message("Classic")}),
    paces=clock_choice("3+2", "5+3"),
    rules=RULES,
    deal=deal,
    read=partial(read_move_list, RULES, SETUP),
    file_mark=r"\A\s*[a-g](?:\s+[a-g])+\s*\Z",
    duel=DUEL,
)
