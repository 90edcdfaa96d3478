"""Start playing: in the window if there can be one, and else in the terminal."""

import gc
import os
import sys

from gridhouse import catalog
from gridhouse.cli.output import tell
from gridhouse.core.message import Message
from gridhouse.core.request import Request


def launch(request: Request | None, *, text: bool = False) -> None:
    if not text and window_can_open():
        from gridhouse.gui.application import run_window

        sys.exit(run_window(request))
    from gridhouse.cli.terminal.loop import run_terminal

    run_terminal(request or Request(catalog.GAME_IDS[0]))


def window_can_open() -> bool:
    """Loads the window's code, or says why the terminal is used instead."""
    if not _has_display():
        tell(Message("There is no display, so the game is played in the terminal."))
        return False
    try:
        gc.disable()  # start-up makes many objects and no garbage; the window takes over
        import gridhouse.gui.application  # noqa: F401
    except ImportError as error:
        gc.enable()
        tell(Message("Qt does not start ({reason}); using the terminal.", reason=error.msg))
        return False
    return True


def _has_display() -> bool:
    """Qt aborts the process when it finds no display, so this has to be known beforehand."""
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    if sys.platform in ("win32", "darwin") or platform not in ("", "xcb"):
        return True
    if os.environ.get("WAYLAND_DISPLAY") and not platform:
        return True
    if not os.environ.get("DISPLAY"):
        return False
    import ctypes

    try:
        xcb = ctypes.CDLL("libxcb.so.1")
    except OSError:
        return False
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Left open on purpose: an X server resets itself when its last client leaves.
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    return not xcb.xcb_connection_has_error(connection)
