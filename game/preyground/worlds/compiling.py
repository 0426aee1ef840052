"""The decorators that turn rules into machine code.

Kernels allocate nothing, so they are compiled without numba's reference counting, which would otherwise
cost more than the rules do. Scratch space lives in the state.
"""

import os
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import overload, register_jitable

from preyground.worlds.cache import kernel_folder

Function = TypeVar("Function", bound=Callable[..., Any])
# Kernels cast an index to an unsigned type where it pays: numba then skips its test for a negative one.
Index = int | np.integer[Any]

_OPTIONS = {"_nrt": False, "error_model": "numpy"}
_INNER_OPTIONS = {**_OPTIONS, "forceinline": True, "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """A function that Python calls: compiled on first use and cached on disk."""
    package = function.__module__.split(".")[2]
    # Numba reads the setting as it decorates; putting it back leaves a plug-in's own kernels alone.
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(kernel_folder(package))
    try:
        compiled: Any = numba.njit(cache=True, no_cfunc_wrapper=True, **_OPTIONS)(function)
    finally:
        numba.config.CACHE_DIR = usual
    # Numba numbers its files with no lock, so two processes could save different signatures under one name.
    with suppress(AttributeError):
        files = compiled._cache._cache_file
        files._data_name_pattern = f"{os.getpid()}.{files._data_name_pattern}"
    return cast(Function, compiled)


def rule(function: Function) -> Function:
    """A function that kernels call: compiled into each of them."""
    return cast(Function, register_jitable(**_INNER_OPTIONS)(function))


def implements(hook: Callable[..., Any], board_class: type) -> Callable[[Function], Function]:
    """A game's version of a hook in shared compiled code, chosen by the class of the first argument."""

    def register(function: Function) -> Function:
        def select(board: Any, *_: Any) -> Function | None:
            return function if getattr(board, "instance_class", None) is board_class else None

        overload(hook, jit_options=_INNER_OPTIONS, strict=False)(select)
        return function

    return register


def either(kind: type, for_kind: Function, otherwise: Function) -> Function:
    """A rule that is one of two, by the class of its first argument. Only the one in use is compiled."""

    def choose(first: Any, *rest: Any) -> Any:
        return (for_kind if isinstance(first, kind) else otherwise)(first, *rest)

    def select(first: Any, *_: Any) -> Function:
        return for_kind if first.instance_class is kind else otherwise

    overload(choose, jit_options=_INNER_OPTIONS, strict=False)(select)
    return cast(Function, choose)
