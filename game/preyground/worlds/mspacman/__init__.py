"""Ms. Pac-Man by the arcade's rules, a frame at a time, and the agents of Tan, Teo and Anthony."""

from pathlib import Path
from typing import TYPE_CHECKING, Final

from preyground.files import LEVELS
from preyground.worlds.contract.game import PERSON_BOTS, Game, RoundKind, WorldOptions
from preyground.worlds.engine.stage import Stage

if TYPE_CHECKING:
    from preyground.worlds.contract.world import World

ARCADE: Final = "arcade"
MAZES: Final = {
    "rose": "The first maze alone: two tunnels",
    "lagoon": "The second maze alone: one tunnel, long straights",
    "ember": "The third maze alone: two tunnels, many corners",
    "dusk": "The fourth maze alone: one tunnel, few ways across",
}


class _MsPacMan(Game):
    def stage_path(self, stage: str) -> Path:
        """`arcade` is described by its first maze. Any game's shipped maze can be played here by name."""
        name = stage.strip().lower()
        shipped = {path.stem: path for path in LEVELS.glob(f"*/*{self.stage_suffix}")}
        return shipped.get(next(iter(MAZES)) if name == ARCADE else name) or super().stage_path(stage)

    def stage_parts(self, stage: str) -> list[str]:
        return list(MAZES) if stage.strip().lower() == ARCADE else [stage]


def _describe_stage(stage: Stage) -> dict[str, int | float]:
    from preyground.worlds.maze.text import parse_layout

    return parse_layout(*stage.parts[0]).describe()


def _open(options: WorldOptions) -> "World":
    from preyground.worlds.mspacman.world import MsPacManWorld

    return MsPacManWorld(options)


GAME: Game = _MsPacMan(
    name="mspacman",
    title="Ms. Pac-Man",
    tagline="Power pills, fruit and ever faster ghosts",
    opponent="ghost",
    stages={ARCADE: "Four mazes, changing as the levels rise", **MAZES},
    bots={
        "champion": "Lures ghosts to power pills; trained by CMA-ES",
        "esnet": "The paper's network, evolved over 500 games",
        "randnet": "The paper's network with random weights",
        "randdir": "Turns at random every few tiles",
        "random": "Picks any open way at every tile",
        **PERSON_BOTS,
    },
    teams={
        "classic": "The arcade's four personalities",
        "hunters": "The director's team, before it has met you",
        "followers": "Always head straight for the player",
        "random": "Wander at random",
        "patrol": "Ignore the player, and take the least-visited way",
    },
    default_stage={RoundKind.PAPER: ARCADE, RoundKind.FULL: ARCADE},
    default_bot="esnet",
    default_team="classic",
    stage_suffix=".lay",
    describe_stage=_describe_stage,
    open=_open,
    outwit_world="mspacman.outwit:MsPacManOutwit",
    timed_pairs=(("randdir", "classic"), ("esnet", "classic"), ("champion", "classic")),
    atari_rom="ms_pacman",
    trains_agents=True,
    has_costly_bots=True,
    has_one_round_a_game=False,
)
