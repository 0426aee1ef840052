"""What the shared rules ask of a field, which is a maze or an arena. The board's class picks the version.

Every such board has `tables`, and `game`, which is the board of the game's own rules.
"""

from typing import Any

from preyground.worlds.engine.seats import Player, Team
from preyground.worlds.jit.compiling import hook
from preyground.worlds.outwit.rules.state import OutwitState


@hook
def set_up(board: Any, state: OutwitState, new_run: bool) -> None:
    """Puts everyone in place for a round, and sets `clock.open_cells`."""
    raise NotImplementedError


@hook
def gap(board: Any, state: OutwitState, seat: int) -> float:
    """An opponent's distance from the player, in cells: what the player covers in 8 ticks."""
    raise NotImplementedError


@hook
def is_behind(board: Any, state: OutwitState, seat: int) -> bool:
    """Whether the move that the player is making leads away from an opponent."""
    raise NotImplementedError


@hook
def move_player(board: Any, state: OutwitState, move: int, speed: float) -> None:
    """One tick at this multiple of the usual speed. It keeps the clock's `move` and `mid_step`."""
    raise NotImplementedError


@hook
def is_any_choosing(board: Any, state: OutwitState) -> bool:
    """Whether an opponent's brain is due to choose in this tick."""
    raise NotImplementedError


@hook
def move_opponent(board: Any, state: OutwitState, team: Team, seat: int) -> None:
    """One tick of an opponent that is hunting or frightened."""
    raise NotImplementedError


@hook
def close_step(board: Any, state: OutwitState) -> None:
    """After the last tick of a step."""
    raise NotImplementedError


@hook
def mark_stretch(board: Any, state: OutwitState, seat: int) -> bool:
    """Fills `state.stretch` with where the player is expected. False means that it is too unsure."""
    raise NotImplementedError


@hook
def sweep(board: Any, state: OutwitState, seat: int, share: float) -> None:
    """Puts a charging opponent this far along the stretch, from 0 to 1, and meets the player there."""
    raise NotImplementedError


@hook
def put_at_start(board: Any, state: OutwitState, seat: int) -> None:
    """Puts an opponent where it comes on to the field."""
    raise NotImplementedError


@hook
def models_move(board: Any, state: OutwitState, player: Player) -> int:
    """The move of a MODELLED player."""
    raise NotImplementedError


@hook
def threat_as_seen(board: Any, state: OutwitState, delay: int, move: int) -> tuple[float, bool]:
    """The gap to the nearest danger as it stood `delay` steps ago, and whether `move` closes on it."""
    raise NotImplementedError


# The rest is asked of the game, by the class of `board.game`.


@hook
def show_game(game: Any, board: Any, state: OutwitState) -> None:
    """Writes the field into `state.game`, for the game's own bots, brains and observations to read."""
    raise NotImplementedError


@hook
def bots_move(game: Any, state: OutwitState, player: Player) -> int:
    """The move of one of the game's own bots, after `show_game`."""
    raise NotImplementedError


@hook
def track_player(game: Any, state: OutwitState, team: Team) -> None:
    """Lets the director's hunters see a step, after `show_game`."""
    raise NotImplementedError


@hook
def brains_move(game: Any, state: OutwitState, team: Team, seat: int, moves: int) -> int:
    """The choice of one of the game's own brains, after `show_game`. It need not be one of `moves`."""
    raise NotImplementedError
