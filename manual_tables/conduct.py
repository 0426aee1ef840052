"""How ghosts behave near the player, judged from their positions alone."""

from typing import Any

from preyground.match.match import Match
from preyground.panel.maze import Maze

NEAR_CELLS = 6


def watch_conduct(match: Match, rounds: int) -> tuple[float, float]:
    """The share of near ghosts' moves that are U-turns away, and of steps with a ghost near."""
    u_turns = moves = near_steps = steps = 0
    while len(match.rounds) < rounds:
        match.begin_round()
        view: Any = match.world.describe(match.state)
        maze, came_from = Maze(view.walls), list(view.opponents)
        while not match.round_over:
            before = view
            match.step()
            view, is_near = match.world.describe(match.state), False
            for seat, (start, end) in enumerate(zip(before.opponents, view.opponents, strict=True)):
                gap = maze.gap(view.player, [start])
                if gap <= NEAR_CELLS and _is_hunting(before, seat) and _is_hunting(view, seat):
                    is_near = True
                    moves += start != end
                    u_turns += start != end == came_from[seat] and maze.gap(view.player, [end]) > gap
                came_from[seat] = start if start != end else came_from[seat]
            steps, near_steps = steps + 1, near_steps + is_near
    return u_turns / max(moves, 1), near_steps / steps


def _is_hunting(view: Any, seat: int) -> bool:
    return not hasattr(view, "edible") or not (view.edible[seat] or view.eaten[seat])
