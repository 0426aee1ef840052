"""What a game tells the player model: the features of a move, their priors, and the traits worth a note.

docs/player-model.md describes the method. This module loads no numba.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pkgutil import resolve_name
from typing import Any, Final, NamedTuple, Protocol

import msgspec
import numpy as np

from preyground.interest import Floats
from preyground.worlds.engine.moves import MOVES, STAY
from preyground.worlds.engine.seats import MODELLED, Player
from preyground.worlds.engine.stage import Stage
from preyground.worlds.engine.state import State

# A modelled player's weights: its reaction delay in steps, the chance of each kind of slip, the chance that
# a lapse begins, a weight for each feature, and then its route table, if it has one.
DELAY, FIRST_SLIP, LAPSE, FIRST_FEATURE = 0, 1, 4, 5
SLIP_RATES: Final = slice(FIRST_SLIP, LAPSE)
STRAYS, COASTS, FREEZES = range(3)  # the slips: any open move, the last move again, no move
SLIPS: Final = 3
DELAYS: Final = 5  # 0 to 4 steps
UNAWARE: Final = DELAYS  # stands for the delay during a lapse, when the opponents are not seen at all
VIEWS: Final = DELAYS + 1
USUAL_DELAY: Final = 1
OPTIONS: Final = len(MOVES)
NO_MOVE: Final = OPTIONS  # for a step whose move was not seen

# The route table says how often each move was made at each place, such as a junction entered from one side.
# It is a hash table: a row holds the four shares and then the place's number, and a new place evicts an old.
ROUTE_ROWS, ROUTE_COLUMNS, ROUTE_PLACE = 8191, STAY + 1, STAY
NO_PLACE: Final = 0
ROUTE: Final = 0  # the index of the feature that reads it, in every game

MAX_TRACED_OPPONENTS: Final = 64


class Feature(NamedTuple):
    """One measure of a move. Its weight is in log odds, and has a normal prior."""

    name: str  # as profiles store it
    mean: float  # of the wide prior, which is for a player who may be nothing like a person
    std: float
    person_mean: float = 0.0  # of the prior for a person, in a game that has a population network
    person_std: float = 0.1


class Features(list[Feature]):
    def __init__(self) -> None:
        super().__init__([Feature("route", 0, 3, person_mean=0, person_std=0.5)])

    def add(self, name: str, mean: float, std: float, **for_people: float) -> int:
        """Declares a feature, and returns its index."""
        self.append(Feature(name, mean, std, **for_people))
        return len(self) - 1

    @property
    def names(self) -> list[str]:
        return [feature.name for feature in self]


class Prior(NamedTuple):
    name: str  # as profiles store it
    weights: Floats  # the means, laid out as a modelled player's
    std: Floats  # of each feature's weight
    is_wide: bool
    slip_strength: float  # how many moves its slip rates count for
    log_odds: float = 0.0  # against the other priors, before any move is seen
    other_delay_log_odds: float = -1.0  # of each delay but its own


class Trait(NamedTuple):
    """A liking for the moves that have a feature, which a note may mention."""

    feature: str
    more: str = ""  # said of a player who chooses them more often than most people would
    less: str = ""
    topic: str = ""  # only the strongest trait of a topic is mentioned
    # The moves that they are compared with: by default all others, or those with this feature. If it names
    # the trait's own feature, those with a negative amount.
    versus: str = ""


class Norm(NamedTuple):
    """How people vary in a trait, whose size is a log odds ratio against the population model."""

    mean: float
    std: float


# With gc=False, a long trace does not make each of the garbage collector's passes longer.
class TraceRow(msgspec.Struct, frozen=True, gc=False):
    line: int  # of the file
    game: int
    round: int
    level: int
    step: int
    stage: str
    player: tuple[float, float]
    move: int  # or NO_MOVE
    hunting: tuple[tuple[float, float], ...]  # the opponents' positions
    edible: tuple[tuple[float, float], ...]


class Trace(NamedTuple):
    rows: Sequence[TraceRow]
    stages: Mapping[str, Stage]  # by what the rows call them


class Reenactment(Protocol):
    """Puts the rows of a trace, in order, on a game's own board. The rules play no part."""

    @property
    def board(self) -> Any: ...

    def pose(self, row: TraceRow, begins_level: bool) -> State | None:
        """The state in which the row's move was chosen, or None if the row puts the player inside a wall.

        The row's `step` counts from 0 without gaps, and its move is hidden. The caller sets `clock.move`.
        """


@dataclass(frozen=True)
class Modelling:
    features: Features
    priors: Sequence[Prior]  # the first is assumed of a player never seen, and the last is the wide one
    traits: Sequence[Trait]
    record_moves: Callable[..., int]  # the game's compiled `modelled_player.record_moves`
    reenact: Callable[[Stage], Reenactment]
    norms: Mapping[str, Norm] = field(default_factory=dict)  # by feature; empty with no data from people
    bots: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # the arguments of `player` for each

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy or a pickle refers to the game's own, whose kernel is already compiled."""
        return resolve_name, (f"{self.record_moves.__module__}:MODELLING",)

    def prior_named(self, name: str) -> Prior:
        """An unknown name gets the wide prior."""
        return next((prior for prior in self.priors if prior.name == name), self.priors[-1])

    def player(
        self,
        prior: int = 0,
        weights: Mapping[str, float] | None = None,
        delay: int = USUAL_DELAY,
        slips: Sequence[float] | None = None,
        lapse: float = 0.0,
    ) -> Player:
        """The mean player of one of the priors, but for what is given."""
        made = self.priors[prior].weights.copy()
        made[DELAY], made[LAPSE] = delay, lapse
        if slips is not None:
            made[SLIP_RATES] = slips
        for name, weight in (weights or {}).items():
            made[FIRST_FEATURE + self.features.names.index(name)] = weight
        return Player(MODELLED, made)


def wide_prior(features: Features, log_odds: float = 0.0) -> Prior:
    weights = np.array([USUAL_DELAY, *[0.01] * SLIPS, 0, *(each.mean for each in features)], float)
    std = np.array([feature.std for feature in features], float)
    return Prior("anyone", weights, std, is_wide=True, slip_strength=30, log_odds=log_odds)


def person_prior(name: str, features: Features, widening: float, log_odds: float = 0.0) -> Prior:
    # The population network has learned people's mistakes, so few are left for slips to explain.
    slips = [0.0001 * widening] * SLIPS
    weights = np.array([USUAL_DELAY, *slips, 0, *(each.person_mean for each in features)], float)
    std = widening * np.array([feature.person_std for feature in features])
    return Prior(name, weights, std, False, 1000 / widening, log_odds, other_delay_log_odds=-3.0)
