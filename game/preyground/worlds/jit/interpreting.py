"""Runs kernels as plain Python under NUMBA_DISABLE_JIT=1, so that a debugger can step through the rules.

Compiled code reads a record's fields as attributes, and widens a narrow integer before any arithmetic. NumPy
does neither, so a kernel's arrays are handed to it in a class that does both.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np


def interpreted(function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def run(*arguments: Any) -> Any:
        with np.errstate(over="ignore"):  # the random streams wrap around on purpose
            return function(*map(_as_kernels_see, arguments))

    return run


def _as_kernels_see(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return value.view(_Array)
    if isinstance(value, np.void):
        return _Record(value)
    if isinstance(value, np.generic) and not isinstance(value, np.uint64):
        return value.item()
    if hasattr(value, "_fields"):
        return value._make(map(_as_kernels_see, value))
    return value


class _Array(np.ndarray[Any, Any]):
    def __getitem__(self, index: Any) -> Any:
        return _as_kernels_see(super().__getitem__(index))

    def __setitem__(self, index: Any, value: Any) -> None:
        super().__setitem__(index, value._record if isinstance(value, _Record) else value)

    def __iter__(self) -> Any:
        return (self[index] for index in range(len(self)))


class _Record:
    _record: np.void

    def __init__(self, record: np.void) -> None:
        vars(self)["_record"] = record

    def __getitem__(self, field: str) -> Any:
        return _as_kernels_see(self._record[field])

    def __setitem__(self, field: str, value: Any) -> None:
        self._record[field] = value

    __getattr__, __setattr__ = __getitem__, __setitem__
