"""Where compiled kernels are kept.

Numba's own check misses a change to a function called from another file, and ignores the bounds-check
setting. So each game's folder of kernels is named by a hash of every source that can go into them.

The download has no sources. It ships those folders ready made, and they are only ever read.
"""

import atexit
import hashlib
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

CACHE_VARIABLE = "PREYGROUND_CACHE"
KEEP_UNUSED_SECONDS = 30 * 24 * 3600
WORLDS = Path(__file__).resolve().parents[1]
SHIPPED = WORLDS.parent / "kernels"  # only the download has this folder
_SETTINGS = ("NUMBA_BOUNDSCHECK", "NUMBA_DISABLE_JIT", "NUMBA_CPU_NAME", "NUMBA_CPU_FEATURES")


def source_key(sources: Iterable[Path]) -> str:
    settings = [os.environ.get(name, "") for name in _SETTINGS]
    digest = hashlib.sha256(repr((sys.version, settings)).encode())
    for source in sources:
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


@cache
def kernel_folder(package: str) -> Path:
    """The user's cache for the kernels of one folder of `worlds`, and of its sub-folders."""
    shipped = shipped_folder(package)
    folder = _root() / (shipped.name if shipped else f"{package}-{source_key(_sources(package))}")
    folder.mkdir(exist_ok=True)
    os.utime(folder)
    return folder


def shipped_folder(package: str) -> Path | None:
    return next(SHIPPED.glob(f"{package}-*"), None)


def _sources(package: str) -> list[Path]:
    """All of `worlds` but the other games, since games never import each other."""
    folders = (path.parent for path in sorted(WORLDS.glob("*/__init__.py")))
    used = [folder for folder in folders if folder.name == package or not _is_a_game(folder)]
    return [source for folder in used for source in sorted(folder.rglob("*.py"))]


def _is_a_game(folder: Path) -> bool:
    return b"\nGAME = " in (folder / "__init__.py").read_bytes()


@cache
def _root() -> Path:
    root = Path(os.environ.get(CACHE_VARIABLE) or user_cache_path("preyground", appauthor=False)) / "kernels"
    try:
        root.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=root).close()
    except OSError:
        # Through the environment, so that the compiling subprocess and workers share the stand-in.
        os.environ[CACHE_VARIABLE] = stand_in = tempfile.mkdtemp(prefix="preyground-")
        atexit.register(shutil.rmtree, stand_in, ignore_errors=True)
        root = Path(stand_in) / "kernels"
        root.mkdir()
    for folder in root.glob(f"*-{'[0-9a-f]' * 16}"):
        with suppress(OSError):
            if time.time() - folder.stat().st_mtime > KEEP_UNUSED_SECONDS:
                shutil.rmtree(folder)
    return root
