"""The Pac-Man of Yannakakis and Hallam: one life, no power pills, ghosts at half the player's speed."""

from typing import TYPE_CHECKING

from preyground.worlds.contract.game import PERSON_BOTS, Game, RoundKind, WorldOptions
from preyground.worlds.engine.stage import Stage

if TYPE_CHECKING:
    from preyground.worlds.contract.world import World


def _describe_stage(stage: Stage) -> dict[str, int | float]:
    from preyground.worlds.maze.text import parse_layout

    return parse_layout(*stage.parts[0]).describe()


def _open(options: WorldOptions) -> "World":
    from preyground.worlds.pacman.world import PacManWorld

    return PacManWorld(options)


GAME = Game(
    name="pacman",
    title="Pac-Man",
    tagline="Clear the maze before the ghosts close in",
    opponent="ghost",
    stages={
        "easy-a": "Long corridors: easy for ghosts to block",
        "easy-b": "As easy for ghosts, with another shape",
        "normal": "A mix of corridors and junctions",
        "hard": "A lattice: hard for ghosts to corner anyone",
    },
    bots={
        "cb": "Sees one cell around it",
        "rb": "Like CB, but seeks out far pellets",
        "adv": "Like RB, and looks down corridors for ghosts",
        "random": "Picks any open way",
        "novice": "Sees ghosts three steps late, and slips",
        **PERSON_BOTS,
    },
    teams={
        "lively": "Networks already warmed up by on-line learning",
        "dull": "Barely trained networks: watch learning start",
        "aggressive": "Networks trained off-line that chase",
        "blocking": "Networks trained off-line that lie in wait",
        "hybrid": "Networks trained off-line that do some of each",
        "hunters": "The director's team, before it has met you",
        "followers": "Always head straight for the player",
        "random": "Wander at random",
        "patrol": "Ignore the player, and take the least-visited way",
    },
    default_stage={RoundKind.PAPER: "normal", RoundKind.FULL: "normal"},
    default_bot="adv",
    default_team="lively",
    stage_suffix=".lay",
    stages_in_order=True,
    describe_stage=_describe_stage,
    open=_open,
    outwit_world="pacman.outwit:PacManOutwit",
    timed_pairs=(("random", "followers"), ("adv", "lively"), ("adv", "dull")),
)
