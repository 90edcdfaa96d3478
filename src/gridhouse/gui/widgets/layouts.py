"""Small builders for rows, columns and frames, so that pages read as their structure."""

from functools import partial
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from gridhouse.gui.theme import GAP, MARGIN, SMALL_GAP
from gridhouse.gui.theme.drawing import PaintFunction, Picture
from gridhouse.gui.theme.icons import paint_profile_picture
from gridhouse.gui.widgets.labels import ElidedLabel, label, with_role
from gridhouse.i18n.language import translate
from gridhouse.storage.profiles import Profile

STRETCH = None
Item = QWidget | QLayout | None
_Box = TypeVar("_Box", bound=QBoxLayout)


def row(*items: Item, gap: int = SMALL_GAP) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, gap)


def column(*items: Item, gap: int = SMALL_GAP) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, gap)


def _filled(box: _Box, items: tuple[Item, ...], gap: int) -> _Box:
    box.setSpacing(gap)
    box.setContentsMargins(0, 0, 0, 0)
    for item in items:
        if isinstance(item, QWidget):
            box.addWidget(item)
        elif item is STRETCH:
            box.addStretch(1)
        else:
            box.addLayout(item)
    return box


def scale_spacing(root: QWidget, scale: float) -> None:
    """Scale the gaps and margins of the layouts in a widget, which a style sheet cannot do."""
    # Not every QBoxLayout: PySide would keep a wrapper of each of Qt's own for ever.
    kinds = (QHBoxLayout, QVBoxLayout, QGridLayout)
    for layout in (one for kind in kinds for one in root.findChildren(kind)):
        if layout.property("unscaled") is None:
            edge = layout.contentsMargins()
            sizes = [layout.spacing(), edge.left(), edge.top(), edge.right(), edge.bottom()]
            layout.setProperty("unscaled", sizes)
        gap, *margins = (round(one * scale) for one in layout.property("unscaled"))
        layout.setContentsMargins(*margins)
        if gap >= 0:  # a grid whose two gaps differ reports -1
            layout.setSpacing(gap)


def framed(layout: QLayout, role: str = "clear", margin: int = 0) -> QFrame:
    frame = with_role(QFrame(), role)
    layout.setContentsMargins(margin, margin, margin, margin)
    frame.setLayout(layout)
    return frame


def card(*items: Item, gap: int = GAP) -> QFrame:
    return framed(column(*items, gap=gap), "card", MARGIN + 2)


def scroll_area(name: str, layout: QLayout) -> QScrollArea:
    """A scroll area that takes the remaining height."""
    area = QScrollArea(widgetResizable=True)
    make_transparent(area)
    area.setAccessibleName(name)
    area.setWidget(framed(layout))
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    return area


def profile_badge(profile: Profile, side: int, role: str = "") -> QWidget:
    """A profile's picture and name. A long name is shortened to fit."""
    name = ElidedLabel(role)
    name.set_full_text(translate(profile.title))
    line = row(Picture(partial(paint_profile_picture, profile.picture), side), name, gap=side // 4)
    line.setStretch(1, 1)
    return framed(line)


def home_card(
    painting: PaintFunction,
    title: str,
    tagline: str,
    *items: Item,
    footer: QLayout | None = None,
) -> QWidget:
    """A picture beside a title. Its name tells a screen reader whose buttons these are."""
    words = column(
        label(title, "title"), label(tagline, "muted", wrap=True), STRETCH, *items, gap=4
    )
    body = row(Picture(painting, 108), words, gap=GAP - 2)
    body.setStretch(1, 1)
    card = framed(column(body, footer, gap=4) if footer else body, "card", GAP - 3)
    card.setAccessibleName(title)
    return card


def make_transparent(area: QScrollArea) -> None:
    """Let the page show through a scroll area. Call it before `setWidget`.

    The viewport is replaced, since asking for Qt's own has PySide6 set up every widget class.
    """
    viewport = QWidget()
    area.setViewport(viewport)
    viewport.setAutoFillBackground(False)
