"""Lets kernels take a large NamedTuple by its address, as C takes a struct.

Numba would copy a board or a state, which is hundreds of numbers, into each rule that it is given to. LLVM
removes the copies again, but that work is a sixth of compiling.
"""

from hashlib import sha256
from typing import Any, TypeVar

from llvmlite import ir
from numba import typeof, types
from numba.core import cgutils
from numba.core.imputils import impl_ret_borrowed
from numba.core.typing.templates import AttributeTemplate
from numba.extending import (
    NativeValue,
    infer_getattr,
    lower_getattr_generic,
    models,
    register_model,
    typeof_impl,
    unbox,
)

Class = TypeVar("Class", bound=type)


def by_address(tuple_class: Class) -> Class:
    """Decorates a NamedTuple. A rule reads its fields by name, and cannot index or unpack it."""
    typeof_impl.register(tuple_class)(lambda value, _: _Struct(tuple_class, tuple(map(typeof, value))))
    return tuple_class


class _Struct(types.Type):  # type: ignore[misc]
    """Its attributes are named as those of numba's own type for a NamedTuple."""

    def __init__(self, instance_class: Any, field_types: tuple[Any, ...]) -> None:
        self.instance_class, self.fields, self.types = instance_class, instance_class._fields, field_types
        # The name goes into every call in LLVM's text, so a digest stands for the fields.
        digest = sha256(repr((instance_class, field_types)).encode()).hexdigest()[:16]
        super().__init__(f"{instance_class.__name__}_{digest}")


@register_model(_Struct)
class _Address(models.OpaqueModel):  # type: ignore[misc]
    def from_argument(self, builder: Any, value: Any) -> Any:
        """Tells LLVM that no write to an array changes the struct. An inlined rule need not say it again."""
        if "alwaysinline" not in builder.function.attributes:
            value.add_attribute("noalias")
        return value


def _layout(context: Any, kind: Any) -> Any:
    """A struct within another lies there whole."""
    if isinstance(kind, _Struct):
        return ir.LiteralStructType([_layout(context, each) for each in kind.types])
    return context.get_data_type(kind)


@infer_getattr
class _FieldTypes(AttributeTemplate):  # type: ignore[misc]
    key = _Struct

    def generic_resolve(self, struct: _Struct, name: str) -> Any:
        return dict(zip(struct.fields, struct.types, strict=True)).get(name)


@lower_getattr_generic(_Struct)  # type: ignore[untyped-decorator]
def _read_field(context: Any, builder: Any, struct: _Struct, address: Any, name: str) -> Any:
    number, whole = struct.fields.index(name), builder.bitcast(address, _layout(context, struct).as_pointer())
    field, kind = cgutils.gep_inbounds(builder, whole, 0, number), struct.types[number]
    if isinstance(kind, _Struct):
        return builder.bitcast(field, cgutils.voidptr_t)
    return impl_ret_borrowed(context, builder, kind, context.unpack_value(builder, kind, field))


@unbox(_Struct)  # type: ignore[untyped-decorator]
def _from_python(struct: _Struct, instance: Any, unboxer: Any) -> Any:
    """Lays the fields out on the stack, where they stay for the length of the call."""
    context, builder = unboxer.context, unboxer.builder
    native = unboxer.unbox(types.Tuple(struct.types), instance)
    whole = cgutils.alloca_once(builder, _layout(context, struct))
    for number, kind in enumerate(struct.types):
        field, value = (
            cgutils.gep_inbounds(builder, whole, 0, number),
            builder.extract_value(native.value, number),
        )
        if isinstance(kind, _Struct):
            builder.store(builder.load(builder.bitcast(value, field.type)), field)
        else:
            context.pack_value(builder, kind, value, field)
    return NativeValue(builder.bitcast(whole, cgutils.voidptr_t), native.is_error, native.cleanup)
