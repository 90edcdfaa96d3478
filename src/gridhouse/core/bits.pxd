# Bit intrinsics for kernels. bits.py has their twins, for when a kernel runs uncompiled.
cdef extern from *:
    """
    #ifdef _MSC_VER
    #include <intrin.h>
    static __inline int lowest_bit(unsigned int bits) {
        unsigned long index;
        _BitScanForward(&index, bits);
        return (int)index;
    }
    #else
    #define lowest_bit(bits) __builtin_ctz(bits)
    #endif
    """
    int lowest_bit(unsigned int bits) noexcept nogil
