"""The first import of Qt, which must come before that of the window's modules."""

import builtins


def import_qt() -> None:
    """Import PySide6, and remove the hook that it puts on every later import.

    The hook reads each module's source to look for `__feature__`, which slows start-up.
    """
    plain_import = builtins.__import__
    import PySide6.QtCore  # noqa: F401

    builtins.__import__ = plain_import
