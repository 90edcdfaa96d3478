"""Start Qt and open the window."""

import gc
import signal
import sys
from io import BufferedIOBase
from typing import cast

from PySide6.QtWidgets import QApplication

from gridhouse import __version__
from gridhouse.core.request import Request
from gridhouse.gui.common.icons import application_icon
from gridhouse.gui.shell.window import Window
from gridhouse.storage.store import home_folder


def run_window(request: Request | None) -> int:
    # Every move is on disk already, so Ctrl+C can simply end the process.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    application = QApplication(["gridhouse"])
    application.setApplicationName("Gridhouse")
    application.setApplicationVersion(__version__)
    application.setStyle("Fusion")
    application.setWindowIcon(application_icon())
    window = Window(home_folder())
    if request and request.file == "-":
        from gridhouse.core.decoding import chunks_of, read_text

        window.go_home()
        window.show_own(request.game, read_text(chunks_of(cast(BufferedIOBase, sys.stdin.buffer))))
    elif request:
        window.start(request)
    else:
        window.go_home()
    window.show()
    gc.freeze()
    gc.enable()
    return application.exec()
