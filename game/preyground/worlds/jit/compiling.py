"""The decorators that turn rules into machine code.

Kernels allocate nothing, so they are compiled without numba's reference counting, which would otherwise
cost more than the rules do. Scratch space lives in the state.
"""

import operator
from collections.abc import Callable
from functools import singledispatch
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import intrinsic, overload, register_jitable

from preyground.worlds.jit.cache import kernel_folder, shipped_folder
from preyground.worlds.jit.interpreting import interpreted
from preyground.worlds.jit.kernel_files import KernelCache, KernelFiles
from preyground.worlds.jit.rule_compiler import RuleCompiler, ShortLoopCompiler

Function = TypeVar("Function", bound=Callable[..., Any])
# Kernels cast an index to an unsigned type where it pays: numba then skips its test for a negative one.
Index = int | np.integer[Any]
if TYPE_CHECKING:  # to the type checker, a cast between kinds of integer leaves an int
    unsigned: Callable[[Any], int]
    signed: Callable[[Any], int]
else:
    unsigned, signed = np.uint32, np.int64

_OPTIONS = {"_nrt": False, "error_model": "numpy"}
_INNER_OPTIONS = {**_OPTIONS, "forceinline": True, "no_cfunc_wrapper": True, "pipeline_class": RuleCompiler}


def kernel(function: Function) -> Function:
    """A function that Python calls: compiled on first use and cached on disk."""
    if numba.config.DISABLE_JIT:
        return cast(Function, interpreted(function))
    package = function.__module__.split(".")[2]
    name = f"{function.__module__}.{function.__name__}"
    compiled: Any = numba.njit(nogil=True, no_cfunc_wrapper=True, **_OPTIONS)(function)
    compiled._cache = KernelCache(
        function, KernelFiles(kernel_folder(package), shipped_folder(package), name)
    )
    return cast(Function, compiled)


def rule(function: Function) -> Function:
    """A function that kernels call: compiled into each of them. Its loops are taken to be short."""
    options = {**_INNER_OPTIONS, "pipeline_class": ShortLoopCompiler}
    return cast(Function, register_jitable(**options)(function))


def long_loop_rule(function: Function) -> Function:
    """A rule with a loop over many items, such as a maze's cells, which LLVM may vectorise."""
    return cast(Function, register_jitable(**_INNER_OPTIONS)(function))


def hook(function: Function) -> Function:
    """Declares a function that shared rules call, and that each game `implements`."""
    return cast(Function, singledispatch(function))


def implements(declared: Any, board_class: type) -> Callable[[Function], Function]:
    """A game's version of a hook in shared compiled code, chosen by the class of the first argument."""

    def register(function: Function) -> Function:
        def select(board: Any, *_: Any) -> Function | None:
            return function if getattr(board, "instance_class", None) is board_class else None

        declared.register(board_class, function)
        overload(declared, jit_options=_INNER_OPTIONS, strict=False)(select)
        return function

    return register


def row_of(arrays: Any, index: int) -> Any:
    """A NamedTuple of stacked arrays, as the same class with row `index` of each."""
    return arrays._make(array[index] for array in arrays)


def _compiled_row_of(typing_context: Any, arrays: Any, index: Any) -> Any:
    rows = [each.copy(ndim=each.ndim - 1) for each in arrays.types]
    result = numba.types.BaseTuple.from_types(rows, arrays.instance_class)

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        values = []
        for name, row, whole in zip(arrays.fields, rows, arrays.types, strict=True):
            array = context.get_getattr(arrays, name)(context, builder, arrays, arguments[0], name)
            values.append(
                context.get_function(operator.getitem, row(whole, index))(builder, (array, arguments[1]))
            )
        return context.make_tuple(builder, result, values)

    return result(arrays, index), emit


if not numba.config.DISABLE_JIT:
    row_of = intrinsic(_compiled_row_of)


def either(kind: type, for_kind: Function, otherwise: Function) -> Function:
    """A rule that is one of two, by the class of its first argument. Only the one in use is compiled."""

    def choose(first: Any, *rest: Any) -> Any:
        return (for_kind if isinstance(first, kind) else otherwise)(first, *rest)

    def select(first: Any, *_: Any) -> Function:
        return for_kind if first.instance_class is kind else otherwise

    overload(choose, jit_options=_INNER_OPTIONS, strict=False)(select)
    return cast(Function, choose)
