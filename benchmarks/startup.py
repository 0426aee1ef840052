"""Seconds from the command to the first frame of play: `python -m benchmarks.startup`."""

import os
import subprocess
import sys
import tempfile
from time import perf_counter

import typer

from preyground.cli import output
from preyground.store.personal import HOME_VARIABLE
from preyground.worlds.cache import CACHE_VARIABLE
from preyground.worlds.registry import GAMES

LEARNERS = {"usual": [], "director": ["--learner", "director"]}


def seconds_to_play(words: list[str], folder: str) -> float:
    variables = {**os.environ, CACHE_VARIABLE: folder, HOME_VARIABLE: folder, "SDL_VIDEODRIVER": "dummy"}
    started = perf_counter()
    subprocess.run(
        [sys.executable, "-m", "preyground", "play", *words, "--frames", "1"], env=variables, check=True
    )
    return perf_counter() - started


def main(game: list[str] | None = None) -> None:
    rows = []
    for name in game or GAMES:
        for learner, words in LEARNERS.items():
            with tempfile.TemporaryDirectory() as folder:
                first = seconds_to_play([name, *words], folder)
                # Quitting at once cuts short the compiling that goes on during play.
                subprocess.run(
                    [sys.executable, "-m", "preyground.match.warmup", name, "rehearsal" if words else "play"],
                    env={**os.environ, CACHE_VARIABLE: folder},
                    check=True,
                )
                rows.append([name, learner, f"{first:.1f}", f"{seconds_to_play([name, *words], folder):.1f}"])
    output.print_table(
        "Seconds to the first frame of play", rows, ["Game", "Learner", "First start", "Later"]
    )


if __name__ == "__main__":
    typer.run(main)
