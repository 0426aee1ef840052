"""Dead End: a Cat crosses an open field to the Exit, past Dogs that run at three quarters of its speed."""

from typing import TYPE_CHECKING

from preyground.worlds.contract.game import Game, RoundKind, WorldOptions
from preyground.worlds.deadend.arena import MAX_DOGS, parse_arena
from preyground.worlds.engine.stage import Stage

if TYPE_CHECKING:
    from preyground.worlds.contract.world import World


def _describe_stage(stage: Stage) -> dict[str, int | float]:
    return parse_arena(*stage.parts[0]).describe()


def _open(options: WorldOptions) -> "World":
    from preyground.worlds.deadend.world import DeadEndWorld

    return DeadEndWorld(options, parse_arena(*options.stage.parts[0]))


GAME = Game(
    name="deadend",
    title="Dead End",
    tagline="Slip past the dogs to the exit",
    opponent="dog",
    stages={
        "yard": "Room to feint and run: made for people",
        "paper": "The paper's small field, crossed in eight steps",
    },
    bots={
        "rm": "Wanders, with a growing pull to the exit",
        "ea": "Runs for the exit, blind to dogs",
        "pfb": "Drawn to the exit and repelled by dogs",
        "random": "Picks any direction",
    },
    teams={
        "lively": "Networks already warmed up by on-line learning",
        "dull": "Barely trained networks: watch learning start",
        "aggressive": "Networks trained off-line that chase",
        "defensive": "Networks trained off-line that guard the exit",
        "hunters": "The director's team, before it has met you",
        "followers": "Always head straight for the player",
        "random": "Wander at random",
        "patrol": "Ignore the player, and take the least-visited way",
    },
    default_stage={RoundKind.PAPER: "paper", RoundKind.FULL: "yard"},
    default_bot="pfb",
    default_team="lively",
    stage_suffix=".arena",
    stage_noun="arena",
    describe_stage=_describe_stage,
    open=_open,
    outwit_world="deadend.outwit.world:DeadEndOutwit",
    timed_pairs=(("random", "followers"), ("pfb", "lively")),
    opponent_counts=range(1, MAX_DOGS + 1),
)
