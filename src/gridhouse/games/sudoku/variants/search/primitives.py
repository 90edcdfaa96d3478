"""Memory and bit operations for uncompiled kernels. primitives.pxd has the C versions."""


def new_ints(owner: list[object], count: int) -> list[int]:
    """An array of zeros. Compiled, it is a pointer into a block that `owner` keeps alive."""
    return [0] * count


def new_words(owner: list[object], count: int) -> list[int]:
    """Like `new_ints`, for unsigned 64-bit words."""
    return [0] * count


def copy_ints(target: list[int], to: int, source: list[int], start: int, count: int) -> None:
    target[to : to + count] = source[start : start + count]


def bit64(index: int) -> int:
    return 1 << index


def count_bits(bits: int) -> int:
    return bits.bit_count()


def check_signals() -> None:
    """Do nothing. Compiled, this runs the handlers of pending signals, such as Ctrl+C."""


copy_words = copy_ints


def shifted(bits: int, places: int) -> int:
    """A left shift within 64 bits."""
    return bits << places & (1 << 64) - 1
