"""Simulated games with a team that does not learn, at once or in slices for the frame loop."""

from collections.abc import Generator
from time import perf_counter
from typing import Final

from preyground.worlds.contract.world import World
from preyground.worlds.engine.seats import Player, Team
from preyground.worlds.engine.state import UNLIMITED, Progress, Records, State, new_rounds

SLICE_SECONDS: Final = 0.0002
_LEAST_SLICE_STEPS: Final = 4


def play_rounds(world: World, team: Team, player: Player, seed: int, count: int) -> Records:
    rounds = new_rounds(count)
    world.advance(world.new_state(seed), team, player, rounds)
    return rounds


class SlicedRollouts:
    """Cuts games into slices of about SLICE_SECONDS on this machine. The cuts never change a result."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._steps = _LEAST_SLICE_STEPS
        self.allowance = UNLIMITED  # steps it may still play; at 0 its slices do nothing
        self.steps_played = 0

    def advance(self, state: State, team: Team, player: Player, rounds: Records, max_steps: int) -> Progress:
        """`World.advance`, within the allowance."""
        progress = self._world.advance(state, team, player, rounds, min(max_steps, self.allowance))
        self.allowance -= progress.steps
        self.steps_played += progress.steps
        return progress

    def play_rounds(
        self, team: Team, player: Player, seed: int, count: int
    ) -> Generator[None, None, Records]:
        rounds, state, finished = new_rounds(count), self._world.new_state(seed), 0
        play = self._world.bind_sides(state, team, player, rounds) if count else None
        while play and finished < count:
            yield
            started = perf_counter()
            steps, _, ended = play(rounds[finished:], min(self._steps, self.allowance), UNLIMITED)
            self.allowance -= steps
            self.steps_played += steps
            finished += ended
            fitting = int(steps * SLICE_SECONDS / max(perf_counter() - started, 1e-7))
            if finished < count:  # the last slice is cut short, so its time says little
                self._steps = max(_LEAST_SLICE_STEPS, min(fitting, 2 * self._steps))
        return rounds
