"""A ghost's choice at a junction: how it counts towards pursuit, and how a patrol makes it."""

from preyground.worlds.engine.move_tables import ONLY_MOVE, ONWARD
from preyground.worlds.engine.moves import STAY
from preyground.worlds.engine.pursuit import PURSUIT_CELLS, count_choices, tally_choice
from preyground.worlds.engine.rng import WORLD_STREAM, pick_move
from preyground.worlds.engine.state import UNLIMITED, State
from preyground.worlds.jit.compiling import Index, rule, signed, unsigned
from preyground.worlds.maze.graph import Graph


@rule
def count_ghosts_choice(
    maze: Graph, state: State, cell: Index, heading: Index, move: Index, player: Index
) -> None:
    """`heading` is the move that brought the ghost to `cell`. Closing in is measured along the paths."""
    here, there = unsigned(cell), unsigned(player)
    onward = signed(maze.exits[here]) & ONWARD[unsigned(heading)]
    gap = maze.distances[there, here]
    if (gap <= PURSUIT_CELLS) & (ONLY_MOVE[unsigned(onward)] == STAY):
        closing = 0
        for way in range(STAY):  # a closed way reads cell 0, and is not among the onward ones
            closing |= (maze.distances[there, unsigned(max(maze.neighbours[here, way], 0))] < gap) << way
        count_choices(state, tally_choice(onward, closing, move))


@rule
def patrol_move(maze: Graph, state: State, cell: Index, moves: int) -> int:
    """The one of `moves` whose cell the team has visited least in this round. Chance breaks a tie."""
    best, fewest = 0, UNLIMITED
    for move in range(STAY):
        if moves >> move & 1:
            visits = signed(state.visits[maze.neighbours[cell, move]])
            if visits <= fewest:
                best, fewest = best * (visits == fewest) | 1 << move, visits
    return pick_move(state.rng, WORLD_STREAM, best)
