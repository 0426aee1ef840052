"""The contract every game meets. Learners, the metric, the HUD and the commands see nothing else.

Time has four units. A *tick* is the least the rules can advance, and takes one command. A *step* is one
decision of a bot, and is what lifetimes count; it lasts one tick or more. A *round* ends in an outcome, and
is what the metric counts. A *game* is one round or more, and has a seed of its own.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Final, NamedTuple, Protocol, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from preyground.interest import Floats, Metric, normalised_entropy
from preyground.worlds.directing import Directing
from preyground.worlds.entry import entry_point
from preyground.worlds.game import Game, WorldOptions

# Kernels take plain integers: an enum in a tuple would be typed afresh at every call.
UP, DOWN, LEFT, RIGHT, STAY = range(5)
MOVES: Final = ("up", "down", "left", "right", "stay")
DX: Final = (0, 0, -1, 1, 0)
DY: Final = (-1, 1, 0, 0, 0)
OPPOSITE: Final = (DOWN, UP, RIGHT, LEFT, STAY)

CAUGHT, WON, SURVIVED, PLAYING = range(4)
OUTCOMES: Final = ("caught", "won", "survived")

# HUNTERS are the director's. A PUPPETS member has one weight: the move that it is told to make next.
# A RECORDED member has two, a move and a speed, and obeys even where the rules would leave it to chance.
RANDOM, FOLLOWERS, NETWORK, CLASSIC, HUNTERS, PUPPETS, RECORDED = range(7)
RECORDED_GENES: Final = 2
BRAINS: Final = ("random", "followers", "network", "classic", "hunters", "puppets", "recorded")

COMMANDED: Final = -1  # the "bot" that takes its moves from a person, a plug-in or a recording
MODELLED: Final = -2  # the "bot" whose weights are the director's model of a player
UNLIMITED: Final = 2**62

Records = NDArray[Any]
_WEIGHT, _COMMAND = np.dtype(np.float64), np.dtype(np.int8)

CLOCK: Final = np.dtype(
    [
        ("seed", "u8"),
        ("game", "i8"),
        ("game_over", "i8"),  # set with the outcome of a game's last round
        ("outcome", "i8"),
        ("step", "i8"),  # whole steps of this round
        ("tick", "i8"),  # of this round
        ("mid_step", "i8"),  # 0 when the next tick opens a step, so the player is due to decide
        ("move", "i8"),  # the move the player last made; STAY if it was blocked
        ("in_lapse", "i8"),  # whether a MODELLED player has lost track of the opponents
        ("score", "i8"),  # points of this round
        ("events", "i8"),  # the game's own bits for what happened in the last `advance`
        ("visits", "i8"),  # opponents' moves in this round
        ("cells", "i8"),  # distinct cells they fell on
        ("open_cells", "i8"),
        ("reversals", "i8"),
        ("first_close_call", "i8"),  # steps, counted from 1; 0 if none. Only HUNTERS count them.
        ("last_close_call", "i8"),
        ("in_danger", "i8"),  # whether the last step ended within twice the distance of a close call
        ("still_steps", "i8"),  # since the player last moved. Only HUNTERS count them.
    ],
    align=True,
)

ROUND: Final = np.dtype(
    [
        ("game", "i8"),
        ("entropy", "f8"),  # of the visits, in nats
        ("lifetime", "i4"),
        ("ticks", "i4"),
        ("score", "i4"),
        ("visits", "i4"),
        ("cells", "i4"),
        ("open_cells", "i4"),
        ("reversals", "i4"),
        ("outcome", "i1"),
        ("game_over", "?"),
        ("hunted", "?"),  # each half of the round had a close call
    ],
    align=True,
)


class State(Protocol):
    """A NamedTuple of arrays that holds all that changes, chance included. A game adds its own fields."""

    @property
    def clock(self) -> Records:
        """One CLOCK record."""

    @property
    def chance(self) -> NDArray[np.uint64]:
        """The world's and the player's random streams."""

    @property
    def visits(self) -> NDArray[np.int32]:
        """Opponents' visits to each cell in this round."""

    @property
    def visited(self) -> NDArray[np.uint32]:
        """The cells with visits, so that counting and clearing need not scan the stage."""

    @property
    def approach(self) -> Floats:
        """How much each opponent's own moves have closed on the player: OLL's fitness."""

    @property
    def scores(self) -> Floats:
        """Scratch, a number a move."""

    def __iter__(self) -> Iterator[NDArray[Any]]: ...


