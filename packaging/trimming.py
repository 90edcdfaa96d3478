"""Which of the files that PyInstaller finds are worth shipping."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path

Entry = tuple[str, str, str]
"""PyInstaller's: the place in the bundle, the source, and the kind."""

_WANTED_PLUGIN = re.compile(
    r"platforms/(lib)?q(xcb|wayland|offscreen|windows|cocoa)"
    r"|platformthemes/libqxdgdesktopportal"  # the desktop's file dialogs and dark mode
    r"|platforminputcontexts/lib(compose|ibus)"  # for typing Chinese
    r"|imageformats/(lib)?q(gif|jpeg|svg|webp)"
    r"|wayland-decoration-client/|wayland-shell-integration/libxdg-shell|printsupport/"
)
_UNWANTED = re.compile(r"translations/(?!qtbase_zh_CN)|opengl32sw\.dll|\.po$")
_QT_LIBRARY = re.compile(r"(^|/)(lib)?Qt6\w+\.(so|dll)|(^|/)Qt\w+(\.framework(/|$)|$)")
# A Linux desktop has its own, which must match its drivers, fonts and settings. These it may lack;
# xkbcommon goes with xkbcommon-x11, since the two must be of one version.
_WANTED_FROM_THE_SYSTEM = re.compile(
    r"lib(python|ssl|crypto|ffi|bz2|lzma|zstd|mpdec|expat|uuid"
    r"|xcb-(cursor|icccm|image|keysyms|render|shape|util|xkb)|xkbcommon)"
)


def is_from_the_system(source: str) -> bool:
    return source.startswith(("/lib", "/usr/lib")) and "/python3" not in source


def trim(
    binaries: list[Entry], data: list[Entry], imports_of: Callable[[str], Iterable[str]]
) -> tuple[list[Entry], list[Entry]]:
    """A library of Qt's stays only if something that stays needs it."""
    binaries = list(filter(_is_wanted, binaries))
    unused = {Path(place).name: source for place, source, _ in binaries if _is_qt(place)}
    waiting = [source for place, source, _ in binaries if not _is_qt(place)]
    while waiting:
        needed = {Path(name).name for name in imports_of(waiting.pop())}
        waiting += [unused.pop(name) for name in needed & unused.keys()]
    gone = {*unused, *(f"{name}.framework" for name in unused)}

    def kept(entries: Iterable[Entry]) -> list[Entry]:
        return [entry for entry in entries if gone.isdisjoint(Path(entry[0]).parts)]

    return kept(binaries), kept(filter(_is_wanted, data))


def _is_qt(place: str) -> bool:
    return bool(_QT_LIBRARY.search(Path(place).as_posix()))


def _is_wanted(entry: Entry) -> bool:
    place, source = Path(entry[0]).as_posix(), entry[1]
    if "/plugins/" in place:
        return bool(_WANTED_PLUGIN.search(place))
    if is_from_the_system(source):
        return bool(_WANTED_FROM_THE_SYSTEM.match(Path(place).name))
    return not _UNWANTED.search(place)
