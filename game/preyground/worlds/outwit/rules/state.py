"""All that changes in a run, and the tables in the form that kernels read. Times are in ticks."""

from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from preyground.interest import Floats
from preyground.worlds.engine.loop import common_arrays
from preyground.worlds.engine.state import Records, State
from preyground.worlds.jit.by_address import by_address
from preyground.worlds.jit.compiling import rule
from preyground.worlds.outwit.tables.phases import CHARGING, FRIGHTENED, HUNTING, STUNNED
from preyground.worlds.outwit.tables.settings import EVEN, POINT_SOURCES, RunSettings, ticks_in
from preyground.worlds.outwit.tables.tactics import TACTICS, TOOLS
from preyground.worlds.outwit.tables.traits import TRAITS, Trait

TAPE_TICKS: Final = 512
KEPT_EVENTS: Final = 64
STRETCH_POINTS: Final = 7

# For each unit of difficulty above EVEN: the rise in the opponents' speed, and in every award of points.
SPEED_A_DIFFICULTY, POINTS_A_DIFFICULTY = 0.4, 2.5


def record_type(whole: str, real: str = "") -> np.dtype[np.void]:
    fields = [(name, "i8") for name in whole.split()] + [(name, "f8") for name in real.split()]
    return np.dtype(fields, align=True)


RUN: Final = np.dtype(
    [
        ("tick", "i8"),  # played, over all rounds
        ("step", "i8"),
        ("lost_ticks", "i8"),  # taken off the clock by catches
        ("score", "i8"),
        ("meter", "i8"),  # decides the multiplier; see `scoring`
        ("best_multiplier", "i8"),
        ("fed_until", "i8"),  # tricks pay up to this tick
        ("last_tactic", "i8"),
        ("repeats", "i8"),  # of that tactic, in a row
        ("chain", "i8"),  # opponents eaten on one power pill
        ("catches", "i8"),
        ("pounce_catches", "i8"),
        ("clears", "i8"),  # the times that a maze's food has come back, or the escapes from an arena
        ("next_pounce", "i8"),  # the tick from which one may be marked
        ("pouncer", "i8"),  # a seat, or NOBODY
        ("last_pouncer", "i8"),
        ("events", "i8"),  # reported so far
        ("earlier_events", "i8"),  # before the last `advance` began
    ],
    align=True,
)
# `x` and `y` are in the units of the game's view. Only a maze uses `cell` and the offsets from its centre.
PREY: Final = record_type("cell dx dy heading command standing", "x y")
OPPONENT: Final = np.dtype(
    [
        ("trait", "i8"),
        ("phase", "i8"),
        ("timer", "i8"),  # left of the phase
        ("phase_ticks", "i8"),  # its whole length
        ("overdue", "i8"),  # ticks since its timer ran out
        ("sprint", "i8"),  # ticks left
        ("is_lured", "i8"),  # by a decoy
        ("is_fleeing", "i8"),  # from a roar
        ("may_turn_back", "i8"),  # at its next choice
        ("choice", "i8"),  # the last that it made, which a recording keeps
        ("heading", "i8"),  # its last real move
        ("cell", "i8"),
        ("offset", "i8"),  # along its heading
        ("effort", "f8"),  # the share of its speed that its brain asks for, in an arena
        ("x", "f8"),
        ("y", "f8"),
        ("from_x", "f8"),  # where the phase began
        ("from_y", "f8"),
    ],
    align=True,
)
TACTIC: Final = record_type("uses last_used ticks_left recharge")  # `ticks_left` is of a tool's effect
SPOT: Final = record_type("cell", "x y")
SOURCE: Final = record_type("times points")
EVENT: Final = record_type("kind opponent detail points", "x y")


