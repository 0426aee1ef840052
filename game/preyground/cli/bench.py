"""`preyground bench`"""

import platform
from importlib import import_module
from typing import Annotated

from typer import Argument, Option

from preyground import __version__
from preyground.cli import options, output
from preyground.errors import UserError, choose
from preyground.timing.table import Settings, Table
from preyground.worlds.registry import GAMES, find_game

# Each part is a function of that name in this module of `preyground.timing`.
PARTS = {
    "steps": "kernels",
    "atari": "kernels",
    "rehearsal": "kernels",
    "envs": "environments",
    "commands": "headless",
    "outwit": "headless",
    "workers": "headless",
    "frames": "window",
    "start": "window",
}
SECONDS = (0.001, 10)
MOST_FRAMES = 100_000


def bench(
    parts: Annotated[
        list[str] | None,
        Argument(metavar="[PART]...", help=f"Any of {', '.join(PARTS)}. Default: all.", show_default=False),
    ] = None,
    game: Annotated[str | None, Option("--game", metavar="GAME", help="Default: all.")] = None,
    seconds: Annotated[float, Option(metavar="S", help="The length of one timing.")] = 0.4,
    frames: Annotated[int, Option(metavar="N", help="The length of one run in a window.")] = 600,
    as_json: options.Json = False,
) -> None:
    """Measure speed, frame times, start-up and memory. All of it takes about ten minutes."""
    names = list(dict.fromkeys(choose("part", part, PARTS) for part in parts or PARTS))
    options.check_range("--seconds", seconds, SECONDS)
    if not 1 <= frames <= MOST_FRAMES:
        raise UserError(f"--frames takes 1 to {MOST_FRAMES:,}, not {frames}.")
    settings = Settings(list(GAMES.values()) if game is None else [find_game(game)], seconds, frames)
    results: dict[str, object] = {"version": __version__, "python": platform.python_version()}
    try:
        for name in names:
            output.say(f"Measuring {name}...")
            table: Table = getattr(import_module(f"preyground.timing.{PARTS[name]}"), name)(settings)
            results[name] = table.rows
            if not as_json:
                _print_table(table)
    except KeyboardInterrupt:
        if as_json:
            output.print_json(results)  # the parts that were finished
        raise
    if as_json:
        output.print_json(results)


def _print_table(table: Table) -> None:
    headings = [key.replace("_", " ") for row in table.rows[:1] for key in row]
    output.print_table(table.title, [map(_cell, row.values()) for row in table.rows], headings)
    print()


def _cell(value: str | float | None) -> str:
    if value is None or isinstance(value, str):
        return value or "-"
    return f"{value:,}" if isinstance(value, int) else f"{value:.2f}"
