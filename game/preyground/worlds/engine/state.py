"""All that changes in a game, and what a finished round leaves behind.

Time has four units. A *tick* is the least the rules can advance, and takes one command. A *step* is one
decision of a bot, and is what lifetimes count; it lasts one tick or more. A *round* ends in an outcome, and
is what the metric counts. A *game* is one round or more, and has a seed of its own.
"""

from collections.abc import Iterator
from typing import Any, Final, NamedTuple, Protocol, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from preyground.interest import Floats, Metric, normalised_entropy, pursuit

CAUGHT, WON, SURVIVED, PLAYING = range(4)
OUTCOMES: Final = ("caught", "won", "survived")

# `clock.tracking`: what the hunters have to set up before they predict again.
NEW_GAME, NEW_ROUND, UNDER_WAY = range(3)

UNLIMITED: Final = 2**62  # as a limit on steps or ticks

FULL_SPEED: Final = 1000  # speeds are whole thousandths in kernels, so that a recording replays exactly

TWELFTHS: Final = 12  # any share of two, three or four moves is a whole number of these

Records = NDArray[Any]

CLOCK: Final = np.dtype(
    [
        ("seed", "u8"),
        ("game", "i8"),
        ("game_over", "i8"),  # set with the outcome of a game's last round
        ("outcome", "i8"),
        ("step", "i8"),  # whole steps of this round
        ("tick", "i8"),  # of this round
        ("mid_step", "i8"),  # 0 when the next tick opens a step, so the player is due to decide
        ("awaits_commands", "i8"),  # whether this tick is paused until the opponents are told their moves
        ("move", "i8"),  # the move the player last made; STAY if it was blocked
        ("in_lapse", "i8"),  # whether a MODELLED player has lost track of the opponents
        ("score", "i8"),  # points of this round
        ("events", "i8"),  # the game's own bits for what happened in the last `advance`
        ("visits", "i8"),  # opponents' moves in this round
        ("cells", "i8"),  # the number of distinct cells that those moves entered
        ("open_cells", "i8"),
        ("reversals", "i8"),
        ("passed_up", "i8"),  # choices near the player that could have closed in, and did not
        ("passed_up_by_chance", "i8"),  # how many random choices would have, in TWELFTHS
        ("first_close_call", "i8"),  # steps, counted from 1; 0 if none. Only HUNTERS count them.
        ("last_close_call", "i8"),
        ("in_danger", "i8"),  # whether the last step ended within twice the distance of a close call
        ("still_steps", "i8"),  # steps since the player last moved, counted only against HUNTERS
        ("near_steps", "i8"),  # steps that ended with a hunter within three times a close call's distance
        ("tracking", "i8"),  # NEW_GAME, NEW_ROUND or UNDER_WAY
        ("cut_offs", "i8"),
        ("fakeouts", "i8"),
        ("opponent_speed", "f8"),  # 1 unless a rule or a mode sets it. No round resets it.
        ("speed", "i8"),  # the opponents' speed after any handicap. FULL_SPEED is their usual speed.
        ("stride", "i8"),  # the sum of `speed` over this round's steps, in a game that moves by whole cells
    ],
    align=True,
)

# What the player model remembers of the round. Only the model writes it, once a step.
HISTORY: Final = np.dtype(
    [
        ("step", "i8"),  # that the rest is up to date with
        ("place", "i8"),  # where the player is, as the route table numbers it; see `definition`
        ("in_danger", "i8"),  # whether an opponent is near enough for a lapse to show
        ("heading", "i8"),  # the last real move, or STAY before the first. Only mazes keep this and the rest.
        ("earlier_heading", "i8"),  # the heading before the last change of direction
        ("standing", "i8"),  # steps since the last real move
        ("since_turn", "i8"),  # steps, as are the next two
        ("since_reversal", "i8"),
        ("since_pellet", "i8"),
        ("pellets_left", "i8"),
        ("standing_rate", "f8"),  # exponential moving averages over the steps
        ("reversal_rate", "f8"),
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
        ("passed_up", "i4"),
        ("passed_up_by_chance", "i4"),
        ("near_steps", "i4"),
        ("cut_offs", "i2"),
        ("fakeouts", "i2"),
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
    def rng(self) -> NDArray[np.uint64]:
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
        """Scratch space, with a number for each move."""

    @property
    def history(self) -> Records:
        """One HISTORY record."""

    def __iter__(self) -> Iterator[NDArray[Any]]: ...


class Progress(NamedTuple):
    steps: int
    ticks: int
    rounds: int


AnyState = TypeVar("AnyState", bound=State)


def copy_state(state: AnyState) -> AnyState:
    return cast(AnyState, cast(Any, type(state))._make([_copy(array) for array in state]))


def _copy(array: Any) -> Any:
    """NumPy copies records a field at a time, which takes several times as long as copying their bytes."""
    if isinstance(array, tuple):  # a state within a state
        return copy_state(cast(Any, array))
    if array.dtype.names:
        return np.ndarray(array.shape, array.dtype, bytearray(array.tobytes()))
    return array.copy()


def new_rounds(count: int) -> Records:
    return np.zeros(count, ROUND)


def round_entropies(rounds: Records, metric: Metric) -> Floats:
    """Each round's normalised entropy of visits, which the paper calls H_n."""
    return normalised_entropy(rounds["entropy"], rounds["visits"], rounds["cells"], metric)


def chances_passed_up(rounds: Records) -> tuple[int, float]:
    """The arguments of `interest.pursuit`, summed over the rounds."""
    by_chance = int(rounds["passed_up_by_chance"].sum(dtype=np.int64)) / TWELFTHS
    return int(rounds["passed_up"].sum(dtype=np.int64)), by_chance


def pursuit_of(rounds: Records) -> float:
    return pursuit(*chances_passed_up(rounds))
