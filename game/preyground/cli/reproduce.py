"""`preyground reproduce`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from preyground.cli import options, output, reporting
from preyground.errors import UserError
from preyground.lab import catalogue

Name = Annotated[
    str | None,
    Argument(
        metavar="[NAME]",
        help=f"{catalogue.ALL}, or one of {', '.join(catalogue.names())}. With none, lists them.",
        show_default=False,
    ),
]
Sizes = Annotated[
    list[str] | None,
    Option("--set", metavar="KEY=N", help="Change a size that the report lists, such as repeats=10."),
]


def reproduce(
    name: Name = None,
    out: reporting.Out = None,
    quick: Annotated[bool, Option("--quick", help="A smoke run: the same outputs from tiny sizes.")] = False,
    sizes: Sizes = None,
    seed: options.Seed = 0,
    workers: reporting.Workers = None,
    scheduler: options.Scheduler = None,
    fresh: reporting.Fresh = False,
    as_json: options.Json = False,
) -> None:
    """Run a paper's experiment, and write a report. It sets the paper's claims beside our results."""
    if name is None:
        _list_experiments(as_json)
        return
    changes = catalogue.checked_sizes(catalogue.select(name), dict(map(_size, sizes or [])))
    out = out or Path("results", name.strip().lower() + "-quick" * quick)

    from preyground.lab.experiments.reproduce import reproduce as make

    reporting.run_and_report(
        lambda session: make(name, session, seed, quick, changes), out, workers, scheduler, fresh, as_json
    )


def _size(given: str) -> tuple[str, int]:
    key, _, value = given.partition("=")
    try:
        return key, int(value)
    except ValueError:
        raise UserError(f"--set takes a name and a whole number, as in repeats=10, not '{given}'.") from None


def _list_experiments(as_json: bool) -> None:
    experiments = catalogue.experiments()
    if as_json:
        listed = [{"name": e.name, "game": e.game, "title": e.title, "sizes": e.sizes} for e in experiments]
        output.print_json({"experiments": listed})
    else:
        rows = [(experiment.name, experiment.title) for experiment in experiments]
        output.print_table("Run one with `preyground reproduce NAME`, or all with `all`", rows)
