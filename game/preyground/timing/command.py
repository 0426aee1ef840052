"""Runs `preyground` as a user would, and takes its time and peak memory.

This module is also the small process in between. A child's peak starts from its parent's size, so the
benchmarks cannot start the command themselves.
"""

import json
import os
import subprocess
import sys
from collections.abc import Mapping
from time import perf_counter
from typing import NamedTuple

from preyground.errors import UserError


class Cost(NamedTuple):
    seconds: float
    megabytes: int | None  # None on Windows
    printed: str


def run_command(*words: object, variables: Mapping[str, str] | None = None) -> Cost:
    command = [sys.executable, "-P", "-m", __name__, *map(str, words)]
    done = subprocess.run(command, env={**os.environ, **(variables or {})}, capture_output=True, text=True)
    if done.returncode:
        raise UserError(f"`preyground {' '.join(map(str, words))}` failed:\n{done.stderr.strip()}")
    return Cost(*json.loads(done.stdout))


def _peak_megabytes() -> int | None:
    if sys.platform == "win32":
        return None
    import resource

    unit = 1 if sys.platform == "darwin" else 1024  # bytes
    return round(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * unit / 1e6)


def _watch(words: list[str]) -> int:
    started = perf_counter()
    done = subprocess.run([sys.executable, "-P", "-m", "preyground", *words], stdout=subprocess.PIPE)
    print(json.dumps([perf_counter() - started, _peak_megabytes(), done.stdout.decode(errors="replace")]))
    return done.returncode


if __name__ == "__main__":
    sys.exit(_watch(sys.argv[1:]))
