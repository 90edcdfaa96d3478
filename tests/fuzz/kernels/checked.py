"""Build kernels so that any fault stops the program, and with the narrowest C types in use.

Cython's own bounds checks do not cover C arrays, so the compiler's sanitizers do that. Windows has
a 32-bit `long`, which Cython infers for an untyped integer, and ARM Linux an unsigned `char`.
"""

import ast
import os
import re
import subprocess
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from Cython.Compiler import Errors, Main, Options

ROOT = Path(__file__).parents[3]
SOURCE = ROOT / "src"
KERNELS = sorted(SOURCE.rglob("*_kernel.py"))

_FLAGS = (
    *("-shared", "-fPIC", f"-I{SOURCE}", "-O1", "-g1", "-funsigned-char"),
    *("-fsanitize=address,undefined", "-fno-sanitize-recover=all"),
    *("-Werror=overflow", "-Werror=shift-count-overflow"),
)
_CLASS = re.compile(r"^(struct __pyx_obj_\w+ \{[^}]*)\};", re.MULTILINE)
_LONG = re.compile(r"(?<!long )\blong\b(?! long| double)")
_LONG_LITERAL = re.compile(r"\b((?:0x[0-9A-F]+|[0-9]+)U?)L\b")


def module_name(kernel, source=SOURCE):
    return ".".join(kernel.relative_to(source).with_suffix("").parts)


def runtime():
    """The sanitizer's library, which must be loaded before Python. None if gcc lacks it."""
    try:
        path = subprocess.check_output(["gcc", "-print-file-name=libasan.so"], text=True).strip()
    except (OSError, subprocess.CalledProcessError):
        return None
    return path if Path(path).is_absolute() else None


def environment():
    options = {"ASAN_OPTIONS": "detect_leaks=0", "UBSAN_OPTIONS": "print_stacktrace=1"}
    return os.environ | options | {"LD_PRELOAD": runtime(), "PYTHONMALLOC": "malloc"}


def build(folder, kernels=KERNELS, source=SOURCE):
    """Leaves a file `MODULE.so` in the folder for each kernel."""
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        jobs = [pool.submit(_compile, _translate(one, source, folder)) for one in kernels]
        for job in jobs:
            job.result()


def _translate(kernel, source, folder):
    Errors.LEVEL = 2  # without style warnings, as in the usual build
    name = module_name(kernel, source)
    target = folder / f"{name}.c"
    options = Options.CompilationOptions(
        Options.default_options,
        output_file=str(target),
        include_path=[str(source)],
        compiler_directives=_directives() | {"boundscheck": True},
    )
    if Main.compile_single(str(kernel), options, name).num_errors:
        raise SystemExit(f"{kernel} does not compile")
    # gcc does not check an array that ends a struct, so each class gets one more field.
    code = _CLASS.sub(r"\1  char after_last;\n};", target.read_text())
    target.write_text(_with_narrow_long(code))
    return target


def _directives():
    for node in ast.parse((ROOT / "setup.py").read_text()).body:
        if isinstance(node, ast.Assign) and ast.unparse(node.targets) == "DIRECTIVES":
            return ast.literal_eval(node.value)
    raise LookupError("setup.py has no DIRECTIVES")


def _with_narrow_long(code):
    """Only in the kernel's own code: Cython's helpers must still agree with Python's headers."""
    start, end = code.index("Code section: module_code"), code.index("Code section: pystring_table")
    own = _LONG_LITERAL.sub(r"\1", _LONG.sub("int", code[start:end]))
    return code[:start] + own + code[end:]


def _compile(path):
    include = f"-I{sysconfig.get_path('include')}"
    subprocess.run(["gcc", *_FLAGS, include, path, "-o", path.with_suffix(".so")], check=True)
