"""A room's own page: the invitation, the people and their score, and a race's start and podium."""

import math
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLineEdit

from gridhouse import catalog
from gridhouse.gui.network.guests import GuestLink, guests_row
from gridhouse.gui.network.people import People
from gridhouse.gui.network.racers import Podium, Racers
from gridhouse.gui.network.room_session import RoomSession
from gridhouse.gui.pages.form_page import FormPage
from gridhouse.gui.theme import GAP
from gridhouse.gui.widgets.buttons import Button
from gridhouse.gui.widgets.controls import Switch
from gridhouse.gui.widgets.labels import label
from gridhouse.gui.widgets.layouts import STRETCH, card, column, framed, row
from gridhouse.gui.widgets.notice import Notice, NoticeAction
from gridhouse.i18n.language import sentence, tr, translate
from gridhouse.net.client import wording
from gridhouse.net.client.replica import own_member
from gridhouse.net.client.room_client import Client
from gridhouse.net.interfaces import is_loopback
from gridhouse.net.protocol.room_state import RoomState


class LobbyActions(NamedTuple):
    leave: Callable[[], object]
    watch: Callable[[], object]
    accept_certificate: Callable[[], object]
    allow_guests: Callable[[bool], object]


class Lobby(FormPage):
    """It stands alone while there is no board to show, and otherwise lies over the game.

    It also says why a room could not be entered.
    """

    def __init__(
        self, session: RoomSession, actions: LobbyActions, back: Callable[[], object] | None = None
    ) -> None:
        title, terms = label(role="title"), label(role="muted")
        status, detail = label(role="title", wrap=True), label(role="muted", wrap=True)
        for centred in (status, detail):
            centred.setAlignment(Qt.AlignmentFlag.AlignCenter)
        notice, people, podium, racers = Notice(), People(session), Podium(), Racers(64)
        ready = Button(tr("I'm ready"), lambda: self._toggle_ready(), "primary")
        start = Button(tr("Start now"), partial(session.act, Client.start), icon="play")
        playing = column(
            *(status, detail, notice, row(STRETCH, podium, STRETCH), racers, people),
            row(STRETCH, start, ready),
            STRETCH,
            gap=8,
        )
        invitation = QLineEdit(readOnly=True)
        invitation.setAccessibleName(tr("Invitation"))
        copy = Button(tr("Copy"), lambda: self._copy(), icon="paste")
        code, advice, link = label(role="large"), label(role="small", wrap=True), GuestLink()
        switch = (
            [guests_row(Switch(session.has_guests, actions.allow_guests))]
            if session.is_host
            else []
        )
        inviting = card(*switch, framed(column(code, row(invitation, copy), advice)))
        heading = row(title, STRETCH, terms)
        if back:
            heading.insertWidget(0, Button("", back, "quiet", "back", tr("Back")))
        super().__init__(heading, card(row(link, playing, gap=GAP + 4)), inviting, back=back)
        self.setAccessibleName(tr("Play a friend"))
        self._session, self._actions = session, actions
        self._title, self._terms, self._status, self._detail = title, terms, status, detail
        self._people, self._podium, self._racers = people, podium, racers
        self._code, self._notice, self._invitation, self._link = code, notice, invitation, link
        self._inviting, self._ready, self._start, self._advice = inviting, ready, start, advice
        self._counting = QTimer(self, interval=100)
        self._counting.timeout.connect(self._show)
        session.changed.connect(self._show)
        self._copy_button = copy
        self._show()
        if session.snapshot.room and not back:
            self.set_initial_focus(copy if ready.isHidden() else ready)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self._session.invitation)
        self._notice.show_text(tr("The invitation is on the clipboard."), "good")

    def _toggle_ready(self) -> None:
        room = self._session.snapshot.room
        if own := room and own_member(room):
            self._session.act(lambda client: client.set_ready(not own.ready))

    def _show(self) -> None:
        snapshot = self._session.snapshot
        room = None if snapshot.failure else snapshot.room
        race = room.phase if room and room.terms.is_race else ""
        may_start = race == "waiting" and room and room.you is not None and len(room.people) > 1
        could_start = not self._ready.isHidden()
        shows_link = self._session.has_guests or not self._session.is_host
        for widget, is_shown in (
            (self._status, not snapshot.failure),
            (self._detail, race == "over"),
            (self._podium, race == "over"),
            (self._racers, race == "playing"),
            (self._people, room),
            (self._link, room and room.link and shows_link),
            # A server that gives its members no ids knows nothing of being ready either.
            (self._ready, may_start and room and room.me),
            (self._start, may_start and room and (room.is_host or room.you == 0)),
            (self._inviting, room and race != "countdown"),
        ):
            widget.setVisible(bool(is_shown))
        self._counting.stop()
        if room:
            self._show_room(room)
            self._show_invitation(room)
            is_next = self._copy_button.hasFocus() and may_start and not could_start
            if room.phase == "waiting" and (self.hasFocus() or is_next):
                (self._ready if may_start else self._copy_button).setFocus()
            return
        self._title.setText(tr("Play a friend"))
        self._status.setText(tr("Connecting…"))
        if snapshot.failure:
            client = self._session.client
            actions: list[NoticeAction] = [(tr("Back"), self._actions.leave)]
            if client and client.room_was_full:
                actions.append((tr("Watch"), self._actions.watch))
            if snapshot.new_fingerprint:
                actions.append((tr("Accept the new certificate"), self._actions.accept_certificate))
            self._notice.show_text(sentence(snapshot.failure), "error", actions=actions)
            self._notice.focus_action()

    def _show_room(self, room: RoomState) -> None:
        own, status, detail = own_member(room), tr("Score"), ""
        if room.phase == "waiting":
            status = wording.describe_wait(room)
        elif room.phase == "countdown":
            self._counting.start()
            left = self._session.snapshot.received - room.elapsed - time.monotonic()
            status = tr("The race starts in {seconds} s.", seconds=max(1, math.ceil(left)))
        elif room.terms.is_race and room.phase == "playing":
            status = tr("The race is on")
        elif room.terms.is_race:
            verdict = wording.race_verdict(room), ""
            status, detail = wording.describe_finish(room, own.seconds) if own else verdict
        self._title.setText(translate(catalog.game(room.terms.game).title))
        self._terms.setText(wording.describe_terms(room.terms))
        self._status.setText(status)
        self._detail.setText(detail)
        self._ready.setText(tr("Not ready") if own and own.ready else tr("I'm ready"))
        self._ready.setAccessibleName(self._ready.text())
        for part in (self._people, self._podium, self._racers):
            part.show_room(room)

    def _show_invitation(self, room: RoomState) -> None:
        session = self._session
        self._link.show_link(room.link)
        self._code.setText(tr("Room {code}", code=room.code))
        if self._invitation.text() != session.invitation:
            self._invitation.setText(session.invitation)
            self._invitation.setCursorPosition(0)
        if session.address and is_loopback(session.address.host):
            advice = tr("This invitation works on this computer only.")
        elif session.is_host:
            advice = tr("A friend with Gridhouse types the code under Join, or pastes this there.")
        else:
            advice = tr("Send this invitation to a friend, who pastes it under Join.")
        self._advice.setText(advice)
