"""Who moves the player and each opponent, in the form that kernels take.

The player's seat is a `Player`: a built-in bot, or commands from outside. The opponents' seats are a `Team`.
Its brain moves each member unless that member has a command from a plug-in, a person or a recording.
"""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from preyground.interest import Floats
from preyground.worlds.engine.moves import STAY
from preyground.worlds.engine.state import Records

RANDOM, FOLLOWERS, NETWORK, CLASSIC, HUNTERS, PACK, PATROL = range(7)
BRAINS: Final = ("random", "followers", "network", "classic", "hunters", "pack", "patrol")  # pack is Outwit's
MAX_WEIGHT: Final = 1e6

COMMANDED: Final = -1  # the "bot" that takes its moves from a person, a plug-in or a recording
MODELLED: Final = -2  # the "bot" whose weights are a model of a player

# What controls an opponent's seat. A forbidden move becomes a legal one.
BRAIN: Final = 0  # the team's brain; the command's move is ignored
HELD: Final = 1  # a person or an environment: the move holds until it is changed
ASKED: Final = 2  # a plug-in: `advance` pauses before each choice, and takes the move when it resumes
RECORDED: Final = 3  # a recording: the move holds even where the rules would leave it to chance
COMMAND: Final = np.dtype([("controller", "i8"), ("move", "i8"), ("speed", "f8")])  # only RECORDED has speeds


def new_commands(opponent_count: int, controller: int = BRAIN) -> Records:
    return np.array([(controller, STAY, 0.0)] * opponent_count, COMMAND)


MIN_SPEED, MAX_SPEED = 0.05, 2.0  # of opponents, as a multiple of their speed under the usual rules
SLOWEST_HANDICAP: Final = 0.25


Traits = NDArray[np.int8]


class TurnMemory(NamedTuple):
    """What hunters have learnt of a player's turns; see `turn_model`. By default, nothing."""

    stage: int = 0  # the `World.stage_key` of the stage that `counts` were made on
    counts: NDArray[np.uint8] = np.zeros((0, 0, 0), np.uint8)  # [site, heading, move]
    odds: Floats = np.zeros(0)  # a factor for each feature of the logit
    turn_back: float = 0.0  # how often the player answers a committed hunter by turning back


class Team(NamedTuple):
    brain: int
    weights: Floats  # a row for each member; no columns for a scripted brain
    commands: Records = new_commands(0)  # a COMMAND for each member, or none if the brain moves them all
    speed: float = 1.0  # a share of the usual. Under 1 it is a handicap, which is always declared.
    memory: TurnMemory = TurnMemory()
    traits: Traits = np.zeros(0, np.int8)  # Outwit's: a number a member, or none if no member has one

    def fitted(self, opponent_count: int) -> "Team":
        """A copy with its members repeated or cut to this number."""
        members = np.arange(opponent_count) % len(self.weights)
        traits = self.traits[members] if len(self.traits) else self.traits
        return Team(self.brain, self.weights[members], speed=self.speed, memory=self.memory, traits=traits)


def scripted_team(brain: int, opponent_count: int) -> Team:
    return Team(brain, np.zeros((opponent_count, 0)))


def commanded_team(opponent_count: int, controller: int) -> Team:
    """Every seat takes commands. Where a game needs a brain to replace a forbidden move, it follows."""
    return scripted_team(FOLLOWERS, opponent_count)._replace(
        commands=new_commands(opponent_count, controller)
    )


class Player(NamedTuple):
    bot: int  # the game's own number for a bot, or COMMANDED
    weights: Floats = np.zeros(0)
    commands: NDArray[np.int8] = np.full(1, STAY, np.int8)  # one for each tick; the last is repeated


class HunterTeam(NamedTuple):
    """How kernels receive a Team of HUNTERS. With a class of its own it gets a kernel of its own (see
    `compiling.either`), so nobody waits for the director's large rules to compile unless they use them."""

    brain: int
    weights: Floats
    commands: Records
    speed: float
    memory: TurnMemory
    traits: Traits


class PackTeam(NamedTuple):
    """How kernels receive a Team with the PACK brain, for the same reason."""

    commands: Records
    speed: float
    traits: Traits


class ModelledPlayer(NamedTuple):
    """How kernels receive a MODELLED Player, for the same reason."""

    bot: int
    weights: Floats
    commands: NDArray[np.int8]


class CommandedPlayer(NamedTuple):
    """How kernels receive a COMMANDED Player, in a game whose bots take long to compile."""

    bot: int
    weights: Floats
    commands: NDArray[np.int8]
