"""PyInstaller's recipe, which bundle.py runs. The names in capitals that are not imported are its."""

import sys
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports
from PyInstaller.utils.hooks import collect_data_files, collect_submodules

sys.path.insert(0, SPECPATH)

from icons import write_icons
from notices import write_notices
from trimming import trim

from gridhouse import __version__
from gridhouse.net.discovery import SERVICE

work = Path(workpath)
analysis = Analysis(
    ["launcher.py"],
    pathex=[SPECPATH],
    # Games, pages and commands are imported by name, and compiled modules import out of sight.
    hiddenimports=[
        *collect_submodules("gridhouse"),
        *collect_submodules("zeroconf"),
        *("gridhouse.__main__", "gridhouse.workers.__main__", "tour", "_cffi_backend"),
    ],
    datas=collect_data_files("gridhouse"),
    # What is here only to build kernels or as another library's option.
    excludes=[
        *("Cython", "cython", "setuptools", "pycparser", "numpy", "PIL", "PySide6.QtNetwork"),
        *("pygments", "markdown_it", "readline", "curses", "tkinter", "pydoc", "unittest"),
    ],
    module_collection_mode={"zeroconf": "py"},  # the LGPL asks that it can be replaced
)
binaries, data = trim(
    analysis.binaries, analysis.datas, lambda path: [name for name, _ in get_imports(path)]
)
sources = [source for _, source, _ in (*analysis.pure, *analysis.scripts, *binaries, *data)]
write_notices(work / "licences", sources)
write_icons(work)
code = PYZ(analysis.pure)


def program(name, *, console):
    icon = str(work / "gridhouse.ico") if sys.platform == "win32" else None
    return EXE(
        code, analysis.scripts, name=name, console=console, icon=icon, exclude_binaries=True, upx=False
    )


programs = [
    program(name, console=sys.platform != "darwin") for name in ("gridhouse", "pbrain-gridhouse")
]
if sys.platform == "win32":  # where a program has a console always or never
    programs.append(program("Play Gridhouse", console=False))
folder = COLLECT(*programs, binaries, data, name="gridhouse", upx=False)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Gridhouse.app",
        icon=str(work / "gridhouse.icns"),
        bundle_identifier="org.gridhouse.Gridhouse",
        version=__version__,
        info_plist={
            "CFBundleLocalizations": ["en", "zh_CN"],  # or the system's own dialogs stay English
            "LSApplicationCategoryType": "public.app-category.board-games",
            "NSBonjourServices": [SERVICE.removesuffix(".local.")],
            "NSHighResolutionCapable": True,
            "NSLocalNetworkUsageDescription": "Gridhouse finds and hosts games on your network.",
        },
    )
