"""What bits.pxd gives a compiled kernel, for when the kernel runs as plain Python."""


def lowest_bit(bits: int) -> int:
    return (bits & -bits).bit_length() - 1
