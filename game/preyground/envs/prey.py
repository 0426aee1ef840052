"""The Gymnasium environment: you are the prey."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Discrete
from numpy.typing import NDArray

from preyground.envs.episodes import (
    MOST_STEPS_A_SECOND,
    RENDER_MODES,
    Episodes,
    Info,
    check_reset_options,
    move_of,
    observation_box,
)
from preyground.errors import UserError
from preyground.match.build import build_match
from preyground.match.generated.stages import with_stage_kept
from preyground.match.options import parse_setup
from preyground.match.setup import HUMAN, Setup
from preyground.worlds.contract.game import RoundKind
from preyground.worlds.engine.moves import MOVES
from preyground.worlds.engine.stage import Stage
from preyground.worlds.observations.formats import ACTION_MASKS, Observation, observation_kind


def prey_setup(game: str, learner: str = "off", **options: Any) -> Setup:
    if "mode" in options:
        raise UserError("An environment plays a game by its own rules. Leave out the option 'mode'.")
    if "player" in options:
        raise UserError("In this environment you are the player. Leave out the option 'player'.")
    round_kind = options.pop("round", None) or RoundKind.PAPER
    setup = parse_setup(game, player=HUMAN, learner=learner, round=round_kind, **with_stage_kept(options))
    if setup.has_generated_stage and setup.learner_kind.rehearses:
        raise UserError(
            f"The learner '{setup.learner}' rehearses on one stage, and stage='generated' changes it every "
            "episode. Choose a fixed stage, or another learner."
        )
    return setup


class PreyEnv(gymnasium.Env[Observation, np.int64]):
    """One game against fixed or learning opponents.

    ## Actions
    0 up, 1 down, 2 left, 3 right, 4 stay. One action lasts one step of the game.

    ## Observations
    With `observation="planes"`, the default, a plane [y, x] for each kind of thing in a maze. With "vector",
    a flat row. Both hold numbers in [0, 1], and `observed` names each plane or entry. With "pixels", a small
    RGB picture of bytes.

    ## Rewards
    The points scored in the step.

    ## Episode end
    Terminated when the game is won or lost; truncated when its time runs out. The step that ends a round
    has its `outcome`, `lifetime` and `entropy` in `info`.

    ## Arguments
    Those of `preyground run`: stage, opponents, learner (here `off` by default), round, dogs and so on.
    Opponents go on learning from one `reset()` to the next; `reset(seed=...)` starts them afresh.
    With `stage="generated"`, each episode has a new stage.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": MOST_STEPS_A_SECOND}  # noqa: RUF012 (Gymnasium's)

    def __init__(
        self,
        game: str,
        render_mode: str | None = None,
        learner: str = "off",
        observation: str = "planes",
        **options: Any,
    ) -> None:
        setup, self._kind = prey_setup(game, learner, **options), observation_kind(observation)
        self.episodes = Episodes(setup, build_match, render_mode)
        world = self.episodes.world
        self.render_mode = self.episodes.render_mode
        self.metadata = {**self.metadata, "render_fps": self.episodes.steps_a_second}
        self.observed = world.format_of(self._kind).names
        self.observation_space = observation_box(world.format_of(self._kind))
        self.action_space = Discrete(len(MOVES))

    @property
    def stage(self) -> Stage:
        """That of the current episode."""
        return self.episodes.world.options.stage

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each action that is open now, as `action_space.sample(mask)` takes it."""
        mask: NDArray[np.int8] = ACTION_MASKS[self.episodes.world.legal_moves(self.episodes.match.state)]
        return mask.copy()

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        check_reset_options(options)
        super().reset(seed=seed)
        self.episodes.begin(seed, self.np_random)
        return self._observe(), {}

    def step(self, action: np.int64 | int) -> tuple[Observation, float, bool, bool, Info]:
        self.episodes.check_running()
        match = self.episodes.match
        before = match.clock["score"]
        progress = match.step(move_of(action))
        reward = float(match.clock["score"] - before)
        terminated, truncated, info = self.episodes.end_round() if progress.rounds else (False, False, {})
        return self._observe(), reward, terminated, truncated, info

    def render(self) -> Any:
        return self.episodes.render()

    def close(self) -> None:
        self.episodes.close()

    def _observe(self) -> Observation:
        if self.render_mode == "human":
            self.render()
        return self.episodes.world.observe(self.episodes.match.state, self._kind)
