"""What both kinds of environment share: a match cut into episodes, and pictures of it."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any, Final

import numpy as np
from gymnasium.error import InvalidAction, ResetNeeded
from gymnasium.spaces import Box, Space
from numpy.typing import NDArray

from preyground.errors import UserError, choose
from preyground.learning.seeds import derive_seed
from preyground.match.build import build_learner, open_world
from preyground.match.match import Match
from preyground.match.setup import Setup
from preyground.worlds.contract.world import World
from preyground.worlds.engine.moves import MOVES
from preyground.worlds.engine.state import OUTCOMES, SURVIVED, Progress, round_entropies
from preyground.worlds.observations.formats import ObservationFormat

if TYPE_CHECKING:
    from preyground.ui.export.monitor import Monitor
    from preyground.ui.export.picture import Camera

RENDER_MODES: Final = ["human", "rgb_array"]
MOST_STEPS_A_SECOND: Final = 8  # when shown
_MOVE_NUMBERS: Final = {number: number for number in range(len(MOVES))}

Info = dict[str, Any]


class Episodes:
    """An episode is one game. A seed starts everything afresh, the opponents' learning included."""

    def __init__(self, setup: Setup, build: Callable[[Setup, World], Match], render_mode: str | None) -> None:
        self.render_mode = render_mode and choose("render mode", render_mode, RENDER_MODES)
        self.match = build(setup, open_world(setup))  # now, so that a bad option is refused at once
        self.steps_a_second = int(min(self.world.ticks_per_second, MOST_STEPS_A_SECOND))
        self.is_running = False
        self._setup, self._build, self._has_begun = setup, build, False

    @property
    def world(self) -> World:
        return self.match.world

    def begin(self, seed: int | None, rng: np.random.Generator) -> None:
        if seed is not None or not self._has_begun:
            setup = self._setup.with_seed(int(rng.integers(2**32) if seed is None else seed))
            self.match = self._build(setup, self._world_for(setup))
        else:
            if self.is_running:
                self._abandon()
            self.match.learner.finish_due_work()
            if self._setup.has_generated_stage and not self.match.learner.must_stay_on_stage:
                self._change_stage()
            self.match.begin_round()
        self.match.learner.stay_copyable()
        self.is_running = self._has_begun = True

    def __getstate__(self) -> dict[str, Any]:
        """A copy makes its own pictures and opens its own window."""
        return {name: value for name, value in vars(self).items() if name not in ("_camera", "_monitor")}

    def check_running(self) -> None:
        if not self.is_running:
            raise ResetNeeded("No episode is running. Call reset() first.")

    def end_round(self) -> tuple[bool, bool, Info]:
        """After a step that ended a round: whether the episode is terminated or truncated, and the facts."""
        last = self.match.rounds[-1:]
        outcome, is_over = int(last["outcome"][0]), bool(last["game_over"][0])
        entropy = float(round_entropies(last, self.match.metric)[0])
        self.is_running = not is_over
        if not is_over:
            self.match.begin_round()  # so that the next action is chosen on the board that it is played on
        info = {"outcome": OUTCOMES[outcome], "lifetime": int(last["lifetime"][0]), "entropy": entropy}
        return is_over and outcome != SURVIVED, is_over and outcome == SURVIVED, info

    def render(self) -> NDArray[np.uint8] | None:
        if self.render_mode is None:
            return None
        picture = self._camera.shoot(self.match.state)
        if self.render_mode == "rgb_array":
            return picture
        self._monitor.show(picture)
        return None

    def close(self) -> None:
        if monitor := vars(self).pop("_monitor", None):
            monitor.close()

    def _world_for(self, setup: Setup) -> World:
        if setup.stage == self.world.options.stage:
            return self.world
        vars(self).pop("_camera", None)
        return open_world(setup)

    def _change_stage(self) -> None:
        """Plug-ins go on as they are, and a learner takes its team along."""
        last, episode = self.match, int(self.match.clock["game"]) + 1
        setup = self._setup.with_seed(stage_seed(last.seed, episode))
        world, learner = self._world_for(setup), last.learner
        if learner.learns:
            learner = build_learner(setup, world, learner.snapshot())
        self.match = Match(world, last.prey, learner, last.seed, episode, last.opponents_plugin)

    def _abandon(self) -> None:
        """Ends a game that is reset half-way as if time had run out, so that the learner sees its end."""
        match = self.match
        match.clock["outcome"], match.clock["game_over"] = SURVIVED, 1
        if match.clock["step"]:
            match.learner.after_play(match.state, match.prey.player, Progress(steps=0, ticks=0, rounds=1))

    @cached_property
    def _camera(self) -> "Camera":
        from preyground.ui.export.picture import Camera

        return Camera(self.world)

    @cached_property
    def _monitor(self) -> "Monitor":
        from preyground.ui.export.monitor import Monitor

        return Monitor(self.world.game.title, self.steps_a_second)


def stage_seed(seed: int, number: int) -> int:
    """For an environment's generated stages. The first is the one that `run` has for this seed."""
    return derive_seed(seed, "episode", number) % 2**48 if number else seed


def check_reset_options(options: Info | None, allowed: str | None = None) -> None:
    """The stage and other options decide the spaces, so they are fixed once an environment is made."""
    if unknown := [name for name in options or () if name != allowed]:
        raise UserError(
            f"reset() takes no option {unknown[0]!r}. "
            "Give the stage and other options when you make the environment."
        )


def observation_box(layout: ObservationFormat) -> Space[Any]:
    return Box(0, 255, layout.shape, np.uint8) if layout.dtype is np.uint8 else unit_box(layout.shape)


def unit_box(shape: tuple[int, ...]) -> Space[Any]:
    return Box(0, 1, shape, np.float32)


def move_of(action: Any) -> int:
    """Kernels check no bounds, so every action is checked here."""
    try:
        return _MOVE_NUMBERS[action.item() if isinstance(action, np.ndarray) else action]
    except (KeyError, TypeError, ValueError):
        moves = ", ".join(f"{number} ({name})" for number, name in enumerate(MOVES))
        raise InvalidAction(f"There is no action {action!r}. Choose from {moves}.") from None