class Team(NamedTuple):
    brain: int
    weights: Floats  # a row a member; no columns for a scripted brain

    def fitted(self, places: int) -> "Team":
        """A copy with its members cycled or cut to the places on a stage."""
        return Team(self.brain, self.weights[np.arange(places) % len(self.weights)])


class Player(NamedTuple):
    bot: int  # the game's own number for a bot, or COMMANDED
    weights: Floats = np.zeros(0)
    commands: NDArray[np.int8] = np.full(1, STAY, np.int8)  # one a tick of an `advance`; the last is held


class HunterTeam(NamedTuple):
    """How kernels receive a Team of HUNTERS. With a class of its own it gets a kernel of its own (see
    `compiling.either`), so nobody waits for the director's large rules to compile unless they use them."""

    brain: int
    weights: Floats


class ModelledPlayer(NamedTuple):
    """How kernels receive a MODELLED Player, for the same reason."""

    bot: int
    weights: Floats
    commands: NDArray[np.int8]


class Progress(NamedTuple):
    steps: int
    ticks: int
    rounds: int


class Played(NamedTuple):
    """A tick as a recording keeps it. A COMMANDED player and a RECORDED team can play it again exactly."""

    command: int
    moves: list[int]  # the opponents'
    speeds: list[float]  # theirs too; empty in a game whose rules set them
    standing: list[float]  # where it left everyone. Recordings check this, so a change needs a new format.


class Layer(NamedTuple):
    """A layer of one opponent's network, as it stands now."""

    labels: Sequence[str]  # empty strings for hidden units
    activity: Sequence[float]
    weights: Floats | None = None  # [unit, unit of the layer before]


@dataclass(frozen=True)
class View:
    """What a plug-in player sees. A game adds what it has."""

    step: int
    player: tuple[float, float]
    opponents: Sequence[tuple[float, float]]


@dataclass(frozen=True)
class OllSettings:
    gaussian_mutation: bool  # around the old weight; otherwise the weight is drawn afresh
    pre_evaluation: bool  # step 4
    periods_span_rounds: bool
    period_steps: int = 25
    mutation_probability: float = 0.02
    fitness_sign: int = 1  # -1 is equation 3 as printed, which rewards fleeing


@dataclass(frozen=True)
class Breeding:
    """How the paper's networks are trained and told apart in a game."""

    weight_limit: float
    oll: OllSettings
    fitness: Callable[[Records, Metric], float]  # of a cloned team, from its ROUND records
    classes: Mapping[str, float]  # the least mean H_n of each class of behaviour, highest first


