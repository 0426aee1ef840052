"""The last few steps as the player saw them, for a model of a player who reacts late."""

from preyground.worlds.jit.compiling import rule
from preyground.worlds.mspacman.state import REMEMBERED_STEPS, ROAMING, MsPacManState

# The columns of a row of `state.past`. The cells of the dangerous ghosts follow.
HER_CELL, DANGERS, FIRST_DANGER = range(3)


@rule
def remember(state: MsPacManState, step: int) -> None:
    row, dangers = state.past[step % REMEMBERED_STEPS], 0
    for index in range(len(state.ghosts)):
        ghost = state.ghosts[index]
        row[FIRST_DANGER + dangers] = ghost.cell
        dangers += ghost.phase == ROAMING and not ghost.frightened
    row[HER_CELL], row[DANGERS] = state.prey[0].cell, dangers


@rule
def row_as_seen(state: MsPacManState, delay: int) -> int:
    """The row of `state.past` for so many steps ago."""
    return int(max(state.clock[0]["step"] - delay, 0) % REMEMBERED_STEPS)
