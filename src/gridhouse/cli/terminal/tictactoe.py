"""Tic-tac-toe in the terminal."""

from gridhouse.cli.terminal.contract import Terminal
from gridhouse.cli.terminal.match import MatchTerminal
from gridhouse.core.message import Message
from gridhouse.games.tictactoe.rules import Position


class TicTacToeTerminal(MatchTerminal[Position]):
    def draw(self) -> str:
        board = self.match.state.board
        rows = [f"{3 - row} {' '.join(board[3 * row : 3 * row + 3])}" for row in range(3)]
        return "\n".join([*rows, "  a b c"])

    def how_to_move(self) -> Message:
        return Message(
            "A move is a column and a row, such as {move}; a1 is bottom left.", move="b2"
        )


TERMINAL: type[Terminal] = TicTacToeTerminal
