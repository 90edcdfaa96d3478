"""Tic-tac-toe's entry in the catalog."""

from functools import partial

from gridhouse.core.duel import Duel
from gridhouse.core.match import clock_choice
from gridhouse.core.message import Message
from gridhouse.core.move_list import mark_of, read_move_list, write_move_list
from gridhouse.core.rules import Choice, Deal, Game, Order
from gridhouse.games.tictactoe.player import assess, choose
from gridhouse.games.tictactoe.rules import SETUP, TicTacToeRules, reason, to_move


def deal(_: Order, __: int) -> Deal:
    return Deal(SETUP)


DUEL = Duel(
    sides=(Message("Crosses"), Message("Noughts")),
    to_move=to_move,
    choose=choose,
    assess=assess,
    move_list=write_move_list,
    reason=reason,
)
GAME = Game(
    id="tictactoe",
    title=Message("Tic-tac-toe"),
    tagline=Message("Get three in a row, or see why perfect play always draws."),
    levels={"easy": Message("Easy"), "medium": Message("Medium"), "perfect": Message("Perfect")},
    usual_level="medium",
    variants=Choice(Message("Rule"), {"classic": Message("Classic")}),
    paces=clock_choice("1+0", "1+1", "3+2"),
    rules=TicTacToeRules(),
    deal=deal,
    read=partial(read_move_list, TicTacToeRules(), SETUP),
    file_mark=mark_of("[a-c][1-3](?![0-9])"),
    duel=DUEL,
)
