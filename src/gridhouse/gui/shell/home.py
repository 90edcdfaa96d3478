"""The home page: a card for each game, and the games that are under way."""

from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QDateTime, QLocale, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGridLayout, QWidget

from gridhouse import catalog
from gridhouse.core.request import Request
from gridhouse.core.rules import Game
from gridhouse.gui.common.drawing import Meter, Picture
from gridhouse.gui.common.host import ui_of
from gridhouse.gui.common.icons import logo
from gridhouse.gui.common.sheet import Sheet
from gridhouse.gui.common.theme import GAP, SMALL_GAP
from gridhouse.gui.common.widgets import STRETCH, Button, card, column, framed, label, row, rule
from gridhouse.gui.network.home_card import network_card, waiting_rooms
from gridhouse.play.match import Match
from gridhouse.play.session import Session
from gridhouse.storage.lineup import next_level
from gridhouse.storage.saves import Unfinished
from gridhouse.text.games import describe_game, level_name
from gridhouse.text.language import clock_text, current_language, say, tr

if TYPE_CHECKING:
    from gridhouse.gui.shell.window import Window

RECENT = 5
_PER_ROW = 2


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
    shelf = QGridLayout()
    shelf.setSpacing(GAP)
    for index, frame in enumerate((*(one.frame for one in cards), network_card(window))):
        shelf.addWidget(frame, *divmod(index, _PER_ROW))
        shelf.setColumnStretch(index % _PER_ROW, 1)
    page = Sheet(heading, *waiting_rooms(window), shelf, *recent)
    last_played = unfinished[0][0].id if unfinished else window.game_id
    page.start_at(cards[catalog.GAME_IDS.index(last_played)].main_button, room=60)
    return page


def paint_logo(painter: QPainter, area: QRectF) -> None:
    pixels = round(area.width() * painter.device().devicePixelRatioF())
    painter.drawPixmap(area.toRect(), logo(pixels))


class _GameCard:
    def __init__(self, window: "Window", game: Game[Any], session: Session[Any] | None) -> None:
        ui = ui_of(game.id)
        start = partial(window.start, Request(game.id, new=True))
        words = column(label(say(game.tagline), "muted", wrap=True), STRETCH, gap=SMALL_GAP - 2)
        if session:
            words.addWidget(label(_progress_text(game, session), "small", wrap=True))
            if not game.duel:
                words.addWidget(Meter(game.rules.progress(session.state)))
            resume = partial(window.start, Request(game.id))
            self.main_button = Button(tr("Continue"), resume, "primary", "play")
            buttons = row(self.main_button, Button("", start, icon="plus", tip=tr("New game")))
        else:
            self.main_button = Button(_invitation(window, game), start, "primary", "play")
            buttons = row(self.main_button)
        buttons.setStretch(0, 1)
        words.addLayout(buttons)
        options = partial(window.show_options, game.id)
        words.addWidget(Button(tr("Options"), options, icon="sliders"))
        heading = row(label(say(game.title), "title"), STRETCH, gap=0)
        if not game.duel:
            daily = partial(window.start, Request(game.id, new=True, daily=True))
            heading.addWidget(Button("", daily, "quiet", "calendar", tr("Daily puzzle")))
        if ui.own_page:
            own = partial(window.show_own, game.id, None)
            look = ("folder", tr("Records")) if game.duel else ("pencil", tr("Own puzzle"))
            heading.addWidget(Button("", own, "quiet", *look))
        for title, icon, build in ui.side_pages:
            show = partial(window.lay_over, partial(build, window))
            heading.addWidget(Button("", show, "quiet", icon, say(title)))
        rules = partial(window.show_rules, game.id)
        heading.addWidget(Button("", rules, "quiet", "book", tr("Rules")))
        picture = Picture(partial(ui.paint_preview, session.state if session else None), 150)
        body = row(picture, words, gap=GAP)
        body.setStretch(1, 1)
        self.frame = framed(column(heading, body), "card", GAP)


def _invitation(window: "Window", game: Game[Any]) -> str:
    settings = window.store.settings
    level = next_level(settings, game) if game.duel else settings.last_options(game).level
    name = level_name(game, level)
    return tr("Play {level}", level=name) if level in game.levels else name


def _progress_text(game: Game[Any], session: Session[Any]) -> str:
    if isinstance(session, Match):
        progress = tr("move {number}", number=session.number_of(session.history.cursor))
    else:
        progress = tr("{percent}% done", percent=int(100 * game.rules.progress(session.state)))
    return " · ".join(
        (describe_game(game, session.facts), progress, clock_text(session.clock.elapsed))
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
