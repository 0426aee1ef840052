"""`preyground tournament`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from preyground.cli import options, output, reporting
from preyground.files import check_outputs, user_path
from preyground.match.setup import HUMAN, MAX_GAMES, parse_rules


def tournament(
    game: options.GameName,
    folder: Annotated[Path, Argument(metavar="FOLDER", help="A .py file for each bot.", show_default=False)],
    games: Annotated[int, Option(min=1, max=MAX_GAMES, metavar="N", help="For each bot.")] = 50,
    move_ms: Annotated[
        float, Option(min=1, max=10**7, metavar="MS", help="Processor time for one move.")
    ] = 250,
    memory_mb: Annotated[int, Option(min=64, max=10**6, metavar="MB", help="For each bot.")] = 1024,
    out: Annotated[
        Path | None, options.path_option("For the table and the replays. Default: results/FOLDER.", "DIR")
    ] = None,
    stage: options.Stage = None,
    opponents: options.Opponents = None,
    round_kind: options.Round = None,
    rule: options.Rule = None,
    seed: options.Seed = 0,
    workers: reporting.Workers = None,
    as_json: options.Json = False,
) -> None:
    """Rank a folder of bots on the same seeds. A bot that fails costs only its own place.

    Each bot runs in its own process, with limits on time and memory. This is not a security sandbox: a bot
    can do whatever you can, so run only code that you trust.
    """
    from preyground.match.options import parse_setup
    from preyground.worlds.registry import find_game

    seats = {"player": HUMAN, "opponents": opponents, "learner": "off"}
    setup = parse_setup(
        game, stage=stage, round=round_kind or "paper", seed=seed, **seats, **parse_rules(rule)
    )

    from preyground.cli.compiling import compile_first
    from preyground.lab.jobs import usable_cores
    from preyground.lab.limits import Limits
    from preyground.lab.tournament import PAGE, Tournament, bot_files

    files = bot_files(folder := user_path(str(folder)))
    out = out or Path("results", folder.resolve().name)
    check_outputs({"--out": out / PAGE})
    compile_first(setup)
    contest, was_stopped = Tournament(setup, games, Limits(move_ms, memory_mb), out), False
    try:
        with output.progress("Bots", len(files)) as report:
            contest.play(files, workers or usable_cores(), report)
    except KeyboardInterrupt:
        was_stopped = True
    contest.write_page(f"{find_game(game).title} tournament" + " (unfinished)" * was_stopped)
    if as_json:
        output.print_json(contest.results())
    else:
        reporting.print_tables(contest.tables())
        output.print_line(f"Table and replays: {out / PAGE}")
    if was_stopped:
        output.say("Stopped. The bots that had finished are ranked.")
        raise Exit(output.INTERRUPTED)
    if not contest.results()["ranking"]:
        output.say("No bot was ranked.")
        raise Exit(reporting.JOBS_FAILED)
