"""Deals made ahead of time, so that a new game starts at once."""

from pathlib import Path

import msgspec

from gridhouse.core.rules import Setup
from gridhouse.storage.document import Document
from gridhouse.storage.files import Notify

SHELF_SIZE = 34


class _StockFile(msgspec.Struct):
    shelves: dict[str, list[Setup]] = {}


class Stock:
    """One game's stock, with a shelf for each level and variant."""

    def __init__(self, path: Path, notify: Notify) -> None:
        self._document = Document(path, _StockFile, notify)

    def missing(self, level: str, variant: str) -> int:
        return SHELF_SIZE - len(_shelf(self._document.content, level, variant))

    def take(self, level: str, variant: str) -> Setup | None:
        def pop(content: _StockFile) -> Setup | None:
            shelf = _shelf(content, level, variant)
            return shelf.pop(0) if shelf else None

        return self._document.amend(pop)

    def add(self, level: str, variant: str, setups: list[Setup]) -> None:
        self._document.amend(lambda content: _shelf(content, level, variant).extend(setups))


def _shelf(content: _StockFile, level: str, variant: str) -> list[Setup]:
    return content.shelves.setdefault(f"{level}/{variant}", [])
