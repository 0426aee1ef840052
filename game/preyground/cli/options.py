"""Options that mean the same in every command."""

import shlex
import sys
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from preyground.files import storable, user_path
from preyground.match.setup import MAX_REHEARSAL_STEPS, MAX_SEED, MAX_WORKERS, REHEARSAL_STEPS
from preyground.worlds.game import RoundKind
from preyground.worlds.registry import GAMES


def path_option(text: str, metavar: str = "FILE", **settings: Any) -> Any:
    """Shells leave the ~ of `--out=~/x` alone."""
    return Option(metavar=metavar, help=text, callback=_expanded, **settings)


def _expanded(path: Path | None) -> Path | None:
    return path and user_path(str(path))


GameName = Annotated[str, Argument(metavar="GAME", help=f"One of {', '.join(GAMES)}.", show_default=False)]
Stage = Annotated[
    str | None, Option(metavar="NAME|FILE", help="A stage that `stages` lists, or a file of your own.")
]
Player = Annotated[
    str | None,
    Option(
        metavar="NAME|FILE|FILE.py:Class",
        help="Who plays. "
        + "; ".join(f"{game.name}: {', '.join(game.bots)}" for game in GAMES.values())
        + ".",
    ),
]
Opponents = Annotated[
    str | None,
    Option(
        metavar="NAME|FILE",
        help="A team's file, or its name (the first is the default). "
        + "; ".join(f"{game.name}: {', '.join(game.teams)}" for game in GAMES.values())
        + ".",
    ),
]
Learner = Annotated[
    str | None,
    Option(
        metavar="oll|director|off",
        help="How the opponents learn. Default: oll for the paper's networks, else off.",
    ),
]
_DIRECTOR = "The director"
CatchRate = Annotated[
    float | None,
    Option(
        metavar="X", help="The share of rounds that it aims to win. Default: 0.5.", rich_help_panel=_DIRECTOR
    ),
]
Objective = Annotated[
    str | None,
    Option(
        metavar="balanced|interest",
        help="`interest` drops fairness and the catch rate, and chases the metric alone.",
        rich_help_panel=_DIRECTOR,
    ),
]
RehearsalSteps = Annotated[
    int | None,
    Option(
        min=0,
        max=MAX_REHEARSAL_STEPS,
        metavar="N",
        help=f"The most steps that it may rehearse for each game played. Default: {REHEARSAL_STEPS:,}.",
        rich_help_panel=_DIRECTOR,
    ),
]
Round = Annotated[
    RoundKind | None,
    Option("--round", case_sensitive=False, help="Kind of round. Default: full for a human, else paper."),
]
Places = Annotated[
    int | None, Option("--dogs", metavar="N", help="The number of opponents, where the stage leaves it open.")
]
Seed = Annotated[int, Option(min=0, max=MAX_SEED, metavar="N", help="One seed always gives one result.")]
Workers = Annotated[
    int, Option(min=1, max=MAX_WORKERS, metavar="N", help="Processes to spread independent games over.")
]
Scheduler = Annotated[
    str | None,
    Option(metavar="ADDRESS", help="Run the jobs on this Dask scheduler, in place of local workers."),
]
Json = Annotated[bool, Option("--json", help="Print one JSON object on stdout, and nothing else there.")]
SaveTeam = Annotated[Path | None, path_option("Save the team as it is at the end.")]


def command_line() -> str:
    """The command being run, for the files that it makes to record."""
    return storable(shlex.join(["preyground", *sys.argv[1:]]))
