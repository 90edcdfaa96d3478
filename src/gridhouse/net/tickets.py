"""The seats that a player's folder holds, so that a program that was killed can return to them."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec

from gridhouse import catalog
from gridhouse.core.errors import GridhouseError
from gridhouse.net.invitation import Address
from gridhouse.storage import files

LIFETIME = 24 * 3600  # seconds since a ticket was last written


class Ticket(msgspec.Struct, frozen=True):
    address: Address
    code: str
    """Empty, or the game is, until the server has answered."""
    game: str
    hosted: bool
    token: Annotated[str, msgspec.Meta(pattern=r"^[\w-]{16,64}\Z")] = ""
    """Whoever knows it has the seat."""
    over: bool = False
    counted: str = ""
    """The last round that was added to the statistics."""


def tickets(folder: Path) -> list[Ticket]:
    """The rooms worth returning to, latest first."""
    return [one for one in _held(folder) if one.game in catalog.GAME_IDS and not one.over]


def ticket_for(folder: Path, address: Address, code: str) -> Ticket | None:
    """A token is never shown to another server than the one that it was made for."""
    return next((one for one in _held(folder) if (one.address, one.code) == (address, code)), None)


def keep(folder: Path, ticket: Ticket) -> None:
    """Raises `OSError`."""
    path = _path(folder, ticket)
    folder.mkdir(parents=True, exist_ok=True)
    path.parent.mkdir(mode=0o700, exist_ok=True)
    files.write(path, files.encode(ticket))
    path.chmod(0o600)


def forget(folder: Path, ticket: Ticket) -> None:
    with suppress(OSError):
        _path(folder, ticket).unlink()


def new_token() -> str:
    return os.urandom(16).hex()


def _path(folder: Path, ticket: Ticket) -> Path:
    import hashlib

    return folder / "tickets" / f"{hashlib.sha256(ticket.token.encode()).hexdigest()[:16]}.json"


def _held(folder: Path) -> Iterator[Ticket]:
    """Expired tickets are deleted on the way. Damaged and newer ones are passed over."""
    found = []
    with suppress(OSError):
        for path in (folder / "tickets").glob("*.json"):
            with suppress(OSError, GridhouseError):
                ticket, written = files.read(path, Ticket), path.stat().st_mtime
                if time.time() - written > LIFETIME:
                    path.unlink()
                elif ticket.code and ticket.token:
                    found.append((written, ticket))
    return (ticket for _, ticket in sorted(found, key=lambda pair: pair[0], reverse=True))
