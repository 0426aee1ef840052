"""Short vectors that kernels work on with SIMD instructions, such as one number for each move.

Numba compiles a short loop to scalar code full of branches, and whether LLVM vectorises a long one differs
between its versions. So the busiest rules use these vectors, which LLVM fits to any processor. In plain
Python a vector is a NumPy array, and each function's body says what its compiled form does.

The operators are + - * / & | < <= > >= ==, and indexing. Two vectors must have one length and one element
type. A scalar is converted to the vector's element type. A length must be a constant.
"""

import operator
from collections.abc import Callable
from functools import reduce
from typing import Any, TypeVar

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, models, register_model
from numpy.typing import NDArray

Vector = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])
_LANE = ir.IntType(32)


class _Vector(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any, count: int) -> None:
        self.dtype, self.count = dtype, count
        super().__init__(f"{dtype}x{count}")


@register_model(_Vector)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _Vector) -> None:
        super().__init__(manager, kind, ir.VectorType(manager[kind.dtype].get_value_type(), kind.count))


class _Call:
    """One call of a vector function in a kernel, as LLVM's instructions are written for it."""

    def __init__(self, context: Any, builder: Any, signature: Any, values: Any) -> None:
        self.context, self.builder, self.kinds, self.values = context, builder, signature.args, values
        self.result = context.get_value_type(signature.return_type)

    def operands(self, first: int = 0) -> list[Any]:
        """The arguments from `first` on as vectors, with a scalar repeated in every lane."""
        kind, found = _among(*self.kinds[first:]), []
        for each, value in zip(self.kinds[first:], self.values[first:], strict=True):
            if each != kind:
                value = self.filled(kind, [self.context.cast(self.builder, value, each, kind.dtype)])
                value = self.shuffled(value, [0] * kind.count)
            found.append(value)
        return found

    def filled(self, kind: _Vector, scalars: list[Any]) -> Any:
        vector = ir.Constant(self.context.get_value_type(kind), None)
        for lane, scalar in enumerate(scalars):
            vector = self.builder.insert_element(vector, scalar, _LANE(lane))
        return vector

    def shuffled(self, vector: Any, lanes: list[int]) -> Any:
        order = ir.Constant(ir.VectorType(_LANE, len(lanes)), lanes)
        return self.builder.shuffle_vector(vector, vector, order)

    def address(self, vector_type: Any) -> Any:
        """Of the lanes that begin at the second argument, in the array that is the first."""
        context, builder = self.context, self.builder
        array = context.make_array(self.kinds[0])(context, builder, self.values[0])
        start = context.cast(builder, self.values[1], self.kinds[1], types.intp)
        if context.enable_boundscheck:
            for index in (start, builder.add(start, start.type(vector_type.count - 1))):
                cgutils.do_boundscheck(context, builder, index, array.nitems)
        return builder.bitcast(builder.gep(array.data, [start]), vector_type.as_pointer())

    def apply(self, name: str, left: Any, right: Any) -> Any:
        """An instruction by its name, a comparison by its sign, or "min" or "max". Integers are unsigned."""
        is_float = not isinstance(left.type.element, ir.IntType)
        if name in ("min", "max"):
            return self.builder.select(self.apply("<" if name == "min" else ">", left, right), left, right)
        if name.isidentifier():
            return getattr(self.builder, "f" * is_float + name)(left, right)
        return (self.builder.fcmp_ordered if is_float else self.builder.icmp_unsigned)(name, left, right)

    def fold(self, name: str) -> Any:
        """Combines the vector's halves, and then the halves of the result, down to one lane."""
        (vector,) = self.values
        while half := vector.type.count // 2:
            vector = self.apply(name, *(self.shuffled(vector, [*range(at, at + half)]) for at in (0, half)))
        return self.builder.extract_element(vector, _LANE(0))

    def as_integer(self) -> Any:
        return self.builder.bitcast(self.values[0], ir.IntType(self.kinds[0].count))


def _among(*kinds: Any) -> Any:
    """The one type of vector among the arguments, or None."""
    vectors = {kind for kind in kinds if isinstance(kind, _Vector)}
    return vectors.pop() if len(vectors) == 1 else None


def _mask_for(*kinds: Any) -> Any:
    return (kind := _among(*kinds)) and _Vector(types.boolean, kind.count)


def _sized(dtype: Any, count: Any) -> Any:
    return _Vector(dtype, count.literal_value) if isinstance(count, types.IntegerLiteral) else None


def _compiled(
    result_type: Callable[..., Any], emit: Callable[[_Call], Any], *accepted: tuple[Any, ...]
) -> Callable[[Function], Function]:
    """Gives a function its compiled form. `result_type` takes the arguments' types, and may refuse: None."""

    def register(function: Function) -> Function:
        class Template(AbstractTemplate):  # type: ignore[misc]
            key = function

            def generic(self, kinds: Any, _: Any) -> Any:
                result = result_type(*kinds)
                return None if result is None else result(*kinds)

        infer_global(function, types.Function(Template))
        for kinds in accepted or [(types.VarArg(types.Any),)]:
            lower_builtin(function, *kinds)(lambda *call: emit(_Call(*call)))
        return function

    return register


def _lanewise(name: str) -> Callable[[_Call], Any]:
    return lambda call: call.apply(name, *call.operands())


