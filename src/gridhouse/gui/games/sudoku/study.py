"""What the pages that study a Sudoku share: a board, and the step on show."""

from collections.abc import Callable

from gridhouse.games.sudoku.rules import Position
from gridhouse.gui.common.aside import Aside
from gridhouse.gui.common.host import Host
from gridhouse.gui.games.sudoku.board import BoardView
from gridhouse.gui.games.sudoku.explanation import Explanation, add_link_keys
from gridhouse.gui.games.sudoku.scene import Scene


class StudyPage(Aside):
    def __init__(self, host: Host, position: Position, back: Callable[[], object]) -> None:
        super().__init__(host, back)
        self.position = position
        self.explanation: Explanation | None = None
        self.board = BoardView(Scene(position))
        add_link_keys(self, lambda: self.explanation)

    def redraw(self) -> None:
        marks = self.explanation.marks if self.explanation else None
        self.board.show_scene(Scene(self.position, marks=marks, coordinates=True))
