"""Tells whether the kernels, the `*_kernel.py` modules, were compiled by Cython."""

from importlib.machinery import ExtensionFileLoader
from importlib.util import find_spec
from pathlib import Path


def kernels_are_compiled() -> bool:
    """Whether every kernel was built. One that was not runs as plain Python."""
    package = Path(__file__).parents[1]
    for header in package.glob("**/*_kernel.pxd"):  # a bundle has no .py files
        spec = find_spec(".".join(header.relative_to(package.parent).with_suffix("").parts))
        if spec is None or not isinstance(spec.loader, ExtensionFileLoader):
            return False
    return True
