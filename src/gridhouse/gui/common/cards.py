"""The shape of a card on Home."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from gridhouse.gui.common.drawing import Painting, Picture
from gridhouse.gui.common.layouts import STRETCH, Item, column, framed, row
from gridhouse.gui.common.theme import GAP
from gridhouse.gui.common.widgets import label


def home_card(
    painting: Painting, title: str, tagline: str, *items: Item, corner: Sequence[QWidget] = ()
) -> QWidget:
    """A picture beside a title. Its name tells a screen reader whose buttons these are."""
    heading = row(label(title, "title"), STRETCH, *corner, gap=0)
    words = column(heading, label(tagline, "muted", wrap=True), STRETCH, *items, gap=4)
    words.insertSpacing(2, 2)
    body = row(Picture(painting, 134), words, gap=GAP - 2)
    body.setStretch(1, 1)
    card = framed(body, "card", GAP - 3)
    card.setAccessibleName(title)
    return card
