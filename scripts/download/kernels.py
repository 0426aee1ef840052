"""Compiles every kernel that the cache lacks, and copies them all to the folder that is its argument."""

import gc
import os
import shutil
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from launcher import BASELINE_PROCESSOR

os.environ.update(BASELINE_PROCESSOR)  # before numba is imported

from preyground.match import warmup
from preyground.worlds.jit.cache import WORLDS, kernel_folder
from preyground.worlds.registry import GAMES


def compile_game(game: str) -> None:
    gc.disable()  # it slows numba by a fifth
    for _, part in warmup.all_parts(game, with_rare=True):
        if not warmup.is_compiled((game, part)):
            warmup.compile_part(game, part)
            print(f"  compiled {game} {part}", flush=True)


if __name__ == "__main__":
    with ProcessPoolExecutor(len(GAMES), get_context("spawn")) as pool:
        list(pool.map(compile_game, GAMES))
    for package in WORLDS.glob("*/__init__.py"):
        folder = kernel_folder(package.parent.name)
        if any(folder.iterdir()):
            shutil.copytree(folder, Path(sys.argv[1]) / folder.name)
