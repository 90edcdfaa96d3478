"""The frame of the pages that study a board and play no game."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeyEvent
from PySide6.QtWidgets import QWidget

from gridhouse.core.message import Message
from gridhouse.games.sudoku.rules import Position
from gridhouse.gui.common.host import Host
from gridhouse.gui.common.jobs import Worker
from gridhouse.gui.common.notice import Notice
from gridhouse.gui.common.stage import Stage
from gridhouse.gui.common.theme import GAP
from gridhouse.gui.common.widgets import Button, Item, column, label, row
from gridhouse.gui.games.sudoku.board import Board
from gridhouse.gui.games.sudoku.explanation import Explanation, add_link_keys
from gridhouse.gui.games.sudoku.scene import Scene
from gridhouse.text.language import sentence, tr


class StudyPage(Stage):
    def __init__(self, host: Host, position: Position, back: Callable[[], object]) -> None:
        super().__init__()
        self.host = host
        self.position = position
        self.explanation: Explanation | None = None
        self.board = Board(Scene(position))
        self.notice = Notice()
        self.worker = Worker(self, linger=20_000)
        self._back = back
        add_link_keys(self, lambda: self.explanation)

    def furnish(self, title: str, *items: Item, filler: QWidget) -> None:
        heading = row(Button("", self._back, "quiet", "back", tr("Back")), gap=2)
        heading.addWidget(label(title, "large", wrap=True), 1)
        panel = column(heading, *items, gap=GAP - 6)
        panel.setStretchFactor(filler, 1)
        self.arrange(self.board, panel)

    def redraw(self) -> None:
        marks = self.explanation.marks if self.explanation else None
        self.board.show_scene(Scene(self.position, marks=marks, coordinates=True))

    def complain(self, reason: Message) -> None:
        self.notice.say(sentence(reason), "error")

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.worker.close()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._back()
        else:
            event.ignore()
