"""Stores compiled kernels for numba, in place of its own index and data files.

Numba runs whatever its files hold, so a damaged one crashes the process, and two processes can overwrite
each other's index. Here each compiled signature has a file of its own, with a checksum.

This uses private names of numba's; tests/test_kernels.py watches them.
"""

import hashlib
import pickle
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from typing import Any, Final

import numba
from numba.core.caching import CompileResultCacheImpl, FunctionCache
from numba.core.serialize import dumps

from preyground.errors import UserError
from preyground.files import replacing

CHECKSUM_BYTES: Final = hashlib.sha256().digest_size


class KernelFiles:
    """Has the methods of numba's `IndexDataCacheFile`. A key is a signature and the processor's kind."""

    def __init__(self, folder: Path, shipped: Path | None, name: str) -> None:
        self.folder, self._shipped, self._name = folder, shipped, name

    def load(self, key: Any) -> Any:
        """None makes numba compile the kernel and save it again."""
        file = self._file_name(key)
        return (self._shipped and _read(self._shipped / file, key)) or _read(self.folder / file, key)

    def save(self, key: Any, compiled: Any) -> None:
        pickled, path = dumps((key, compiled)), self.folder / self._file_name(key)
        with suppress(UserError), replacing(path) as file:  # a full disk only slows the next start
            file.write(hashlib.sha256(pickled).digest() + pickled)

    def _file_name(self, key: Any) -> str:
        digest = hashlib.sha256(repr((numba.__version__, key)).encode()).hexdigest()
        return f"{self._name}.{digest[:16]}.nbc"


def _read(path: Path, key: Any) -> Any:
    try:
        content = path.read_bytes()
    except OSError:
        return None
    checksum, pickled = content[:CHECKSUM_BYTES], content[CHECKSUM_BYTES:]
    if hashlib.sha256(pickled).digest() != checksum:
        return None
    saved_key, compiled = pickle.loads(pickled)
    return compiled if saved_key == key else None


class KernelCache(FunctionCache):  # type: ignore[misc]
    """Numba's own would look for the function's source file, and for a folder of its own to write to."""

    def __init__(self, function: Callable[..., Any], files: KernelFiles) -> None:
        self._name, self._py_func, self._impl = repr(function), function, _Serialiser(function)
        self._cache_path, self._cache_file = str(files.folder), files
        self.enable()

    # The public method first readies the whole compiler, which is a third of a later start.
    load_overload = FunctionCache._load_overload


class _Serialiser(CompileResultCacheImpl):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        code = function.__code__
        self._lineno = code.co_firstlineno
        self._locator = SimpleNamespace(_py_file=code.co_filename, ensure_cache_path=lambda: None)
