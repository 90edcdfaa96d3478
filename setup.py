"""Compile the kernels and the translations. Without a C compiler a kernel runs as plain Python."""

import os
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

SOURCE = Path("src")
DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # annotations are for mypy; C types live in the .pxd
    "infer_types": True,
    "boundscheck": False,
    "wraparound": False,
    "auto_pickle": False,  # this and the next only lengthen the build
    "binding": False,
    "cdivision": True,  # kernels never divide a negative number
}


class FreshBuild(build_ext):
    """An old binary shadows its .py, so it must not outlive a build that fails."""

    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = os.cpu_count()

    def run(self) -> None:
        if self.inplace:
            self.remove_binaries()
        super().run()
        # A compiled kernel may rely on another's C layout, so it is all of them or none.
        if not all(path.exists() for path in self.binaries()):
            self.remove_binaries()

    def binaries(self) -> list[Path]:
        return [Path(self.get_ext_fullpath(extension.name)) for extension in self.extensions]

    def remove_binaries(self) -> None:
        for path in self.binaries():
            path.unlink(missing_ok=True)


def kernels() -> list[Extension]:
    extensions = cythonize(
        [
            Extension(
                ".".join(source.relative_to(SOURCE).with_suffix("").parts),
                [source.as_posix()],
                extra_compile_args=[] if os.name == "nt" else ["-O3", "-g0", "-fvisibility=hidden"],
            )
            for source in sorted(SOURCE.rglob("*_kernel.py"))
        ],
        build_dir="build",
        include_path=[str(SOURCE)],
        compiler_directives=DIRECTIVES,
    )
    for extension in extensions:
        extension.optional = True  # must be set after cythonize(), which drops it
    return extensions


def compile_translations() -> None:
    for path in SOURCE.rglob("*.po"):
        with path.open("rb") as source, path.with_suffix(".mo").open("wb") as target:
            write_mo(target, read_po(source))


compile_translations()
setup(ext_modules=kernels(), cmdclass={"build_ext": FreshBuild})
