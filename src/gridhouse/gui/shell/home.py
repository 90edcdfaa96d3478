"""The home page: a card for each game, and the games that are under way."""

from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QDateTime, QLocale, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from gridhouse import catalog
from gridhouse.core.request import Request
from gridhouse.core.rules import Game
from gridhouse.gui.common.drawing import Meter, Picture
from gridhouse.gui.common.host import ui_of
from gridhouse.gui.common.icons import logo
from gridhouse.gui.common.theme import GAP, MARGIN
from gridhouse.gui.common.widgets import STRETCH, Button, card, column, framed, label, row, rule
from gridhouse.gui.shell.sheet import Sheet
from gridhouse.play.session import Session
from gridhouse.storage.saves import Unfinished
from gridhouse.text.games import describe_game, level_name
from gridhouse.text.language import clock_text, current_language, say, tr

if TYPE_CHECKING:
    from gridhouse.gui.shell.window import Window

RECENT = 5


def home_page(window: "Window", most: int = RECENT) -> QWidget:
    games = [catalog.game(game_id) for game_id in catalog.GAME_IDS]
    heading = row(
        Picture(paint_logo, 46),
        label("Gridhouse", "headline"),
        STRETCH,
        Button(tr("Statistics"), window.show_statistics, "quiet", "chart"),
        Button(tr("Settings"), window.show_settings, "quiet", "sliders"),
        gap=GAP - 4,
    )
    unfinished = [
        (game, kept)
        for game in games
        for kept in islice(window.store.saves(game).unfinished(), most + 1)
    ]
    latest = {game.id: kept.session for game, kept in reversed(unfinished)}
    cards = [_GameCard(window, game, window.unsaved(game) or latest.get(game.id)) for game in games]
    unfinished.sort(key=lambda pair: -pair[1].modified)
    recent = [_recent_card(window, unfinished, most)] if unfinished else []
    page = Sheet(heading, *(one.frame for one in cards), *recent)
    last_played = unfinished[0][0].id if unfinished else window.game_id
    page.setFocusProxy(cards[catalog.GAME_IDS.index(last_played)].main_button)
    return page


def paint_logo(painter: QPainter, area: QRectF) -> None:
    pixels = round(area.width() * painter.device().devicePixelRatioF())
    painter.drawPixmap(area.toRect(), logo(pixels))


class _GameCard:
    def __init__(self, window: "Window", game: Game[Any], session: Session[Any] | None) -> None:
        ui = ui_of(game.id)
        level = level_name(game, window.store.settings.last_options(game).level)
        start = partial(window.start, Request(game.id, new=True))
        words = column(
            label(say(game.title), "title"), label(say(game.tagline), "muted", wrap=True)
        )
        words.addStretch(1)
        if session:
            words.addWidget(label(_progress_text(game, session), "small"))
            words.addWidget(Meter(game.rules.progress(session.state)))
            resume = partial(window.start, Request(game.id))
            self.main_button = Button(tr("Continue"), resume, "primary", "play")
            buttons = row(self.main_button, Button(tr("New game"), start, icon="plus", tip=level))
        else:
            self.main_button = Button(tr("Play {level}", level=level), start, "primary", "play")
            buttons = row(self.main_button)
        buttons.addWidget(
            Button(tr("Options"), partial(window.show_options, game.id), icon="sliders")
        )
        buttons.addStretch(1)
        daily = partial(window.start, Request(game.id, new=True, daily=True))
        links = row(Button(tr("Daily puzzle"), daily, "quiet", "calendar"), gap=2)
        if ui.own_page:
            own = partial(window.show_own, game.id, None)
            links.addWidget(Button(tr("Own puzzle"), own, "quiet", "pencil"))
        links.addWidget(Button(tr("Rules"), partial(window.show_rules, game.id), "quiet", "book"))
        links.addStretch(1)
        words.addSpacing(4)
        words.addLayout(buttons)
        words.addLayout(links)
        picture = Picture(partial(ui.paint_preview, session.state if session else None), 208)
        self.frame = framed(row(picture, words, gap=MARGIN + 8), "card", MARGIN + 2)


def _progress_text(game: Game[Any], session: Session[Any]) -> str:
    percent = tr("{percent}% done", percent=int(100 * game.rules.progress(session.state)))
    return " · ".join(
        (describe_game(game, session.facts), percent, clock_text(session.clock.elapsed))
    )


def _recent_card(
    window: "Window", unfinished: list[tuple[Game[Any], Unfinished]], most: int
) -> QWidget:
    rows: list[QWidget] = [label(tr("Unfinished games"), "large")]
    for game, kept in unfinished[:most]:
        rows += [rule(), _recent_row(window, game, kept)]
    if len(unfinished) > most:
        rows.append(Button(tr("Show more"), partial(window.go_home, most * 4), "quiet"))
    return card(*rows, gap=GAP - 6)


def _recent_row(window: "Window", game: Game[Any], kept: Unfinished) -> QWidget:
    moment = QDateTime.fromSecsSinceEpoch(int(kept.modified))
    when = QLocale(current_language()).toString(moment, tr("MMM d, HH:mm"))
    words = column(
        label(say(game.title), "strong"), label(_progress_text(game, kept.session), "small"), gap=1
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
    confirm.hide()
    return line
