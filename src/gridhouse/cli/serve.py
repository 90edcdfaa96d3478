import asyncio
import os
import signal
import socket
import ssl
import threading
from contextlib import suppress
from pathlib import Path

import click

from gridhouse.cli.options import existing_file
from gridhouse.cli.output import tell
from gridhouse.core.errors import GridhouseError
from gridhouse.core.message import Message
from gridhouse.net.messages import USUAL_PORT
from gridhouse.net.server.limits import Limits
from gridhouse.net.server.listening import allow_connections, listen, place_of, tls_context
from gridhouse.net.server.lobby import Lobby
from gridhouse.net.server.origin import origin_of
from gridhouse.net.server.service import serving
from gridhouse.storage.store import home_folder
from gridhouse.workers.parent import take_input

_ANNOUNCE_SECONDS = 0.25


@click.command("serve")
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    help="The address to listen on, or 'all' for every one.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=USUAL_PORT,
    show_default=True,
    help="0 picks a free one.",
)
@click.option("--announce", is_flag=True, help="Let players on the local network find it.")
@click.option("--name", help="What to announce it as. The machine's name unless told.")
@click.option(
    "--certificate", type=existing_file, help="Speak TLS, with this PEM certificate chain."
)
@click.option(
    "--key", type=existing_file, help="The certificate's key, if it is in a file of its own."
)
@click.option("--attached", is_flag=True, help="Stop when standard input closes.")
def command(
    host: str,
    port: int,
    announce: bool,
    name: str | None,
    certificate: Path | None,
    key: Path | None,
    attached: bool,
) -> None:
    """Run the room server for network play."""
    if key and not certificate:
        raise click.UsageError("--key needs --certificate")
    tls = tls_context(certificate, key) if certificate else None
    announced = (name or socket.gethostname()) if announce else None
    asyncio.run(_serve(listen(host, port), tls, announced, attached=attached, inherit=port == 0))


async def _serve(
    sockets: list[socket.socket],
    tls: ssl.SSLContext | None,
    announced: str | None,
    *,
    attached: bool,
    inherit: bool,
) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    with suppress(NotImplementedError):  # Windows
        loop.add_signal_handler(signal.SIGTERM, stop.set)
    if attached:
        arguments = (take_input(), loop, stop)
        threading.Thread(target=_await_end_of_input, args=arguments, daemon=True).start()
    limits = Limits(connections=allow_connections(Limits().connections))
    async with serving(sockets, home_folder(), tell, limits, tls=tls, inherit=inherit) as lobby:
        host, port = sockets[0].getsockname()[:2]
        click.echo(f"listening on {place_of(host, port)}")
        if announced is not None:
            if origin_of(host).is_local and not os.environ.get("GRIDHOUSE_INTERFACE"):
                tell(Message("Only this machine can reach the server. Add --host all for others."))
            await _announce(lobby, announced, port, tls is not None, stop)
        await stop.wait()


def _await_end_of_input(pipe: int, loop: asyncio.AbstractEventLoop, stop: asyncio.Event) -> None:
    with suppress(OSError):
        while os.read(pipe, 4096):
            pass
    with suppress(RuntimeError):  # the loop has closed already
        loop.call_soon_threadsafe(stop.set)


async def _announce(lobby: Lobby, name: str, port: int, tls: bool, stop: asyncio.Event) -> None:
    """If that fails the server goes on, since an invitation still reaches it."""
    from gridhouse.net.discovery import Announcer

    try:
        announcer = await Announcer.start(name, port, tls)
        try:
            while not stop.is_set():
                await announcer.update(lobby.open_rooms)
                await asyncio.sleep(_ANNOUNCE_SECONDS)
        finally:
            await announcer.close()
    except GridhouseError as error:
        tell(error.message)
