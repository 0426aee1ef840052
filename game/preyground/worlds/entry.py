"""A kernel's door for callers that have checked their own arguments."""

from collections.abc import Callable
from typing import Any, cast


def entry_point(kernel: Any, arguments: tuple[Any, ...]) -> Callable[..., Any]:
    """The kernel compiled for the types of these arguments.

    Called as usual, numba works out the type of every array in every tuple, which takes ten times as long
    as the step that follows.
    """
    import numba  # the contract is read by menus too, which should not wait for numba

    if not hasattr(kernel, "compile"):  # NUMBA_DISABLE_JIT
        return cast(Callable[..., Any], kernel)
    return cast(Callable[..., Any], kernel.compile(tuple(map(numba.typeof, arguments))))
