"""Why a drawing cannot be played. The stage reader decides; this finds the cells and rewords its message."""

import re
from functools import lru_cache
from typing import Final, NamedTuple

import numpy as np

from preyground.errors import UserError
from preyground.ui.editor.drawing import PELLET, PLAYER, POWER_PILL, WALL, Drawing
from preyground.worlds.maze.layout import Layout, Point
from preyground.worlds.maze.text import DOOR, MAX_GHOSTS, parse_layout

_MESSAGE: Final = re.compile(r"maze(?:, line (?P<line>\d+), column (?P<column>\d+))?: (?P<problem>.*)")
_UNREACHABLE: Final = "this pellet is unreachable"
# How each of the reader's messages begins, and the same for somebody who sees no text file.
_REWORDED: Final = {
    "there is no player": "You have nowhere to start. Place Your start.",
    "there is no ghost": "Nobody is hunting you. Place a ghost.",
    "one ghost too many": f"A maze holds at most {MAX_GHOSTS} ghosts. Erase some.",
    "there is no pellet": "There is nothing to eat. Lay some pellets.",
    _UNREACHABLE: "You cannot reach the marked food. Open a way to it, or erase it.",
}


class Fault(NamedTuple):
    reason: str
    cells: tuple[Point, ...]  # none, if something is missing


@lru_cache(maxsize=8)
def find_fault(drawing: Drawing) -> Fault | None:
    try:
        parse_layout("\n".join(drawing.rows), "maze")
    except UserError as error:
        message = _MESSAGE.fullmatch(str(error))
        assert message
        problem = message["problem"]
        reason = next((words for start, words in _REWORDED.items() if problem.startswith(start)), problem)
        if problem.startswith(_UNREACHABLE):
            return Fault(reason, _unreachable_food(drawing))
        cell = (int(message["column"]) - 1, int(message["line"]) - 1) if message["line"] else None
        return Fault(reason, (cell,) if cell else ())
    return None


def _unreachable_food(drawing: Drawing) -> tuple[Point, ...]:
    """All of it, as the reader names only the first."""
    walls, doors, pellets, pills = map(drawing.mask, (WALL + DOOR, DOOR, PELLET, POWER_PILL))
    layout = Layout(walls, doors, pellets, pills, drawing.cells(PLAYER)[0], ())
    lost = (pellets | pills) & ~layout.reachable([layout.player])
    return tuple((x, y) for y, x in np.argwhere(lost).tolist())
