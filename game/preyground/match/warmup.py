"""Compiles a game's kernels in other processes, so that a window can keep drawing meanwhile."""

import subprocess
import sys
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Final

from preyground.match.setup import Setup
from preyground.worlds.cache import kernel_folder

# Each part is compiled by a process of its own.
PLAY, HUNTERS, REHEARSAL = "play", "hunters", "rehearsal"
DIRECTOR: Final = "director"

Part = tuple[str, str]  # a game and one of the above


def parts_of(setup: Setup) -> list[Part]:
    game, learner, opponents = ((name or "").strip().lower() for name in (setup.game, setup.learner, setup.opponents))
    needs = {PLAY: True, HUNTERS: learner == DIRECTOR or opponents == HUNTERS, REHEARSAL: learner == DIRECTOR}
    return [(game, part) for part, is_needed in needs.items() if is_needed]


def is_compiled(part: Part) -> bool:
    return _marker(part).exists()


class Compiler:
    def __init__(self) -> None:
        self._processes: dict[Part, subprocess.Popen[bytes]] = {}

    def prepare(self, setup: Setup) -> float:
        """Starts on what the setup lacks, drops work on other games, and returns the share that is ready.

        A part whose process failed counts as ready: it then compiles in this one, which shows the error.
        """
        parts = parts_of(setup)
        lacking = [part for part in parts if part not in self._processes and not is_compiled(part)]
        if lacking:
            self.cancel(sparing=parts[0][0])
        for part in lacking:
            self._processes[part] = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, *part],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
        return sum(part not in self._processes or self._processes[part].poll() is not None for part in parts) / len(parts)

    def cancel(self, sparing: str = "") -> None:
        for part in [part for part in self._processes if part[0] != sparing]:
            process = self._processes.pop(part)
            process.kill()
            process.wait()


@cache
def _marker(part: Part) -> Path:
    return kernel_folder(part[0]) / f"{part[1]}-numba-{version('numba')}"


def _compile(game: str, part: str) -> None:
    from preyground.learning.simulate import play_rounds
    from preyground.match.build import build_match, open_world
    from preyground.store.teams import find_team

    if part == REHEARSAL:  # without a match, which would compile the hunters' part over again
        from preyground.learning.director.model import PlayerModel

        world = open_world(Setup(game))
        assert world.directing is not None
        model = PlayerModel(world, world.directing)
        play_rounds(world, find_team(world, HUNTERS), model.fit.player, seed=0, count=1)
    else:
        match = build_match(Setup(game, learner=DIRECTOR if part == HUNTERS else None))
        match.tick()
    _marker((game, part)).touch()


if __name__ == "__main__":
    _compile(*sys.argv[1:])
