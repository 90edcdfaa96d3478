"""A running server: its sockets, its journal, its lobby and the sweep of what has gone idle."""

import asyncio
import socket
import ssl
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import ExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any

from gridhouse.core.errors import report
from gridhouse.net.server.connection import Connection, Crowd
from gridhouse.net.server.journal import Journal, claim_folder
from gridhouse.net.server.limits import Limits
from gridhouse.net.server.lobby import Lobby
from gridhouse.storage.files import Notify

_HANDSHAKE_SECONDS = 10.0


@asynccontextmanager
async def serving(
    sockets: Sequence[socket.socket],
    home: Path,
    notify: Notify,
    limits: Limits,
    *,
    tls: ssl.SSLContext | None = None,
    inherit: bool = False,
) -> AsyncIterator[Lobby]:
    """`inherit` is for a port that the system picked: see `claim_folder`."""
    loop, crowd, port = asyncio.get_running_loop(), Crowd(), sockets[0].getsockname()[1]
    loop.set_exception_handler(_report)
    with ExitStack() as held:
        root, keep = home / "rooms", limits.idle_game
        folder = claim_folder(root, port, held, notify, inherit=inherit, keep=keep)
        lobby = Lobby(limits, Journal(folder, notify))
        held.callback(_send_home, lobby, crowd)
        for one in sockets:
            server = await loop.create_server(
                partial(Connection, lobby, crowd),
                sock=one,
                backlog=1024,
                ssl=tls,
                ssl_handshake_timeout=_HANDSHAKE_SECONDS if tls else None,
            )
            held.callback(server.close)
        held.callback(asyncio.create_task(_sweep(lobby, crowd)).cancel)
        yield lobby


def _report(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """A fault ends at most its own connection. Windows also tells here of links that were cut."""
    error = context.get("exception")
    if error is None or isinstance(error, OSError):
        if not isinstance(error, ConnectionError):
            loop.default_exception_handler(context)
    else:
        report(error)


async def _sweep(lobby: Lobby, crowd: Crowd) -> None:
    while True:
        await asyncio.sleep(min(1.0, lobby.limits.silence / 4))
        now = time.monotonic()
        for connection in list(crowd.connections):
            connection.check_silence(now)
        lobby.sweep()


def _send_home(lobby: Lobby, crowd: Crowd) -> None:
    """To clients it is a lost link, so they come back when the server does."""
    for room in lobby.rooms.values():
        room.guests.clear()
        room.stop()
    for connection in list(crowd.connections):
        connection.abort()
