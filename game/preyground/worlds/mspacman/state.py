"""All that changes in a game, and the scratch space that agents think in."""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from preyground.interest import Floats
from preyground.worlds.engine.loop import common_arrays
from preyground.worlds.engine.moves import STAY
from preyground.worlds.engine.state import Records
from preyground.worlds.hunters.forecast import prediction_arrays
from preyground.worlds.jit.by_address import by_address
from preyground.worlds.jit.compiling import rule
from preyground.worlds.maze.graph import Distances, Ints
from preyground.worlds.maze.hunters.prediction import HORIZON
from preyground.worlds.maze.layout import Mask
from preyground.worlds.maze.player_model.population import Matrix, new_inputs
from preyground.worlds.mspacman import arcade, paper
from preyground.worlds.mspacman.board import Board

# Bits of `clock.events`.
ATE_PILL, ATE_POWER_PILL, ATE_GHOST, ATE_FRUIT, GAINED_LIFE, FRUIT_CAME = (1 << bit for bit in range(6))

# A ghost's phases. Only a ROAMING one can meet the player; one RESTS at its start in a maze with no house.
ROAMING, HOUSED, LEAVING, EYES, RESTING = range(5)

REMEMBERED_STEPS: Final = 8
SENSES: Final = 20  # that the champion has of each move
HORIZON_TILES: Final = 24  # of its foresight


def _integers(*fields: str) -> np.dtype[np.void]:
    return np.dtype([(field, "i8") for field in fields], align=True)


PLAY: Final = _integers(
    "level",  # from 1
    "maze",
    "lives",  # with the one being played
    "score",  # of the whole game
    "earlier_steps",  # of this game's finished rounds
    "pills_left",  # power pills too
    "mode_frames",  # of this round, fright aside
    "fright",  # frames left
    "chain",  # ghosts eaten on this power pill
    "hunger",  # frames since the last pill
    "after_death",  # whether this round follows one
    "housed",  # ghosts yet to be let out
    "house_pills",  # counted towards the next release
    "house_idle",  # frames since the last pill or release
)
PREY: Final = _integers(
    "cell",
    "dx",  # from the tile's centre
    "dy",
    "heading",  # the way she faces
    "wish",  # a bot's move for this step
    "halt",  # frames
    "standing",  # frames of this step
)
GHOST: Final = _integers(
    "cell",
    "heading",
    "offset",  # past the tile's centre, along its heading
    "phase",
    "frightened",
    "turn_back",  # at the next tile's centre
    "last_move",  # that brought it to this tile
    "rest",  # frames left
    "points",  # that it was last eaten for
    "eaten_at",  # while `clock.events` has ATE_GHOST: the cell, or WALL if this one was not eaten
)
FRUIT: Final = _integers(
    "cell",  # WALL while there is none
    "route",
    "step",  # of the route
    "offset",  # past the tile's centre, along the route
    "kind",
    "served",  # on this level
)

# Scratch records. Their times run from now: in the moments of threat.py in the first, and else in frames.
FLOODED: Final = _integers("cell", "heading", "time", "tiles")
ROUTE: Final = _integers("cell", "heading", "time", "behind", "halt", "pills_left", "untried")
IMAGINED: Final = _integers("cell", "heading", "offset", "turns_back_at", "harmless_until")


@by_address
class MsPacManState(NamedTuple):
    clock: Records
    rng: NDArray[np.uint64]
    visits: Ints
    visited: NDArray[np.uint32]
    approach: Floats
    scores: Floats
    history: Records
    # The hunters' prediction; see hunters/forecast.py.
    tracker: Records
    waypoints: Records
    plans: Records
    reads: Records
    turn_counts: NDArray[np.uint8]
    turn_odds: Floats
    # The game's own.
    play: Records  # one PLAY record
    pace: Records  # this level's PACE record
    prey: Records  # one PREY record
    ghosts: Records  # GHOST records
    fruit: Records  # one FRUIT record
    no_pill: Distances
    no_power_pill: Distances
    no_food: Distances  # of either kind
    past: Ints  # a row for each of the last steps; see memory.py
    genes: Floats  # RandNet's weights in this game
    cells: Ints  # scratch for hunters, a cell a ghost
    inputs: Matrix  # scratch for the population network
    # The rest is the champion's scratch space.
    threat: NDArray[np.int16]  # [cell]
    seen: Mask  # [cell]
    flood: Records  # a queue of FLOODED records
    route: Records  # a ROUTE record for each tile imagined
    imagined: Records  # [tile of the route, ghost]: IMAGINED records
    senses: Floats  # [move, sense]


def blank_state(board: Board) -> MsPacManState:
    cells, opponent_count = len(board.no_pill), board.ghost_starts.shape[1]
    return MsPacManState(
        **common_arrays(cells, opponent_count),
        **prediction_arrays(cells, opponent_count, HORIZON),
        play=np.zeros(1, PLAY),
        pace=np.zeros(1, arcade.PACE),
        prey=np.zeros(1, PREY),
        ghosts=np.zeros(opponent_count, GHOST),
        fruit=np.zeros(1, FRUIT),
        no_pill=board.no_pill.copy(),
        no_power_pill=board.no_power_pill.copy(),
        no_food=board.no_pill & board.no_power_pill,
        past=np.zeros((REMEMBERED_STEPS, 2 + opponent_count), np.int32),
        cells=np.zeros(opponent_count, np.int32),
        inputs=new_inputs(),
        genes=np.zeros(paper.GENES),
        threat=np.zeros(cells, np.int16),
        seen=np.zeros(cells, np.bool_),
        flood=np.zeros(int((board.plans["end"] - board.plans["first"]).max()), FLOODED),
        route=np.zeros(HORIZON_TILES + 1, ROUTE),
        imagined=np.zeros((HORIZON_TILES + 1, opponent_count), IMAGINED),
        senses=np.zeros((STAY, SENSES)),
    )


@rule
def award(state: MsPacManState, points: int, event: int) -> None:
    clock, play = state.clock[0], state.play[0]
    if play.score < arcade.EXTRA_LIFE_SCORE <= play.score + points:
        play.lives += 1
        clock.events |= GAINED_LIFE
    play.score += points
    clock.score += points
    clock.events |= event
