"""Stores compiled kernels for numba, in place of its own index and data files.

Numba runs whatever its files hold, so a damaged one crashes the process, and two processes can overwrite
each other's index. Here each compiled signature has a file of its own, with a checksum.
"""

import hashlib
import pickle
from contextlib import suppress
from pathlib import Path
from typing import Any, Final

import numba
from numba.core.serialize import dumps

from preyground.errors import UserError
from preyground.files import replacing

CHECKSUM_BYTES: Final = hashlib.sha256().digest_size


class KernelFiles:
    """Has the methods of numba's `IndexDataCacheFile`. A key is a signature and the processor's kind."""

    def __init__(self, folder: Path, name: str) -> None:
        self._folder, self._name = folder, name

    def load(self, key: Any) -> Any:
        """None makes numba compile the kernel and save it again."""
        try:
            content = self._path(key).read_bytes()
        except OSError:
            return None
        checksum, pickled = content[:CHECKSUM_BYTES], content[CHECKSUM_BYTES:]
        if hashlib.sha256(pickled).digest() != checksum:
            return None
        saved_key, compiled = pickle.loads(pickled)
        return compiled if saved_key == key else None

    def save(self, key: Any, compiled: Any) -> None:
        pickled = dumps((key, compiled))
        with suppress(UserError), replacing(self._path(key)) as file:  # a full disk only slows the next start
            file.write(hashlib.sha256(pickled).digest() + pickled)

    def _path(self, key: Any) -> Path:
        digest = hashlib.sha256(repr((numba.__version__, key)).encode()).hexdigest()
        return self._folder / f"{self._name}.{digest[:16]}.nbc"
