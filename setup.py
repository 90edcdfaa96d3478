"""Compile the kernels and the translations. Without a C compiler a kernel runs as plain Python."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.bdist_wheel import bdist_wheel
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py
from setuptools.errors import BaseError, CCompilerError

SOURCE = Path("src")
SHARED_HEADERS = sorted(SOURCE.glob("gridhouse/core/*.h"))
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
GCC_FLAGS = ["-O3", "-g0", "-fvisibility=hidden"]  # MSVC optimises without being told


class BuildKernels(build_ext):
    """All of them or none, since a compiled kernel may rely on another's C layout."""

    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = os.cpu_count()

    def run(self) -> None:
        if self.inplace:  # an old binary shadows its .py, so it must not outlive a failed build
            self.remove_binaries()
        super().run()
        if not self.is_complete():
            self.remove_binaries()

    def build_extensions(self) -> None:
        if not self.compiler_works():
            self.warn("there is no working C compiler, so the kernels will run as plain Python")
            self.remove_binaries()
            return
        translated = cythonize(
            self.extensions,
            build_dir="build",
            include_path=[str(SOURCE)],
            compiler_directives=DIRECTIVES,
        )
        sources = {extension.name: extension.sources for extension in translated}
        for extension in self.extensions:
            extension.sources = sources[extension.name]
            if self.compiler.compiler_type != "msvc":
                extension.extra_compile_args = GCC_FLAGS
        super().build_extensions()

    def compiler_works(self) -> bool:
        with TemporaryDirectory() as folder:
            probe = Path(folder, "probe.c")
            probe.write_text("#include <Python.h>\n")
            try:
                self.compiler.compile([str(probe)], output_dir=folder)
            except (BaseError, CCompilerError):
                return False
        return True

    def binaries(self) -> list[Path]:
        return [Path(self.get_ext_fullpath(extension.name)) for extension in self.extensions]

    def is_complete(self) -> bool:
        return all(path.exists() for path in self.binaries())

    def remove_binaries(self) -> None:
        for path in self.binaries():
            path.unlink(missing_ok=True)


class BuildTranslations(build_py):
    def run(self) -> None:
        super().run()
        root = SOURCE if self.editable_mode else Path(self.build_lib)
        for path in SOURCE.rglob("*.po"):
            compiled = root / path.relative_to(SOURCE).with_suffix(".mo")
            compiled.parent.mkdir(parents=True, exist_ok=True)
            with path.open("rb") as source, compiled.open("wb") as target:
                write_mo(target, read_po(source))


class BuildWheel(bdist_wheel):
    """A wheel without binaries says so in its name, and cannot pass for a compiled one."""

    def get_tag(self) -> tuple[str, str, str]:
        built = self.distribution.have_run.get("build_ext")
        if built and not self.get_finalized_command("build_ext").is_complete():
            return "py3", "none", "any"
        return super().get_tag()


def kernel(source: Path) -> Extension:
    name = ".".join(source.relative_to(SOURCE).with_suffix("").parts)
    headers = [path.as_posix() for path in (*source.parent.glob("*.h"), *SHARED_HEADERS)]
    return Extension(
        name, [source.as_posix()], include_dirs=[str(SOURCE)], depends=headers, optional=True
    )


setup(
    ext_modules=[kernel(source) for source in sorted(SOURCE.rglob("*_kernel.py"))],
    cmdclass={"build_ext": BuildKernels, "build_py": BuildTranslations, "bdist_wheel": BuildWheel},
)
