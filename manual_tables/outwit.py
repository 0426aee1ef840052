"""Outwit's scores for players of every skill, and for idlers: `python -m manual_tables.outwit GAME`."""

from functools import partial
from typing import Any

import typer

import preyground
from preyground.lab.jobs import run_jobs
from preyground.panel import field, maze, routines

# These two run from the most skilled to the least.
MAZE_PLAYERS = (maze.Planner, maze.Novice, maze.Beginner)
PEOPLE = ("person-strong", "person", "person-weak")
ROUTES = (routines.VariedRoute, routines.FixedRoute)
PLAYERS: dict[str, tuple[type | str, ...]] = {
    "pacman": (*MAZE_PLAYERS, *PEOPLE, *ROUTES),
    "mspacman": ("champion", *MAZE_PLAYERS, *PEOPLE, *ROUTES),
    "deadend": field.PANEL,
}


def score(game: str, runs: int, seed: int, player: type | str) -> dict[str, Any]:
    return preyground.run(game, mode="outwit", player=player, games=runs, seed=seed).summary


def main(game: str, runs: int = 20, seed: int = 2000, workers: int = 1) -> None:
    """Outwit was tuned on seeds under 100."""
    players = [*PLAYERS[game], *routines.IDLERS]
    print("| Player | Mean score | Seconds | Stages cleared | Fake-outs a run |")
    for player, found in zip(
        players, run_jobs(partial(score, game, runs, seed), players, workers), strict=True
    ):
        figures = (
            f"{found['mean_score']:,.0f} | {found['mean_seconds']:.0f} | {found['mean_stages_cleared']:.1f}"
        )
        print(
            f"| {getattr(player, '__name__', player)} | {figures} | {found['fakeouts'] / runs:.1f} |",
            flush=True,
        )


if __name__ == "__main__":
    typer.run(main)
