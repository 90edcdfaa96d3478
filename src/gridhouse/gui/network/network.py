"""The window's part in network play: at most one room, and perhaps the server that holds it."""

import os
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from gridhouse import catalog
from gridhouse.gui.common.game_page import GamePage
from gridhouse.gui.common.widgets import discard
from gridhouse.gui.network.hosting import HostedServer
from gridhouse.gui.network.lobby import Lobby
from gridhouse.gui.network.preferences import NetworkPreferences, own_name
from gridhouse.gui.network.room_bar import RoomBar
from gridhouse.gui.network.visit import Visit
from gridhouse.net.discovery import own_address
from gridhouse.net.invitation import Address
from gridhouse.net.messages import USUAL_PORT
from gridhouse.net.room_state import Terms
from gridhouse.net.tickets import Ticket

if TYPE_CHECKING:
    from gridhouse.gui.shell.window import Window

_FAREWELL_MILLISECONDS = 2000  # the server outlasts its host, to tell the others


class Network(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self.visit: Visit | None = None
        self._window = window
        self._bar: RoomBar | None = None
        self._server = HostedServer(self, window.store.folder)
        self._closing_down = QTimer(self, singleShot=True, interval=_FAREWELL_MILLISECONDS)
        self._closing_down.timeout.connect(self._server.stop)
        window.pages.turned.connect(self._page_turned)

    def host(self, wish: Terms | str, port: int | None = None) -> None:
        """On that very port, or else on the usual one if it is free."""
        visit, store = self._begin_visit(), self._window.store
        name = own_name(store.settings)

        def ready(bound: int) -> None:
            if visit is self.visit:
                here = Address(os.environ.get("GRIDHOUSE_INTERFACE") or "127.0.0.1", bound)
                visit.open(store.folder, here, wish, name, hosted_as=Address(own_address(), bound))

        self._closing_down.stop()
        self._server.start(name, [port] if port else [USUAL_PORT, 0], ready, visit.fail)

    def enter(
        self,
        address: Address,
        wish: Terms | str,
        name: str = "",
        *,
        watch: bool = False,
        trust: Path | None = None,
    ) -> None:
        store = self._window.store
        name = name or own_name(store.settings)
        self._begin_visit().open(store.folder, address, wish, name, watch=watch, trust=trust)

    def come_back(self, ticket: Ticket) -> None:
        visit = self.visit
        room = visit.snapshot.room if visit and not visit.snapshot.failure else None
        if room and room.code == ticket.code:
            self._show_room()
        elif ticket.hosted:
            self.host(ticket.code, ticket.address.port)
        else:
            self.enter(ticket.address, ticket.code)

    def reword(self) -> None:
        if self.visit and self._bar:
            discard(self._bar)
            self._add_bar(self.visit)

    def close(self) -> None:
        """The seat is kept, and so are the rooms of the server."""
        client = self.visit.client if self.visit else None
        self._end_visit(for_good=False)
        if client:
            client.wait_closed()
        self._server.stop()

    def _begin_visit(self) -> Visit:
        self._end_visit(for_good=False)
        visit = self.visit = Visit(self)
        visit.changed.connect(self._note_room)
        visit.seated.connect(self._seated)
        self._add_bar(visit)
        self._show_room()
        return visit

    def _add_bar(self, visit: Visit) -> None:
        self._bar = RoomBar(visit, self._window.sounds)
        self._bar.returning.connect(self._show_room)
        self._bar.leaving.connect(self._leave)
        self._window.add_bar(self._bar)

    def _end_visit(self, *, for_good: bool) -> None:
        visit, bar, self.visit, self._bar = self.visit, self._bar, None, None
        if visit and bar:
            visit.close(for_good=for_good)
            visit.deleteLater()
            discard(bar)
            self._note_room()

    def _note_room(self) -> None:
        """A code that is still noted at the next start shows that the window was killed."""
        settings, snapshot = (
            self._window.store.settings,
            self.visit.snapshot if self.visit else None,
        )
        code = snapshot.room.code if snapshot and snapshot.room and not snapshot.failure else ""
        if code != settings.section("network", NetworkPreferences).visiting:
            settings.change("network", visiting=code)

    def _leave(self) -> None:
        """A race that others are still running keeps its server."""
        room = self.visit.snapshot.room if self.visit else None
        racing = room and room.phase == "playing" and not catalog.game(room.terms.game).duel
        was_on_show = self._is_base()
        unreached = self.visit is not None and self.visit.snapshot.failure is not None
        self._end_visit(for_good=not unreached)  # a host that is away may yet return
        if not racing:
            self._closing_down.start()
        if was_on_show or not isinstance(self._window.pages.base, GamePage):
            self._window.go_home()

    def _watch_instead(self) -> None:
        if self.visit and self.visit.address:
            self.enter(self.visit.address, self.visit.wish, watch=True)

    def _is_base(self) -> bool:
        base = self._window.pages.base
        return isinstance(base, Lobby) or (isinstance(base, GamePage) and base.session.remote)

    def _seated(self) -> None:
        self._window.sounds.play("hint")
        self._lay_out()

    def _show_room(self) -> None:
        base, visit = self._window.pages.base, self.visit
        if visit and isinstance(base, GamePage) and base.table is visit.table:
            self._window.pages.go_back()
        else:
            self._lay_out()

    def _lay_out(self) -> None:
        if self.visit and self.visit.table:
            self._window.show_table(self.visit.table)
        elif self.visit:
            self._window.pages.set_base(
                partial(Lobby, self.visit, self._leave, self._watch_instead)
            )

    def _page_turned(self) -> None:
        if self._bar:
            pages = self._window.pages
            self._bar.set_away(not self._is_base() or pages.current is not pages.base)
