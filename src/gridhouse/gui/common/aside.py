"""The frame of a page that has a board but no game in progress: a lesson, an editor, a record."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeyEvent
from PySide6.QtWidgets import QWidget

from gridhouse.core.message import Message
from gridhouse.gui.common.buttons import Button
from gridhouse.gui.common.host import Host
from gridhouse.gui.common.jobs import Worker
from gridhouse.gui.common.layouts import Item, column, row
from gridhouse.gui.common.notice import Notice
from gridhouse.gui.common.stage import Stage
from gridhouse.gui.common.theme import GAP
from gridhouse.gui.common.widgets import label
from gridhouse.text.language import sentence, tr


class Aside(Stage):
    def __init__(self, host: Host, back: Callable[[], object]) -> None:
        super().__init__()
        self.host = host
        self.notice = Notice()
        self.worker = Worker(self, linger=20_000)
        self._back = back

    def furnish(
        self, board: QWidget, title: str, *items: Item, fillers: Sequence[QWidget] = ()
    ) -> None:
        """Spare height goes to the `fillers` among the items."""
        heading = row(Button("", self._back, "quiet", "back", tr("Back")))
        self.setAccessibleName(title)
        heading.addWidget(label(title, "large", wrap=True), 1)
        panel = column(heading, *items, gap=GAP - 6)
        for filler in fillers:
            panel.setStretchFactor(filler, 100)
        self.arrange(board, panel)

    def complain(self, reason: Message, title: str = "") -> None:
        self.notice.say(sentence(reason), "error", title)

    def refuse(self, reason: Message) -> None:
        self.complain(reason)
        self.host.sounds.play("refuse")

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.worker.close()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._back()
        else:
            event.ignore()
