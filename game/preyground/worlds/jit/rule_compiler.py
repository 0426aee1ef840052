"""Spares numba work that rules do not need, which is two fifths of a first start.

Numba optimises every function with all that it calls, and makes machine code of it. A rule only ever runs
inlined in a kernel, so here it stays as LLVM's IR until the kernel is compiled. The names that begin with
an underscore are private ones of numba's; tests/test_kernels.py watches them.
"""

from types import SimpleNamespace
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.datamodel import default_manager
from numba.core.datamodel.models import TupleModel

# Rules have no `with` block, closure or array expression, and looking for those takes time.
_UNUSED_PASSES = (
    "with_lifting",
    "inline_closure_likes",
    "nopython_rewrites",
    "make_function_op_code_to_jit_function",
)


class RuleCompiler(Compiler):  # type: ignore[misc]
    expects_short_loops = False

    def define_pipelines(self) -> Any:
        library = _ShortLoopLibrary if self.expects_short_loops else _LinkOnlyLibrary
        self.state.library = library(self.state.targetctx.codegen(), self.state.func_id.func_qualname)
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [each for each in pipeline.passes if each[0].name() not in _UNUSED_PASSES]
        pipeline.finalize()
        return [pipeline]


class ShortLoopCompiler(RuleCompiler):
    expects_short_loops = True


class _LinkOnlyLibrary(JITCodeLibrary):  # type: ignore[misc]
    @property
    def codegen(self) -> Any:
        """With no machine code there is nowhere to store a function's environment, and rules use none."""
        return SimpleNamespace(set_env=lambda name, environment: None)

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        self._finalized = True


class _ShortLoopLibrary(_LinkOnlyLibrary):
    def add_ir_module(self, module: Any) -> None:
        """Tells LLVM not to vectorise or unroll a loop of unknown length: for four ghosts, it is slower."""
        one = ir.IntType(32)(1)
        hints = [
            module.add_metadata(["llvm.loop.unroll.runtime.disable"]),
            module.add_metadata(["llvm.loop.vectorize.width", one]),
            module.add_metadata(["llvm.loop.interleave.count", one]),
        ]
        loop = module.add_metadata(hints)
        loop.operands = (loop, *hints)  # LLVM wants a loop's node to begin with itself
        for function in module.functions:
            for block in function.blocks:
                if isinstance(block.terminator, ir.Branch | ir.ConditionalBranch):
                    block.terminator.set_metadata("llvm.loop", loop)
        super().add_ir_module(module)


class _WholeTuple(TupleModel):  # type: ignore[misc]
    """Is passed as one value. Numba would take a board or a state apart, into hundreds of arguments."""

    def get_argument_type(self) -> Any:
        return self.get_value_type()

    def as_argument(self, builder: Any, value: Any) -> Any:
        return value

    from_argument = as_argument


def _tuple_model(manager: Any, kind: Any) -> Any:
    """A plug-in's own tuples keep numba's way, as its cached kernels expect."""
    is_ours = kind.instance_class.__module__.startswith("preyground.")
    return (_WholeTuple if is_ours else TupleModel)(manager, kind)


default_manager.register(types.NamedTuple, _tuple_model)
