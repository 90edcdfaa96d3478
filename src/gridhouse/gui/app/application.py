"""Starts Qt, opens the window and runs the event loop."""

import gc
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BufferedIOBase
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QAbstractEventDispatcher, QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication

from gridhouse import __version__
from gridhouse.core.errors import UNEXPECTED_ERROR_STATUS, GridhouseError, report
from gridhouse.core.launch_request import LaunchRequest
from gridhouse.gui.app.error_handler import ErrorHandler
from gridhouse.gui.app.window import Window
from gridhouse.gui.network.home_card import rejoin_after_crash
from gridhouse.gui.theme.icons import application_icon
from gridhouse.i18n.language import translate
from gridhouse.storage.store import home_folder

if TYPE_CHECKING:
    from gridhouse.net.invitation import Address
    from gridhouse.net.protocol.room_state import Terms


def run_window(request: LaunchRequest | None) -> int:
    """Open the window on a requested game, or on Home. Returns the exit status."""

    def open_first_page(window: Window) -> None:
        if request and request.file == "-":
            from gridhouse.core.decoding import chunks_of, read_text

            window.go_home()
            text = read_text(chunks_of(cast(BufferedIOBase, sys.stdin.buffer)))
            window.show_import(request.game, text)
        elif request:
            window.start(request)
        else:
            window.go_home()
            rejoin_after_crash(window)

    return _run(open_first_page)


def run_in_room(
    address: "Address", target: "Terms | str", name: str, *, watch: bool, trust: Path | None
) -> int:
    """Open the window in a network room. Returns the exit status."""
    return _run(
        lambda window: window.network.enter(address, target, name, watch=watch, trust=trust)
    )


def _run(open_first_page: Callable[[Window], object]) -> int:
    # Every move is on disk already, so Ctrl+C can simply end the process.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    application = QApplication(["gridhouse", "-style", "Fusion"])
    application.setApplicationName("Gridhouse")
    application.setApplicationVersion(__version__)
    application.setDesktopFileName("gridhouse")  # docks match the window to its entry by this
    handler = ErrorHandler(application, home_folder())
    try:
        application.setWindowIcon(application_icon())
        window = handler.window = Window(home_folder())
    except Exception as error:
        _fail_to_start(handler, error)
        return UNEXPECTED_ERROR_STATUS
    with _reporting():
        open_first_page(window)
    with _reporting():
        window.show()
    gc.freeze()
    GarbageCollector(application)
    QTimer.singleShot(0, handler.watch_for_crashes)
    status = application.exec()
    handler.close()
    return status


@contextmanager
def _reporting() -> Iterator[None]:
    """Report an unexpected error and go on. Outside the event loop it would end the program."""
    try:
        yield
    except GridhouseError:
        raise
    except Exception as error:
        report(error)


def _fail_to_start(handler: ErrorHandler, error: Exception) -> None:
    """Show an error in a message box, since there is no page and may be no terminal."""
    from PySide6.QtWidgets import QMessageBox

    handler.recovery.log(error)
    text = translate(handler.recovery.message())
    print(text, file=sys.stderr)
    box = QMessageBox(QMessageBox.Icon.Critical, "Gridhouse", text)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.exec()


class GarbageCollector(QObject):
    """Collects Python's cyclic garbage in the window's thread, when the event loop idles.

    Left to itself, Python collects in whichever thread happens to allocate. A Qt object that the
    sound or network thread destroyed that way could leave a timer behind, and crash the event loop.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        gc.disable()
        QAbstractEventDispatcher.instance().aboutToBlock.connect(self.collect)

    def collect(self) -> None:
        counts, thresholds = gc.get_count(), gc.get_threshold()
        if counts[0] > thresholds[0]:
            gc.collect(max(age for age in range(3) if counts[age] > thresholds[age]))
