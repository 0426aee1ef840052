"""Steps a second through gymnasium.make and PettingZoo, with random actions and resets counted in."""

from importlib.util import find_spec
from statistics import median
from typing import Any, Final

import numpy as np

from preyground.errors import pip_command
from preyground.match.build import open_world
from preyground.match.generated.stages import GENERATED
from preyground.match.options import parse_setup
from preyground.timing.kernels import TIMINGS, Work, rate
from preyground.timing.table import Row, Settings, Table
from preyground.worlds.engine.moves import MOVES
from preyground.worlds.observations.formats import OBSERVATIONS

BATCH: Final = 1024  # games of a vector environment
ACTIONS: Final = np.random.default_rng(0).integers(len(MOVES), size=1000).tolist()


def envs(settings: Settings) -> Table:
    if not (find_spec("gymnasium") and find_spec("pettingzoo")):
        return Table(f"To time the environments: {pip_command('install gymnasium pettingzoo')}", [])
    import gymnasium

    from preyground.envs import IDS, parallel_env

    def timed(work: Work) -> int:
        return round(median(rate(work, settings.seconds / 2)[0] for _ in range(TIMINGS)))

    def as_prey(game: str, learner: str) -> int:
        return timed(_playing_prey(gymnasium.make(IDS[game], learner=learner)))

    def in_batches(game: str, kind: str) -> int:
        return timed(_playing_many(gymnasium.make_vec(IDS[game], BATCH, observation=kind, copy=False)))

    def on_generated_stages(game: str) -> Row:
        """Timed turn about with the fixed stage, so that a change in the machine's load falls on both."""
        works = [
            _playing_many(gymnasium.make_vec(IDS[game], BATCH, observation="vector", copy=False, stage=stage))
            for stage in (None, GENERATED)
        ]
        timings = [[rate(work, settings.seconds / 2)[0] for work in works] for _ in range(TIMINGS)]
        return {
            f"{BATCH}_games_generated": round(median(generated for _, generated in timings)),
            "generated_share_of_fixed": round(median(generated / fixed for fixed, generated in timings), 2),
        }

    rows: list[Row] = [
        {
            "game": game.name,
            "prey": as_prey(game.name, "off"),
            "prey_against_oll": as_prey(game.name, "oll")
            if open_world(parse_setup(game.name)).breeding
            else None,
            "prey_against_the_director": round(
                rate(_playing_prey(gymnasium.make(IDS[game.name], learner="director")), settings.seconds)[0]
            ),
            "predators": timed(_playing_predators(parallel_env(game.name, player="random"))),
            **{f"{BATCH}_games_{kind}": in_batches(game.name, kind) for kind in OBSERVATIONS},
            **on_generated_stages(game.name),
        }
        for game in settings.games
    ]
    return Table("The environments' steps a second", rows)


def _playing_prey(env: Any) -> Work:
    env.reset(seed=0)

    def work() -> tuple[int, int]:
        for action in ACTIONS:
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()
        return len(ACTIONS), 0

    return work


def _playing_many(envs: Any) -> Work:
    envs.reset(seed=0)
    actions = np.random.default_rng(0).integers(len(MOVES), size=(101, BATCH))

    def work() -> tuple[int, int]:
        for row in actions:
            envs.step(row)
        return actions.size, 0

    return work


def _playing_predators(env: Any) -> Work:
    env.reset(seed=0)

    def work() -> tuple[int, int]:
        for action in ACTIONS:
            env.step(dict.fromkeys(env.agents, action))
            if not env.agents:
                env.reset()
        return len(ACTIONS), 0

    return work
