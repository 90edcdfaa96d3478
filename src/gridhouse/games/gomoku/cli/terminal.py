"""Gomoku in the terminal."""

from gridhouse.cli.terminal.match import MatchTerminal
from gridhouse.core.message import Message
from gridhouse.games.gomoku.rules.board import point_name
from gridhouse.games.gomoku.rules.position import Position


class GomokuTerminal(MatchTerminal[Position]):
    how_to_move = Message(
        "A move is a column and a row, such as h8; a1 is bottom left.\n"
        "X is Black, O is White, and ! is a point that is forbidden to Black.\n"
        "Under an opening rule, + is where the next stone may go, and ? is an offered stone."
    )

    def draw(self) -> str:
        position = self.session.state
        signs = dict.fromkeys(position.forbidden, " ! ")
        if position.opening.reach is not None:
            signs |= dict.fromkeys(position.opening.points(position.stones, position.size), " + ")
        signs |= dict.fromkeys(position.opening.offers, " ? ")
        signs |= {point: f" {'XO'[colour]} " for point, colour in position.stones.items()}
        for point in position.winning_row or filter(None, [position.last]):
            signs[point] = f"({signs[point].strip()})"
        points = range(position.size)
        rows = [f"{y + 1:2} " + "".join(signs.get((x, y), " . ") for x in points) for y in points]
        letters = "   " + "".join(f" {point_name((x, 0))[0]} " for x in points)
        return "\n".join(line.rstrip() for line in (*reversed(rows), letters))
