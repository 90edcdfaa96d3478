"""Tic-tac-toe's entry in the catalog."""

from collections.abc import Iterable

from gridhouse.core.decoding import read_text
from gridhouse.core.duel import Duel
from gridhouse.core.errors import UnreadableError
from gridhouse.core.match import clock_choice
from gridhouse.core.message import Message
from gridhouse.core.move_list import check_moves, mark_of, words_of
from gridhouse.core.rules import Choice, Deal, Game, Order
from gridhouse.games.tictactoe.player import assess, choose
from gridhouse.games.tictactoe.rules import SETUP, TicTacToeRules, to_move


def deal(_: Order, __: int) -> Deal:
    return Deal(SETUP)


def read(chunks: Iterable[bytes]) -> Deal:
    moves, outcome = words_of(read_text(chunks))
    if not moves:
        raise UnreadableError(Message("it holds no moves"))
    check_moves(GAME.rules, SETUP, moves)
    return Deal(SETUP, moves=tuple(moves), outcome=outcome)


def move_list(game: Deal) -> str:
    return " ".join(game.moves)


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
    read=read,
    file_mark=mark_of("[a-c][1-3](?![0-9])"),
    duel=Duel(
        sides=(Message("Crosses"), Message("Noughts")),
        to_move=to_move,
        choose=choose,
        assess=assess,
        move_list=move_list,
    ),
)
