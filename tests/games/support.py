import sys
from unittest.mock import patch

from tests.support import uncompiled


def uncompiled_family(*kernels):
    """The kernels as plain Python, each built on the plain ones before it."""
    twins = []
    with patch.dict(sys.modules):
        for kernel in kernels:
            twins.append(uncompiled(kernel))
            sys.modules[kernel.__name__] = twins[-1]
    return twins
