"""The list on Home of the games that are under way."""

from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QDateTime, QLocale
from PySide6.QtWidgets import QWidget

from gridhouse.core.rules import Game
from gridhouse.gui.common.buttons import Button
from gridhouse.gui.common.layouts import STRETCH, card, column, framed, row
from gridhouse.gui.common.theme import GAP
from gridhouse.gui.common.widgets import label, rule
from gridhouse.storage.saves import Unfinished
from gridhouse.text.games import describe_progress
from gridhouse.text.language import current_language, say, tr

if TYPE_CHECKING:
    from gridhouse.gui.shell.window import Window


def unfinished_card(
    window: "Window", unfinished: list[tuple[Game[Any], Unfinished]], most: int
) -> QWidget:
    rows: list[QWidget] = [label(tr("Unfinished games"), "large")]
    for game, kept in unfinished[:most]:
        rows += [rule(), _row(window, game, kept)]
    if len(unfinished) > most:
        rows.append(Button(tr("Show more"), partial(window.go_home, most * 4), "quiet"))
    return card(*rows, gap=GAP - 6)


def _row(window: "Window", game: Game[Any], kept: Unfinished) -> QWidget:
    moment = QDateTime.fromSecsSinceEpoch(int(kept.modified))
    when = QLocale(current_language()).toString(moment, tr("MMM d, HH:mm"))
    words = column(
        label(say(game.title), "strong"),
        label(describe_progress(game, kept.session), "small"),
        gap=1,
    )
    resume = Button(tr("Continue"), partial(window.resume, game, kept))
    confirm = Button(tr("Delete for good"), partial(window.abandon, game, kept))

    def ask() -> None:
        asking = confirm.isHidden()
        confirm.setVisible(asking)
        resume.setVisible(not asking)
        delete.set_glyph(*(("close", tr("Keep")) if asking else ("trash", tr("Delete"))))

    delete = Button("", ask, "quiet", "trash", tr("Delete"))
    line = framed(row(words, STRETCH, label(when, "small"), resume, confirm, delete, gap=GAP - 4))
    line.setAccessibleName(f"{say(game.title)} · {when}")
    confirm.hide()
    return line
