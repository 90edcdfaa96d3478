"""The library's long jobs, which run in a worker: importing, exporting and changing many games."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from gridhouse import catalog
from gridhouse.core.message import Message
from gridhouse.library.exporting import export_zip
from gridhouse.library.games import Library
from gridhouse.library.importing import Importer, Source
from gridhouse.storage.database import Database

BATCH = 200  # games in one transaction; so few are changed sooner than a worker could start

Work = Callable[[Library], Iterator[object]]


def in_library(folder: Path, work: Work) -> Iterator[object]:
    """Run a job on the library. Its warnings are passed on as `Message` items."""
    warnings: list[Message] = []
    for item in work(Library(Database(folder, warnings.append), catalog)):
        yield from warnings
        warnings.clear()
        yield item


def import_sources(sources: Sequence[Source], library: Library) -> Iterator[object]:
    return Importer(library).run(sources)


def export_games(ids: Sequence[int], library: Library) -> Iterator[object]:
    yield export_zip(library, ids)


def set_deleted(ids: Sequence[int], deleted: bool, library: Library) -> Iterator[object]:
    for start in range(0, len(ids), BATCH):
        library.set_deleted(ids[start : start + BATCH], deleted=deleted)
        yield start / len(ids)
