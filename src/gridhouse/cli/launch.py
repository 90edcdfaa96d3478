"""Start playing: in the window if there can be one, and else in the terminal."""

import gc
import sys

from gridhouse import catalog
from gridhouse.cli.display import choose_display, choose_input_method
from gridhouse.cli.output import print_message
from gridhouse.core.launch_request import LaunchRequest
from gridhouse.core.message import Message


def launch(request: LaunchRequest | None, *, text: bool = False) -> None:
    if not text and window_can_open():
        from gridhouse.gui.app.application import run_window

        sys.exit(run_window(request))
    from gridhouse.cli.play_loop import run_terminal

    run_terminal(request or LaunchRequest(catalog.GAME_IDS[0]))


def window_can_open() -> bool:
    """Whether there is a display and Qt loads. If not, it prints the reason."""
    if not choose_display():
        print_message(Message("There is no display, so the game is played in the terminal."))
        return False
    from gridhouse.gui.app.qt_import import import_qt

    choose_input_method()
    try:
        gc.disable()  # start-up makes many objects and no garbage; the window takes over
        import_qt()
        import gridhouse.gui.app.application  # noqa: F401
    except ImportError as error:
        gc.enable()
        print_message(
            Message("Qt does not start ({reason}); using the terminal.", reason=error.msg)
        )
        return False
    return True