class World(ABC):
    """A game on one stage with one kind of round. It never changes: all that does is in a State."""

    game: Game
    options: WorldOptions
    places: int
    ticks_per_second: float  # at normal speed on screen
    genes: Mapping[int, int]  # the brains it has, and the weights that one member of each takes
    breeding: Breeding | None = None
    directing: Directing | None = None
    observed: tuple[str, ...] = ()  # a short name for each entry along an observation's first axis
    board: Any  # the NamedTuple of fixed arrays and numbers that its kernels read
    kernel: Callable[..., tuple[int, int, int]]  # its compiled `loop.advance`

    @abstractmethod
    def blank_state(self) -> State:
        """Zeroed arrays of the right shapes."""

    @abstractmethod
    def metric(self, bot: str | None = None) -> Metric:
        """The metric's parameters, which may depend on the bot that plays."""

    @abstractmethod
    def early_catch_steps(self) -> float:
        """A catch with a lifetime under this is early."""

    @abstractmethod
    def view(self, state: State) -> View: ...

    @abstractmethod
    def played(self, state: State) -> Played:
        """The last tick. In a tick, the rules must draw their own chance before the opponents draw theirs."""

    @abstractmethod
    def observe(self, state: State) -> NDArray[np.float32]:
        """All that a player can see, for RL: a new array of one fixed shape, each value in [0, 1]."""

    @abstractmethod
    def locate(self, state: State) -> NDArray[np.float32]:
        """Each opponent's own facts, a row each, in [0, 1]: x and y as shares of the stage first."""

    def thoughts(self, state: State, team: Team, member: int) -> Sequence[Layer]:
        """A member's network from its inputs to its outputs; nothing for a scripted brain."""
        return ()

    def bot(self, name: str) -> Player:
        return Player(list(self.game.bots).index(name))

    def new_state(self, seed: int, first_game: int = 0) -> State:
        """A state whose next `advance` begins game number `first_game` of the run with this seed."""
        state = self.blank_state()
        clock = state.clock[0]
        clock["seed"], clock["game"], clock["game_over"] = seed, first_game - 1, 1
        clock["outcome"] = SURVIVED
        return state

    def advance(
        self,
        state: State,
        team: Team,
        player: Player,
        rounds: Records,
        max_steps: int = UNLIMITED,
        max_ticks: int = UNLIMITED,
    ) -> Progress:
        """Plays on until `rounds` is full of results or a limit is reached; a later call resumes.

        A round that has ended stays on the board until the next call, which begins another even if its
        limit is 0.
        """
        self._check(state, team, player, rounds)
        kind = (team.brain == HUNTERS, player.bot == MODELLED)
        opponents = HunterTeam(*team) if kind[0] else team
        prey = ModelledPlayer(*player) if kind[1] else player
        arguments = (self.board, state, opponents, prey, rounds, max_steps, max_ticks)
        if kind not in self._entries:
            self._entries[kind] = entry_point(self.kernel, arguments)
        return Progress(*self._entries[kind](*arguments))

    @cached_property
    def _entries(self) -> dict[tuple[bool, bool], Callable[..., tuple[int, int, int]]]:
        return {}

    @cached_property
    def _state_class(self) -> type:
        return type(self.blank_state())

    def _check(self, state: State, team: Team, player: Player, rounds: Records) -> None:
        """Kernels check neither bounds nor types, so what they rely on is checked here."""
        genes = RECORDED_GENES if team.brain == RECORDED else self.genes[team.brain]
        if team.weights.shape != (self.places, genes):
            raise ValueError(f"a team of shape {team.weights.shape} does not fit this world")
        if not len(rounds) or not len(player.commands):
            raise ValueError("advance needs room for a round and at least one command")
        if type(state) is not self._state_class or len(state.approach) != self.places:
            raise TypeError("the state is another world's")
        for array, kind in (
            (team.weights, _WEIGHT),
            (player.weights, _WEIGHT),
            (player.commands, _COMMAND),
            (rounds, ROUND),
        ):
            if (array.dtype is not kind and array.dtype != kind) or not array.flags.c_contiguous:
                raise TypeError(f"advance needs a contiguous array of {kind}, not this one of {array.dtype}")

    def open_period(self, state: State) -> None:
        """Starts one of OLL's evaluation periods."""
        state.approach.fill(0)

    def period_visits(self, state: State) -> NDArray[np.int32]:
        """The visits to each cell that OLL takes its H_n from: by default, those of the round so far."""
        return state.visits


AnyState = TypeVar("AnyState", bound=State)


def copy_state(state: AnyState) -> AnyState:
    return cast(AnyState, cast(Any, type(state))(*(array.copy() for array in state)))


def new_rounds(count: int) -> Records:
    return np.zeros(count, ROUND)


def round_entropies(rounds: Records, metric: Metric) -> Floats:
    """H_n of each round."""
    return normalised_entropy(rounds["entropy"], rounds["visits"], rounds["cells"], metric)