@by_address
class OutwitState(NamedTuple):
    clock: Records
    rng: NDArray[np.uint64]
    visits: NDArray[np.int32]
    visited: NDArray[np.uint32]
    approach: Floats
    scores: Floats
    history: Records
    run: Records  # one RUN record
    prey: Records  # one PREY record
    opponents: Records
    tactics: Records  # a TACTIC record for each of TACTICS
    sources: Records  # a SOURCE record for each source of points
    spots: Records  # [tactic]: the SPOT at which a tool was last used
    stretch: Records  # the SPOTs that a pounce will sweep, in that order
    events: Records  # [number % KEPT_EVENTS]
    tape: NDArray[np.int8]  # [run's tick % TAPE_TICKS]: the player's commands
    field: Any  # the maze's or the arena's own arrays
    game: Any  # a state of the game's own, in which its bots and brains are shown the field


def blank_state(cells: int, opponents: int, field: Any, game: State) -> OutwitState:
    return OutwitState(
        **common_arrays(cells, opponents),
        run=np.zeros(1, RUN),
        prey=np.zeros(1, PREY),
        opponents=np.zeros(opponents, OPPONENT),
        tactics=np.zeros(len(TACTICS), TACTIC),
        sources=np.zeros(POINT_SOURCES, SOURCE),
        spots=np.zeros(len(TACTICS), SPOT),
        stretch=np.zeros(STRETCH_POINTS, SPOT),
        events=np.zeros(KEPT_EVENTS, EVENT),
        tape=np.zeros(TAPE_TICKS, np.int8),
        field=field,
        game=game,
    )


@by_address
class Tables(NamedTuple):
    traits: Records  # a row of TRAITS each
    tools: Records  # [tactic]. One that the player does not carry lasts 0 ticks.
    run_ticks: int
    first_speed: float  # of the opponents, as a share of the player's
    last_speed: float  # as the clock runs out
    points_factor: float
    rivals_seat: int  # or -1
    touching: float  # the distance at which an opponent springs a snare, in the view's units


def build_tables(settings: RunSettings, speeds: tuple[float, float], touching: float) -> Tables:
    """`speeds` are the field's first and last, at the usual difficulty."""
    sprint = "reach sprint_cells cells_a_repeat sprint_speed"
    columns = record_type("resists stunned_by", f"{sprint} stun_factor speed shortcut_speed")
    assert set(columns.names or ()) <= set(Trait._fields)
    traits = np.array(
        [tuple(getattr(trait, name) for name in columns.names or ()) for trait in TRAITS], columns
    )
    tools = np.zeros(len(TACTICS), record_type("ticks recharge"))
    for tool in map(TOOLS.__getitem__, settings.tools):
        tools[tool.tactic] = ticks_in(tool.seconds), ticks_in(tool.recharge_seconds)
    harder = settings.difficulty - EVEN
    first, last = (speed + SPEED_A_DIFFICULTY * harder for speed in speeds)
    points_factor = max(round(1 + POINTS_A_DIFFICULTY * harder, 1), 0.1)
    return Tables(
        traits,
        tools,
        ticks_in(settings.seconds),
        first,
        last,
        points_factor,
        settings.has_rival - 1,
        touching,
    )


@rule
def report(state: OutwitState, kind: int, opponent: int, detail: int, points: int) -> None:
    """Notes an event, at the place of its opponent or else of the player."""
    run = state.run[0]
    event = state.events[run.events % KEPT_EVENTS]
    run.events += 1
    event.kind, event.opponent, event.detail, event.points = kind, opponent, detail, points
    event.x, event.y = state.prey[0].x, state.prey[0].y
    if opponent >= 0:
        event.x, event.y = state.opponents[opponent].x, state.opponents[opponent].y


@rule
def is_dangerous(opponent: Any) -> bool:
    return bool(opponent.phase <= CHARGING)


@rule
def is_edible(opponent: Any) -> bool:
    return bool(STUNNED <= opponent.phase <= FRIGHTENED)


@rule
def is_choosing_freely(opponent: Any) -> bool:
    """Whether its own brain steers it, and no fright, decoy or sprint. Only such choices count as pursuit."""
    return bool(opponent.phase == HUNTING and not opponent.is_lured and not opponent.sprint)
