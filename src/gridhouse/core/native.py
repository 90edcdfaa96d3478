"""Plain Python for what compiled kernels take from native.pxd and native.h."""

from collections.abc import MutableSequence
from time import monotonic as monotonic
from typing import cast

Numbers = MutableSequence[int]


def has_avx2() -> bool:
    """Whether a kernel may call its vector code."""
    return False


def avx2_only(*arguments: object) -> int:
    """Stands for the functions of a C header, which are never called without AVX2."""
    raise NotImplementedError


def prefetch(table: Numbers, at: int) -> None:
    """Do nothing. Compiled, this has the processor fetch the entry into its cache."""


def lowest_bit(bits: int) -> int:
    """The index of the lowest bit that is set. There must be one."""
    return (bits & -bits).bit_length() - 1


def highest_bit(bits: int) -> int:
    return bits.bit_length() - 1


def shorts(buffer: memoryview) -> Numbers:
    """The buffer's 16-bit numbers. Compiled, this is a pointer, so the buffer must be kept."""
    return cast(Numbers, buffer)


def longs(buffer: memoryview) -> Numbers:
    """Like `shorts`, for 64-bit numbers."""
    return cast(Numbers, buffer)
