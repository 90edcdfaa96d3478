"""How much memory the window holds."""

import ctypes
import functools
import gc
import sys
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QPixmapCache
from PySide6.QtWidgets import QApplication

_CACHE = type(functools.cache(int))


class Footprint(NamedTuple):
    qobjects: int
    blocks: int
    """Python's allocations, which count strings and numbers too."""
    resident: int
    """Kilobytes. Only Linux tells, and elsewhere it is 0."""
    kinds: Counter
    """The QObjects by their class and their parent's, to tell what has leaked."""

    def __str__(self):
        return f"{self.qobjects:+} QObjects, {self.blocks:+} blocks, {self.resident:+} kB"

    def since(self, before):
        return Footprint(*(now - then for now, then in zip(self, before, strict=True)))


def footprint():
    """Caches of a fixed size are emptied first. One that can grow for ever counts."""
    for one in gc.get_objects():
        if type(one) is _CACHE and one.cache_parameters()["maxsize"]:
            one.cache_clear()
    QPixmapCache.clear()
    while True:  # what Qt deletes may free Python's objects, and the other way round
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if not gc.collect():
            break
    sys._clear_type_cache()
    kinds = Counter(map(_kind_of, _live_qobjects()))
    return Footprint(kinds.total(), sys.getallocatedblocks(), _resident(), kinds)


def _kind_of(one):
    return f"{one.metaObject().className()} in {type(one.parent()).__name__}"


def _live_qobjects():
    """Those that Qt owns, and those that only Python holds."""
    roots = [QApplication.instance(), *QApplication.topLevelWidgets()]
    roots += [one for one in gc.get_objects() if issubclass(type(one), QObject)]
    found = {}
    for root in roots:
        try:
            if root.parent() is None:
                found |= {id(one): one for one in (root, *root.findChildren(QObject))}
        except RuntimeError:  # Qt's half of it is gone, and Python's counts among the blocks
            continue
    return list(found.values())


def _resident():
    if sys.platform != "linux":
        return 0
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)
    return int(Path("/proc/self/status").read_text().partition("VmRSS:")[2].split()[0])
