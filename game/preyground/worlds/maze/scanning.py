"""Scans a row of path distances for the nearest pellet or pill.

These loops are half of a rehearsed step if they run a cell at a time, and whether LLVM vectorises them
differs between its versions. So kernels get explicit vector instructions, which it fits to any processor.
"""

from typing import Any, Final

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload

from preyground.worlds.jit.compiling import rule, signed
from preyground.worlds.maze.graph import FAR, Distances

LANES: Final = 16


@rule
def scan(distances: Distances, absent: Distances, bounds: Distances) -> tuple[int, int]:
    """Of the cells where `absent` is 0 and the distance is under its bound: the least one, and their number.

    With no such cell the least is FAR. The other two arrays are at least as long as `absent`.
    """
    if len(absent) >= LANES:
        return scan_blocks(distances, absent, bounds)
    return scan_cells(distances, absent, bounds)


def scan_blocks(distances: Distances, absent: Distances, bounds: Distances) -> tuple[int, int]:
    """In a kernel this is `_emit`."""
    return scan_cells(distances, absent, bounds)


@rule
def scan_cells(distances: Distances, absent: Distances, bounds: Distances) -> tuple[int, int]:
    least, count = FAR, 0
    for cell in range(len(absent)):
        distance = signed(distances[cell] | absent[cell])
        if distance < bounds[cell]:
            least, count = min(least, distance), count + 1
    return least, count


def _emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    arrays = [
        context.make_array(kind)(context, builder, each)
        for kind, each in zip(signature.args, arguments, strict=True)
    ]
    size, short, vector = arrays[1].nitems, ir.IntType(16), ir.VectorType(ir.IntType(16), LANES)
    far, whole = ir.Constant(vector, [FAR] * LANES), size.type
    least, count = (cgutils.alloca_once_value(builder, start) for start in (far, ir.Constant(vector, None)))

    def take_block(first: Any, is_new: Any = None) -> None:
        distances, absent, bounds = (
            builder.load(builder.bitcast(builder.gep(array.data, [first]), vector.as_pointer()), align=2)
            for array in arrays
        )
        distances = builder.or_(distances, absent)
        counts = builder.icmp_unsigned("<", distances, bounds)
        counted, so_far = builder.select(counts, distances, far), builder.load(least)
        builder.store(builder.select(builder.icmp_unsigned("<", counted, so_far), counted, so_far), least)
        counts = counts if is_new is None else builder.and_(counts, is_new)
        builder.store(builder.add(builder.load(count), builder.zext(counts, vector)), count)

    def reduced(operation: str, lanes: Any) -> Any:
        name = f"llvm.vector.reduce.{operation}.v{LANES}i16"
        function = cgutils.get_or_insert_function(builder.module, ir.FunctionType(short, [vector]), name)
        return builder.zext(builder.call(function, [builder.load(lanes)]), ir.IntType(64))

    with cgutils.for_range(builder, builder.udiv(size, whole(LANES))) as loop:
        take_block(builder.mul(loop.index, whole(LANES)))
    # The last block overlaps the one before, so only its new lanes are counted.
    left_over = builder.insert_element(far, builder.trunc(builder.urem(size, whole(LANES)), short), short(0))
    left_over = builder.shuffle_vector(
        left_over, far, ir.Constant(ir.VectorType(ir.IntType(32), LANES), None)
    )
    from_the_end = ir.Constant(vector, list(range(LANES))[::-1])
    take_block(builder.sub(size, whole(LANES)), builder.icmp_unsigned("<", from_the_end, left_over))
    return context.make_tuple(builder, signature.return_type, [reduced("umin", least), reduced("add", count)])


def _vectorised(typing_context: Any, distances: Any, absent: Any, bounds: Any) -> Any:
    is_fit = all(each.dtype == types.uint16 and each.layout == "C" for each in (distances, absent, bounds))
    return (types.UniTuple(types.int64, 2)(distances, absent, bounds), _emit) if is_fit else None


_scan_vectorised = intrinsic(_vectorised)
overload(scan_blocks, jit_options={"_nrt": False, "forceinline": True}, strict=False)(
    lambda distances, absent, bounds: (
        lambda distances, absent, bounds: _scan_vectorised(distances, absent, bounds)
    )
)
