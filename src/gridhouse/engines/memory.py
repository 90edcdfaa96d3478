"""Memory for the engines' tables. It is aligned to a page, which suits vector code and caches."""

import mmap
import sys
from contextlib import suppress
from pathlib import Path
from typing import Literal

_BYTES = {"h": 2, "q": 8}


def zeroed(kind: Literal["h", "q"], count: int) -> memoryview:
    """That many zeros of 16 or 64 bits. A page takes up memory only once it is used."""
    memory = mmap.mmap(-1, count * _BYTES[kind], access=mmap.ACCESS_COPY)
    # Huge pages speed up random access to a large table. A kernel may be built without them.
    if sys.platform == "linux":
        with suppress(OSError):
            memory.madvise(mmap.MADV_HUGEPAGE)
    return memoryview(memory).cast(kind)


def read_weights(path: Path, count: int) -> memoryview:
    """A network's file, which holds that many little-endian numbers of 16 bits."""
    weights = zeroed("h", count)
    weights[:] = memoryview(path.read_bytes()).cast("h")
    return weights
