"""The wait for kernels before a headless command's first use."""

import sys
from contextlib import AbstractContextManager, nullcontext
from time import sleep

from preyground.match.setup import Setup
from preyground.match.warmup import Compiler, is_compiled, parts_of

SECONDS_BETWEEN_LOOKS = 0.05


def compile_first(setup: Setup) -> None:
    """In other processes: they work side by side, and the compiler's memory goes when they do."""
    if all(map(is_compiled, parts_of(setup))):
        return
    compiler = Compiler()
    try:
        with _spinner("Compiling the rules. This happens once for each game and learner."):
            compiler.prepare(setup)
            while not compiler.has_finished(setup):
                sleep(SECONDS_BETWEEN_LOOKS)
    finally:
        compiler.cancel()


def _spinner(words: str) -> AbstractContextManager[object]:
    from rich.console import Console

    return Console(stderr=True).status(words) if sys.stderr.isatty() else nullcontext()
