"""Time the library with 100,000 Xiangqi games: importing, searching, scrolling and launching.

Importing stands beside `xiangqi convert`, which only reads the same games. Searches are timed in
the real page, up to its repaint. Launching needs a display, and stands beside an empty library.
"""

import argparse
import os
import statistics
import subprocess
import tempfile
import time
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from measuring import COMMAND, cpu_seconds, report
from PySide6.QtWidgets import QApplication
from window import launched, pss_megabytes

from gridhouse.games.xiangqi.records import RECORDS
from gridhouse.gui.app.window import Window
from gridhouse.library.search import Query, choices, position_keys, scores

GAMES = 100_000
LAUNCHES = 9


def time_import(name: str, games: bytes, copies: int, folder: Path) -> None:
    """Each copy gets another name for Red, so that none is a duplicate."""
    path = folder / "games.pgn"
    named = (games.replace(b'[Red "', f'[Red "棋手{at} '.encode()) for at in range(copies))
    path.write_bytes(b"\n".join(named))
    seconds, (summary,) = cpu_seconds([COMMAND, "library", "import", str(path)])
    reading, lines = cpu_seconds([COMMAND, "xiangqi", "convert", "--to", "iccs", str(path)])
    rate = len(lines) / seconds
    figure = f"{rate:,.0f} a second, {seconds / reading:.2f} times the reading ({summary})"
    report(f"Importing {len(lines):,} games in {name}", figure, rate >= 1000)


def time_page(home: Path) -> None:
    application, window = QApplication([]), Window(home)
    window.go_home()
    window.show()

    def measure(name: str, action: Callable[[], object]) -> None:
        waits = []
        for _ in range(5):
            start = time.perf_counter()
            action()
            application.processEvents()
            waits.append(1000 * (time.perf_counter() - start))
        report(
            name,
            f"median {statistics.median(waits):.0f} ms, most {max(waits):.0f}",
            max(waits) <= 100,
        )

    def find(query: Query) -> None:
        page._view.query = query
        page._find()

    window.show_library()
    page, keys = window.pages.current, partial(position_keys, window.library, games=["xiangqi"])
    queries = {
        "everything": Query(),
        "a player": Query(text="lv qin"),
        "two Chinese characters": Query(text="棋手"),
        "a player and an opening": Query(text="qin 飞相"),
        "nothing": Query(text="no such name"),
        "a year": Query("xiangqi", year="1998"),
        "the start": Query(positions=keys("startpos")),
        "the central cannon, by a player": Query(text="hu rong", positions=keys("h2e2 h9g7")),
    }
    for name, query in queries.items():
        measure(f"Searching for {name}", partial(find, query))
    find(Query())
    bar = page.list.verticalScrollBar()
    measure(
        "Scrolling to another place", lambda: bar.setValue((bar.value() + 37_003) % bar.maximum())
    )
    start = RECORDS.openings.keys(RECORDS.setup, [])[0]
    measure("The explorer, at the start", partial(scores, window.library, start))
    measure("Listing the filters' choices", partial(choices, window.library))
    measure("Opening the page", window.show_library)
    window.close()


def time_launch(homes: dict[str, Path]) -> None:
    seconds, megabytes = {name: [] for name in homes}, {}
    for _ in range(LAUNCHES):
        for name, home in homes.items():
            os.environ["GRIDHOUSE_HOME"] = str(home)
            with launched([COMMAND, "play", "xiangqi"]) as (pid, wait):
                time.sleep(1)
                seconds[name].append(wait)
                megabytes[name] = pss_megabytes(pid)
    for name in homes:
        report(
            f"Launch with {name}",
            f"{1000 * statistics.median(seconds[name]):.0f} ms, {megabytes[name]:.0f} MB",
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("collection", type=Path, help="a zip that holds one PGN file")
    with zipfile.ZipFile(parser.parse_args().collection) as archive:
        games = archive.read(archive.namelist()[0])
    chinese = subprocess.check_output([COMMAND, "xiangqi", "convert", "--to", "pgn"], input=games)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["GRIDHOUSE_HOME"] = str(folder / "chinese")
        time_import("Chinese", chinese, 8, folder)
        os.environ["GRIDHOUSE_HOME"] = str(folder / "small")
        cpu_seconds([COMMAND, "library", "import", "-"], b"C2=5")
        os.environ["GRIDHOUSE_HOME"] = str(large := folder / "large")
        time_import("ICCS", games, 2 + GAMES // games.count(b"[Event "), folder)
        report("Its file", f"{(large / 'library.sqlite3').stat().st_size / 1e6:.0f} MB")
        time_launch({"one game": folder / "small", "all of them": large})
        time_page(large)


if __name__ == "__main__":
    main()
