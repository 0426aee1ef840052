"""The stages of a run, which follow from its seed. It loads no kernels."""

from functools import lru_cache
from random import Random
from typing import Final, NamedTuple

from preyground.learning.seeds import derive_seed
from preyground.match.modes.outwit.mazes import ARCADE, PLAIN, generate_maze
from preyground.match.setup import GeneratedStage
from preyground.worlds.engine.stage import Stage

HUE_STEP: Final = 0.382  # of the colour wheel: the golden angle, so that no two mazes of a run look alike
# The style, and the t_max and t_min that all its mazes share, so that no run waits for trial games.
MAZES: Final = {"pacman": (PLAIN, (240, 35)), "mspacman": (ARCADE, (265, 13))}
HEADLINE_GAME: Final = "mspacman"  # that one key starts from the title screen
DOG_SCATTER: Final = 0.05  # of the field, by which a dog's start differs from run to run


class ArenaPlan(NamedTuple):
    """Places are shares of the field's width and height."""

    name: str
    width: int
    height: int
    exit_width: int
    exit_at: float
    dogs: int


ARENAS: Final = (
    ArenaPlan("Lawn", 380, 320, 120, 0.5, 3),
    ArenaPlan("Paddock", 480, 320, 100, 0.25, 4),
    ArenaPlan("Orchard", 400, 400, 96, 0.5, 4),
    ArenaPlan("Alley", 320, 480, 90, 0.7, 4),
    ArenaPlan("Market", 540, 380, 90, 0.8, 5),
    ArenaPlan("Courtyard", 400, 400, 76, 0.5, 5),
    ArenaPlan("Docks", 580, 440, 80, 0.2, 6),
    ArenaPlan("Pound", 460, 460, 64, 0.5, 6),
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


@lru_cache(maxsize=4)
def generate_stage(game: str, seed: int, number: int) -> Stage:
    """Stage `number`, from 0, of the run with this seed."""
    own_seed = derive_seed(seed, "stage", number)
    if game not in MAZES:
        plan = ARENAS[number % len(ARENAS)]
        return GeneratedStage(plan.name, (_arena(plan, Random(own_seed)),))
    style, limits = MAZES[game]
    hue = (Random(derive_seed(seed, "colour")).random() + number * HUE_STEP) % 1
    return GeneratedStage(f"Maze {number + 1}", (generate_maze(style, own_seed, hue),), limits=limits)


def _arena(plan: ArenaPlan, rng: Random) -> str:
    exit_at = plan.exit_at if rng.random() < 0.5 else 1 - plan.exit_at
    lines = [
        "format: 1",
        f"size: {plan.width} x {plan.height}",
        f"exit: {plan.exit_width} at {exit_at * plan.width:.0f}",
        f"dogs: {plan.dogs}",
    ]
    for start in DOG_STARTS:
        x, y = (share + DOG_SCATTER * (2 * rng.random() - 1) for share in start)
        lines.append(f"dog: {x * plan.width:.0f}, {y * plan.height:.0f}")
    return "\n".join([*lines, ""])
