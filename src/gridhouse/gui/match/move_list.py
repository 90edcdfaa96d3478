"""The list of moves, two to a line. Choosing one shows the position after it."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QListWidget, QSizePolicy

from gridhouse.gui.common.theme import theme
from gridhouse.text.language import tr


class MoveList(QListWidget):
    picked = Signal(int)
    """How many moves lead to the position."""

    def __init__(self) -> None:
        super().__init__()
        self._texts: list[str] = []
        self.setAccessibleName(tr("Moves"))
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.currentRowChanged.connect(lambda row: self.picked.emit(row + 1))

    def show_moves(self, moves: Sequence[str], shown: int, faulted: Collection[int]) -> None:
        """`faulted` holds the indexes of the moves that get a question mark."""
        texts = [f"{at + 1}.  {move}{' ?' * (at in faulted)}" for at, move in enumerate(moves)]
        self.blockSignals(True)
        if texts != self._texts:
            kept = len(self._texts) if texts[: len(self._texts)] == self._texts else 0
            if not kept:
                self.clear()
            self.addItems(texts[kept:])
            self._texts = texts
            self._size_items(kept)
        self.setCurrentRow(shown - 1)
        self.blockSignals(False)
        self._reveal()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._size_items(0)
        self._reveal()

    def _size_items(self, first: int) -> None:
        room = self.contentsRect().width() - theme().px(20)  # a scroll bar may come
        for index in range(first, self.count()):
            self.item(index).setSizeHint(QSize(room // 2, theme().px(25)))

    def _reveal(self) -> None:
        if self.count():
            self.scrollToItem(self.item(max(0, self.currentRow())))
