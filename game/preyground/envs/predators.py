"""The PettingZoo parallel environment: you are the predators."""

from collections.abc import Mapping
from typing import Any, Final

import numpy as np
from gymnasium.error import InvalidAction
from gymnasium.spaces import Dict, Discrete, Space
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from preyground.envs.episodes import RENDER_MODES, Episodes, Info, check_reset_options, move_of, unit_box
from preyground.errors import UserError, choose
from preyground.learning.learner import Learner
from preyground.match.controllers import find_prey
from preyground.match.generated.stages import with_stage_kept
from preyground.match.match import Match
from preyground.match.options import parse_setup
from preyground.match.setup import RULE_TYPES, Setup
from preyground.worlds.contract.world import World
from preyground.worlds.engine.moves import MOVES
from preyground.worlds.engine.seats import FOLLOWERS, scripted_team
from preyground.worlds.observations.formats import ACTION_MASKS, VECTOR, Observation, observation_kind

REWARDS: Final = {"caught": 1.0, "won": -1.0}
MOST_STEPS_A_DECISION: Final = 4
_OPTIONS: Final = ("stage", "player", "round", "dogs", *RULE_TYPES)
OBSERVATIONS: Final = ("planes", "vector")

Observations = dict[str, Any]


def _build(setup: Setup, world: World) -> Match:
    learner = Learner(scripted_team(FOLLOWERS, world.opponent_count))
    return Match(world, find_prey(world, setup), learner, setup.seed)


class PredatorsEnv(ParallelEnv):  # type: ignore[misc]
    """One game as the opponents, against a bot or a plug-in.

    ## Actions
    For each agent: 0 up, 1 down, 2 left, 3 right, 4 stay. Where the rules forbid a move, the agent makes a
    legal one. A step lasts until the agents have moved, in which time the prey may move more than once.

    ## Observations
    `field` is what the prey's environment shows, and `own` says which opponent the agent is: x and y first.
    With `observation="vector"` it is one flat row: the prey's `vector`, and then `own`.

    ## Rewards
    Shared: 1 for each catch, and -1 for each round that the prey wins.

    ## Episode end
    For all agents at once, as in the prey's environment, and with the same `info`.

    ## Arguments
    stage, player, round, dogs and the rules, as in `preyground run`.
    """

    def __init__(
        self, game: str, render_mode: str | None = None, observation: str = "planes", **options: Any
    ) -> None:
        self._kind = observation_kind(choose("observation", observation, OBSERVATIONS))
        options = {choose("option", name, _OPTIONS): value for name, value in options.items()}
        setup = parse_setup(game, **with_stage_kept(options))
        if setup.is_human:
            raise UserError("A human needs a window. Choose a bot or a plug-in.")
        self._rng = np.random.default_rng()
        self.episodes = Episodes(setup, _build, render_mode)
        world = self.episodes.world
        self.render_mode = self.episodes.render_mode
        self.metadata = {
            "name": f"preyground_{world.game.name}_v0",
            "render_modes": RENDER_MODES,
            "render_fps": self.episodes.steps_a_second,
        }
        self.observed = world.format_of(self._kind).names
        self.possible_agents = [f"{world.game.opponent}_{number}" for number in range(world.opponent_count)]
        self.agents: list[str] = []
        field, own = self.state().shape, world.locate(self.episodes.match.state).shape[1:]
        self.state_space = unit_box(field)
        self.observation_spaces = {
            agent: unit_box((field[0] + own[0],))
            if self._kind == VECTOR
            else Dict(field=unit_box(field), own=unit_box(own))
            for agent in self.possible_agents
        }
        self.action_spaces = {agent: Discrete(len(MOVES)) for agent in self.possible_agents}

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observations, dict[str, Info]]:
        check_reset_options(options, allowed="options")  # PettingZoo's API test passes this dummy key
        self.episodes.begin(seed, self._rng)
        self.agents = list(self.possible_agents)
        return self._observe(), {agent: {} for agent in self.agents}

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], dict[str, Info]]:
        self.episodes.check_running()
        agents, match = self.agents, self.episodes.match
        if actions.keys() != set(agents):
            raise InvalidAction(f"Give one action to each of {', '.join(agents)}, not to {list(actions)}.")
        for place, move in enumerate([move_of(actions[agent]) for agent in agents]):
            match.steer_opponent(place, move)
        moves_before = match.clock["visits"]
        for _ in range(MOST_STEPS_A_DECISION):
            match.step()
            if match.round_over or match.clock["visits"] != moves_before:
                break
        terminated, truncated, info = self.episodes.end_round() if match.round_over else (False, False, {})
        self.agents = agents if self.episodes.is_running else []
        return (
            self._observe(),
            dict.fromkeys(agents, REWARDS.get(info.get("outcome", ""), 0.0)),
            dict.fromkeys(agents, terminated),
            dict.fromkeys(agents, truncated),
            {agent: dict(info) for agent in agents},
        )

    def action_masks(self) -> dict[str, NDArray[np.int8]]:
        """For each agent, 1 for each action that is open to it now."""
        moves = self.episodes.world.opponents_legal_moves(self.episodes.match.state)
        return dict(zip(self.possible_agents, ACTION_MASKS[moves], strict=True))

    def state(self) -> Observation:
        return self.episodes.world.observe(self.episodes.match.state, self._kind)

    def render(self) -> Any:
        return self.episodes.render()

    def close(self) -> None:
        self.episodes.close()

    def _observe(self) -> Observations:
        if self.render_mode == "human":
            self.render()
        field, places = self.state(), self.episodes.world.locate(self.episodes.match.state)
        return {
            agent: np.concatenate([field, own])
            if self._kind == VECTOR
            else {"field": field.copy(), "own": own}
            for agent, own in zip(self.possible_agents, places, strict=True)
        }
