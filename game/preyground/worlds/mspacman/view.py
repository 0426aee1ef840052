"""What a plug-in is shown."""

from dataclasses import dataclass

from preyground.worlds.contract.view import View
from preyground.worlds.engine.moves import MOVES
from preyground.worlds.maze.graph import WALL, Distances
from preyground.worlds.maze.layout import Mask, Point
from preyground.worlds.mspacman.board import Board
from preyground.worlds.mspacman.state import EYES, MsPacManState


@dataclass(frozen=True)
class MsPacManView(View):
    walls: Mask  # the house's door is one
    pellets: Mask  # power pills too: all that is left to eat
    power_pills: Mask
    heading: str
    opponent_headings: tuple[str, ...]
    edible: tuple[bool, ...]
    eaten: tuple[bool, ...]  # harmless eyes
    fright: int  # frames left
    fruit: Point | None
    level: int
    lives: int
    score: int


def make_view(board: Board, state: MsPacManState, walls: Mask) -> MsPacManView:
    maze, play, prey, ghosts = board.maze, state.play[0], state.prey[0], state.ghosts
    cell_at, fruit = maze.cell_at[play["maze"]], int(state.fruit[0]["cell"])

    def point(cell: int) -> Point:
        return int(maze.xs[cell]), int(maze.ys[cell])

    def mask(absent: Distances) -> Mask:
        present: Mask = (absent[cell_at] == 0) & (cell_at != WALL)
        present.flags.writeable = False
        return present

    return MsPacManView(
        step=int(state.clock[0]["step"] + play["earlier_steps"]),
        player=point(prey["cell"]),
        opponents=tuple(map(point, ghosts["cell"])),
        walls=walls.view(),
        pellets=mask(state.no_food),
        power_pills=mask(state.no_power_pill),
        heading=MOVES[prey["heading"]],
        opponent_headings=tuple(MOVES[heading] for heading in ghosts["heading"]),
        edible=tuple((ghosts["frightened"] != 0).tolist()),
        eaten=tuple((ghosts["phase"] >= EYES).tolist()),
        fright=int(play["fright"]),
        fruit=None if fruit == WALL else point(fruit),
        level=int(play["level"]),
        lives=int(play["lives"]),
        score=int(play["score"]),
    )
