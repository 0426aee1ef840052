"""The maze or arena that a seed gives. It loads no kernels."""

from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random
from typing import Any, Final, NamedTuple

from preyground.learning.seeds import derive_seed
from preyground.match.generated.mazes import ARCADE, PLAIN, generate_maze
from preyground.worlds.engine.stage import Stage

GENERATED: Final = "generated"  # the value of --stage
# The style, and the t_max and t_min that all its mazes share, so that no run waits for trial games.
MAZES: Final = {"pacman": (PLAIN, (240, 35)), "mspacman": (ARCADE, (265, 13))}
SMALLER_MAZES_GAME: Final = "pacman"
DOG_SCATTER: Final = 0.05  # of the field, by which a dog's start differs from run to run


@dataclass(frozen=True)
class GeneratedStage(Stage):
    """A stage that was made from the seed, and changes with it."""

    is_generated = True


@dataclass(frozen=True)
class KeptStage(Stage):
    """One generated stage, whatever the seed."""

    is_generated = True


def with_stage_kept(options: dict[str, Any]) -> dict[str, Any]:
    """For options from Python, where a generated stage that is passed back means that very stage."""
    stage = options.get("stage")
    return options | {"stage": KeptStage(**vars(stage))} if isinstance(stage, GeneratedStage) else options


class ArenaPlan(NamedTuple):
    """Places are shares of the field's width and height."""

    name: str
    width: int
    height: int
    exit_width: int
    exit_at: float


DOGS: Final = 4
ARENAS: Final = (
    ArenaPlan("Lawn", 400, 380, 110, 0.5),
    ArenaPlan("Paddock", 440, 380, 110, 0.35),
    ArenaPlan("Orchard", 400, 420, 100, 0.5),
    ArenaPlan("Alley", 360, 440, 100, 0.6),
)
DOG_STARTS: Final = (
    (0.5, 0.16),
    (0.28, 0.3),
    (0.72, 0.3),
    (0.5, 0.42),
    (0.12, 0.44),
    (0.88, 0.44),
    (0.14, 0.14),
    (0.86, 0.14),
)


@lru_cache(maxsize=256)
def generate_stage(game: str, seed: int) -> Stage:
    own_seed = derive_seed(seed, "stage", 0)
    if game not in MAZES:
        plan = ARENAS[own_seed % len(ARENAS)]
        return GeneratedStage(f"{plan.name} {seed}", (_arena(plan, Random(own_seed)),))
    style, limits = MAZES[game]
    hue = Random(derive_seed(seed, "colour")).random()
    return GeneratedStage(f"Maze {seed}", (generate_maze(style, own_seed, hue),), limits=limits)


def with_generated_limits(game: str, stage: Stage) -> Stage:
    """A drawn maze with the limits that generated ones have. In Outwit they time nothing."""
    return replace(stage, limits=MAZES[game][1])


def _arena(plan: ArenaPlan, rng: Random) -> str:
    exit_at = plan.exit_at if rng.random() < 0.5 else 1 - plan.exit_at
    lines = [
        "format: 1",
        f"size: {plan.width} x {plan.height}",
        f"exit: {plan.exit_width} at {exit_at * plan.width:.0f}",
        f"dogs: {DOGS}",
    ]
    for start in DOG_STARTS:
        x, y = (share + DOG_SCATTER * (2 * rng.random() - 1) for share in start)
        lines.append(f"dog: {x * plan.width:.0f}, {y * plan.height:.0f}")
    return "\n".join([*lines, ""])
