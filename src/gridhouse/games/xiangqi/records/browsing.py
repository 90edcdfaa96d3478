"""Walk about a record's tree, and add to it."""

from gridhouse.games.xiangqi.board import move_name, read_move
from gridhouse.games.xiangqi.fen import read_any_fen
from gridhouse.games.xiangqi.records.tree import GameRecord, Node
from gridhouse.games.xiangqi.rules import Position, XiangqiRules, played


class Browser:
    """`line` runs from the root to the end of the variation on show, and `at` is a place in it."""

    def __init__(self, record: GameRecord) -> None:
        self.record = record
        self.at = 0
        self.line = [record.root]
        self.positions = [Position(read_any_fen(record.fen))]
        self._follow(record.root.main_line())

    @property
    def node(self) -> Node:
        return self.line[self.at]

    @property
    def position(self) -> Position:
        return self.positions[self.at]

    @property
    def branch_point(self) -> int | None:
        """The latest place, before this one, at which the line left the main one."""
        left = (at for at in range(self.at) if self.line[at].children[0] is not self.line[at + 1])
        return max(left, default=None)

    def go_to(self, at: int) -> None:
        self.at = max(0, min(at, len(self.line) - 1))

    def play(self, move: str) -> bool:
        """Follow the move, as a new variation if need be. Returns whether it was new."""
        XiangqiRules().apply(self.position, move)
        move = move_name(read_move(move))
        known = next((one for one in self.node.children if one.move == move), None)
        child = known or Node(move)
        if known is None:
            self.node.children.append(child)
        self._follow([child, *child.main_line()])
        self.at += 1
        return known is None

    def delete(self) -> None:
        """The move that led here, with all that follows it."""
        if self.at:
            doomed, self.at = self.node, self.at - 1
            self.node.children[:] = [one for one in self.node.children if one is not doomed]
            self._follow(self.node.main_line())

    def promote(self) -> None:
        """Make this line the main one at its latest branch."""
        if (at := self.branch_point) is not None:
            self.line[at].children.sort(key=lambda child: child is not self.line[at + 1])

    def _follow(self, nodes: list[Node]) -> None:
        del self.line[self.at + 1 :], self.positions[self.at + 1 :]
        for node in nodes:
            self.line.append(node)
            self.positions.append(played(self.positions[-1], read_move(node.move)))
