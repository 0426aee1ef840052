"""PyInstaller's recipe for the programs, Python and the standard library. It is run in a folder with icon.ico.

The libraries and the game are laid beside these afterwards, as they are. So nothing hangs on PyInstaller's
finding every import, and a plug-in has each library whole.
"""

import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

UNUSED = {
    *("antigravity", "this", "idlelib", "tkinter", "_tkinter", "turtle", "turtledemo", "test", "pydoc_data"),
    *("distutils", "ensurepip", "lib2to3", "venv", "msilib", "_msi", "setuptools", "pkg_resources"),
    *("curses", "_curses", "_curses_panel", "readline", "crypt", "_crypt", "nis"),
}
WINDOWS_LIBRARIES = ("python3.dll", "msvcp140.dll", "vcruntime140.dll", "vcruntime140_1.dll")  # wheels need them
SYSTEM_LIBRARIES = ("libgcc_s", "libstdc++", "api-ms-", "ucrtbase")  # graphics drivers need the system's own
IS_WINDOWS = sys.platform == "win32"

python, standard = Path(sys.prefix), Path(sysconfig.get_path("stdlib"))
modules = set(filter(find_spec, sys.stdlib_module_names - UNUSED))
submodules = {
    ".".join(path.relative_to(standard).with_suffix("").parts)
    for name in modules
    for path in (standard / name).rglob("[!_]*.py")
    if "test" not in path.relative_to(standard).parts
}
found = Analysis(
    [str(Path(SPECPATH) / "start.py")],
    hiddenimports=sorted(modules | submodules),
    excludes=sorted(UNUSED),
    binaries=[(str(python / name), ".") for name in WINDOWS_LIBRARIES if IS_WINDOWS],
    noarchive=True,
)
binaries = [
    (name, source, kind)
    for name, source, kind in found.binaries
    if Path(source).is_relative_to(python) and not name.lower().startswith(SYSTEM_LIBRARIES)
]


def program(name, **options):
    return EXE(PYZ(found.pure), found.scripts, exclude_binaries=True, name=name, upx=False, **options)


if IS_WINDOWS:
    icon = str(Path("icon.ico").resolve())
    programs = [program("preyground", console=False, icon=icon), program("console", icon=icon)]
else:
    programs = [program("preyground")]
COLLECT(*programs, binaries, found.datas, name="preyground", upx=False)
