"""Where compiled kernels are kept.

Numba's own check misses a change to a function called from another file, and ignores the bounds-check
setting. So each game's folder of kernels is named by a hash of every source that can go into them.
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


def source_key(sources: Iterable[Path]) -> str:
    settings = [os.environ.get(name, "") for name in ("NUMBA_BOUNDSCHECK", "NUMBA_DISABLE_JIT")]
    digest = hashlib.sha256(repr((sys.version, settings)).encode())
    for source in sources:
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


@cache
def kernel_folder(package: str) -> Path:
    """The cache for the kernels of one folder of `worlds`, and of its sub-folders.

    The key covers all of `worlds` but the other games, since games never import each other.
    """
    folders = (path.parent for path in sorted(WORLDS.glob("*/__init__.py")))
    used = [folder for folder in folders if folder.name == package or not _is_a_game(folder)]
    key = source_key(source for folder in used for source in sorted(folder.rglob("*.py")))
    folder = _root() / f"{package}-{key}"
    folder.mkdir(exist_ok=True)
    os.utime(folder)
    return folder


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
