"""Gomoku in the terminal: X is black, O is white, and ! is forbidden."""

from gridhouse.cli.terminal.contract import Terminal
from gridhouse.cli.terminal.match import MatchTerminal
from gridhouse.core.message import Message
from gridhouse.games.gomoku.board import point_name
from gridhouse.games.gomoku.rules import Position


class GomokuTerminal(MatchTerminal[Position]):
    def draw(self) -> str:
        position = self.match.state
        signs = dict.fromkeys(position.forbidden, " ! ")
        signs |= {point: f" {'XO'[colour]} " for point, colour in position.stones.items()}
        for point in position.winning_row or filter(None, [position.last]):
            signs[point] = f"({signs[point].strip()})"
        points = range(position.size)
        rows = [f"{y + 1:2} " + "".join(signs.get((x, y), " . ") for x in points) for y in points]
        letters = "   " + "".join(f" {point_name((x, 0))[0]} " for x in points)
        return "\n".join(line.rstrip() for line in (*reversed(rows), letters))

    def how_to_move(self) -> Message:
        return Message(
            "A move is a column and a row, such as {move}; a1 is bottom left.", move="h8"
        )


TERMINAL: type[Terminal] = GomokuTerminal