_PAIRS = ((_Vector, _Vector), (_Vector, types.Number), (types.Number, _Vector))
for _name in ("add", "sub", "mul", "and_", "or_"):
    _compiled(_among, _lanewise(_name), *_PAIRS)(getattr(operator, _name))
_compiled(_among, _lanewise("div"), *_PAIRS)(operator.truediv)
for _name, _sign in {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "=="}.items():
    _compiled(_mask_for, _lanewise(_sign), *_PAIRS)(getattr(operator, _name))
_compiled(
    lambda vector, _: vector.dtype if isinstance(vector, _Vector) else None,
    lambda call: call.builder.extract_element(*call.values),
    (_Vector, types.Integer),
)(operator.getitem)


@_compiled(
    lambda array, _, count: _sized(array.dtype, count) if array.layout == "C" else None,
    lambda call: call.builder.load(call.address(call.result), align=1),
)
def load(array: NDArray[Any], start: int, count: int) -> Vector:
    """`start` counts through the whole array, row after row."""
    return array.ravel()[start : start + count].copy()


@_compiled(
    lambda array, _, vector: types.none if (array.layout, array.dtype) == ("C", vector.dtype) else None,
    lambda call: call.builder.store(call.values[2], call.address(call.values[2].type), align=1) and None,
)
def store(array: NDArray[Any], start: int, vector: Vector) -> None:
    array.ravel()[start : start + len(vector)] = vector


@_compiled(
    lambda scalars, count: _sized(scalars.dtype, count),
    lambda call: call.filled(
        _sized(call.kinds[0].dtype, call.kinds[1]), cgutils.unpack_tuple(call.builder, call.values[0])
    ),
)
def vector_of(scalars: tuple[Any, ...], count: int) -> Vector:
    """The scalars, which have one type, and then zeros."""
    return np.pad(scalars, (0, count - len(scalars)))


def _emit_conversion(call: _Call) -> Any:
    source = call.kinds[0].dtype
    name = "fpext" if isinstance(source, types.Float) else "sitofp" if source == types.int32 else "uitofp"
    return getattr(call.builder, name)(call.values[0], call.result)


@_compiled(lambda vector, to: _Vector(to.instance_type, vector.count), _emit_conversion)
def widen(vector: Vector, float_type: type) -> Vector:
    """A mask, integers or floats as floats that hold them exactly."""
    return vector.astype(float_type)


@_compiled(
    lambda _, *rest: _among(*rest), lambda call: call.builder.select(call.values[0], *call.operands(1))
)
def where(mask: Vector, chosen: Vector | float, otherwise: Vector | float) -> Vector:
    return np.where(mask, chosen, otherwise)


def _emit_square_root(call: _Call) -> Any:
    name = f"llvm.sqrt.v{call.result.count}{call.result.element.intrinsic_name}"
    function = cgutils.get_or_insert_function(
        call.builder.module, ir.FunctionType(call.result, [call.result]), name
    )
    return call.builder.call(function, call.values)


@_compiled(_among, _emit_square_root)
def square_root(vector: Vector) -> Vector:
    return np.sqrt(vector)


@_compiled(_among, _lanewise("min"))
def minimum(left: Vector, right: Vector | float) -> Vector:
    return np.minimum(left, right)


@_compiled(_among, _lanewise("max"))
def maximum(left: Vector, right: Vector | float) -> Vector:
    return np.maximum(left, right)


@_compiled(lambda vector: vector.dtype, lambda call: call.fold("min"))
def least(vector: Vector) -> Any:
    return vector.min()


@_compiled(lambda vector: vector.dtype, lambda call: call.fold("max"))
def most(vector: Vector) -> Any:
    return vector.max()


@_compiled(lambda vector: vector.dtype, lambda call: call.fold("add"))
def total(vector: Vector) -> Any:
    """Adds in a fixed order, so that every processor rounds alike."""
    while half := len(vector) // 2:
        vector = vector[:half] + vector[half:]
    return vector[0]


@_compiled(
    lambda _: types.int64,
    lambda call: call.builder.zext(
        call.builder.trunc(call.builder.ctpop(call.as_integer()), _LANE), call.result
    ),
)
def count_true(mask: Vector) -> int:
    """Of a mask with 32 lanes or more."""
    return int(mask.sum())


@_compiled(lambda _: types.int64, lambda call: call.builder.zext(call.as_integer(), call.result))
def to_bits(mask: Vector) -> int:
    return sum(1 << lane for lane in range(len(mask)) if mask[lane])


@_compiled(
    lambda _, count: _sized(types.boolean, count),
    lambda call: call.builder.bitcast(
        call.builder.trunc(call.values[0], ir.IntType(call.result.count)), call.result
    ),
)
def to_mask(bits: int, count: int) -> Vector:
    return np.array([bits >> lane & 1 for lane in range(count)], bool)


def _emit_dot(call: _Call) -> Any:
    weights = call.context.make_array(call.kinds[0])(call.context, call.builder, call.values[0]).data
    terms = [
        call.builder.fmul(call.builder.load(call.builder.gep(weights, [_LANE(index)])), value)
        for index, value in enumerate(cgutils.unpack_tuple(call.builder, call.values[1]))
    ]
    return reduce(call.builder.fadd, terms)


@_compiled(lambda *_: types.float64, _emit_dot)
def dot(weights: NDArray[np.float64], values: tuple[float, ...]) -> float:
    """A loop would be slow in a kernel, which indexes a tuple by branching."""
    return float(reduce(operator.add, map(operator.mul, weights, values)))
