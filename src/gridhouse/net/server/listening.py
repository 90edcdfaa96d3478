"""Opens the server's sockets, and says plainly why it could not."""

import errno
import os
import socket
import ssl
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

from gridhouse.core.errors import GridhouseError, reason_of
from gridhouse.core.message import Message, printable
from gridhouse.net.invitation import Address

EVERYWHERE = "all"
_BACKLOG = 1024
_IN_USE = (errno.EADDRINUSE, getattr(errno, "WSAEADDRINUSE", errno.EADDRINUSE))


def listen(host: str, port: int) -> list[socket.socket]:
    """On every address of the host, with one port for all."""
    if host == EVERYWHERE:
        host = os.environ.get("GRIDHOUSE_INTERFACE") or host
    try:
        if host != EVERYWHERE:
            return _listen_on(host, port)
        both = socket.has_dualstack_ipv6()
        family = socket.AF_INET6 if both else socket.AF_INET
        return [
            socket.create_server(("", port), family=family, backlog=_BACKLOG, dualstack_ipv6=both)
        ]
    except (socket.gaierror, UnicodeError):
        reason = Message("that name is not known")
    except OSError as error:
        if error.errno in _IN_USE:
            message = Message("port {port} is in use by another program", port=port)
            raise GridhouseError(message) from None
        is_foreign = error.errno == errno.EADDRNOTAVAIL
        reason = Message("it is not an address of this machine") if is_foreign else reason_of(error)
    place = printable(place_of(host, port), 80)
    raise GridhouseError(Message("cannot listen on {place}: {reason}", place=place, reason=reason))


def _listen_on(host: str, port: int) -> list[socket.socket]:
    found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
    sockets: list[socket.socket] = []
    failures = []
    with ExitStack() as opened:
        for family, address in dict.fromkeys((one[0], one[4]) for one in found):
            try:
                place = (address[0], port, *address[2:])
                sockets.append(socket.create_server(place, family=family, backlog=_BACKLOG))
            except OSError as error:  # a name may have an address of a kind that is switched off
                if error.errno in _IN_USE:
                    raise
                failures.append(error)
                continue
            port = opened.enter_context(sockets[-1]).getsockname()[1]
        if not sockets:
            raise failures[0]
        opened.pop_all()
    return sockets


def place_of(host: str, port: int) -> str:
    return str(Address(host, port))


def tls_context(certificate: Path, key: Path | None) -> ssl.SSLContext:
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(certificate, key, password="")  # never stop to ask for one
    except ssl.SSLError:
        reason = Message("it must be PEM, with a matching key that has no password")
    except OSError as error:
        reason = reason_of(error)
    else:
        return context
    message = Message(
        "cannot use the certificate {path}: {reason}", path=str(certificate), reason=reason
    )
    raise GridhouseError(message)


def allow_connections(wanted: int) -> int:
    """Ask the system for enough open files, and return how many connections they allow."""
    spare = 64
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        needed = 2 * wanted if hard == resource.RLIM_INFINITY else min(2 * wanted, hard)
        if 0 <= soft < needed:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (needed, hard))
                soft = needed
        if soft >= 0:
            wanted = min(wanted, soft - spare)
    return wanted
