"""Options that mean the same in every command."""

import shlex
import sys
from collections.abc import Callable
from inspect import Parameter, signature
from pathlib import Path
from typing import Annotated, Any, get_args

from typer import Argument, Option

from preyground.errors import UserError
from preyground.files import storable, user_path
from preyground.learning.registry import LEARNERS
from preyground.match.mode_kind import MODE_NAMES, all_modes, declared_options, owners_of
from preyground.match.setup import MAX_SEED, MAX_WORKERS, RULE_TYPES, flag_of
from preyground.worlds.contract.game import RoundKind
from preyground.worlds.registry import GAMES


def path_option(text: str, metavar: str = "FILE", **settings: Any) -> Any:
    """Shells leave the ~ of `--out=~/x` alone."""
    return Option(metavar=metavar, help=text, callback=_expanded, **settings)


def _expanded(path: Path | None) -> Path | None:
    return path and user_path(str(path))


GameName = Annotated[str, Argument(metavar="GAME", help=f"One of {', '.join(GAMES)}.", show_default=False)]
Stage = Annotated[
    str | None,
    Option(
        metavar="NAME|FILE",
        help="A stage that `stages` lists, a file of your own, or `generated`: one made from the seed.",
    ),
]
Player = Annotated[
    str | None,
    Option(
        metavar="NAME|FILE|FILE.py:Class",
        help="Who plays. "
        + "; ".join(f"{game.name}: {', '.join(game.bots)}" for game in GAMES.values())
        + ". In any game, also 'person(skill=0.3, improves=0.02)', and people: another one for each seed.",
    ),
]
Opponents = Annotated[
    str | None,
    Option(
        metavar="NAME|FILE|FILE.py:Class",
        help="A team's name (the first is the default), its file, or a class that steers it. "
        + "; ".join(f"{game.name}: {', '.join(game.teams)}" for game in GAMES.values())
        + ". In Outwit the default is pack.",
    ),
]
Learner = Annotated[
    str | None,
    Option(
        metavar="NAME|FILE.py:Class",
        help=f"How the opponents learn: {', '.join(LEARNERS)}. "
        "Default: oll in Outwit and for the paper's networks, else off.",
    ),
]
Round = Annotated[
    RoundKind | None,
    Option("--round", case_sensitive=False, help="Kind of round. Default: full for a human, else paper."),
]
OpponentCount = Annotated[
    int | None, Option("--dogs", metavar="N", help="The number of opponents, where the stage leaves it open.")
]
Mode = Annotated[
    str,
    Option(
        metavar="|".join(MODE_NAMES),
        help=" ".join(f"{name}: {mode.description}" for name, mode in all_modes().items()),
    ),
]
Rule = Annotated[
    list[str] | None,
    Option(metavar="KEY=VALUE", help=f"Change one rule: {', '.join(RULE_TYPES)}. It may be repeated."),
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
Record = Annotated[Path | None, path_option("Record the games, for `replay`.")]
Trace = Annotated[Path | None, path_option("Write a CSV row for each step.", "FILE.csv")]


def with_learner_options(command: Callable[..., None]) -> Callable[..., None]:
    """Shows Typer a flag for each option of a learner or a mode, in place of `**learner_options`."""
    *parameters, _ = signature(command).parameters.values()
    for name, option in declared_options().items():
        plain_type, flag = (*get_args(option.takes.type), option.takes.type)[0], flag_of(name)
        flags = f"{flag}/--no-{flag[2:]}" if plain_type is bool else flag
        text = f"For --{owners_of(name)}. {option.help}"
        typer_option = Option(flags, metavar=option.metavar, help=text, show_default=False)
        annotation: Any = Annotated[plain_type | None, typer_option]
        parameters.append(Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=annotation))
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    vars(command)["__signature__"] = signature(command).replace(parameters=parameters)
    return command


def check_range(flag: str, value: float, limits: tuple[float, float]) -> None:
    """Typer's own `min` and `max` let "nan" through."""
    if not limits[0] <= value <= limits[1]:
        raise UserError(f"{flag} takes {limits[0]} to {limits[1]}, not {value:g}.")


def command_line() -> str:
    """The command being run, for the files that it makes to record."""
    return storable(shlex.join(["preyground", *sys.argv[1:]]))
