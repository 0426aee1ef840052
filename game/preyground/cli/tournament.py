"""`preyground tournament`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from preyground.cli import options, output, reporting
from preyground.files import check_outputs, user_path
from preyground.match.setup import HUMAN, MAX_GAMES, parse_rules


def tournament(
    game: options.GameName,
    folder: Annotated[
        Path, Argument(metavar="FOLDER", help="A .py file for each bot or team.", show_default=False)
    ],
    games: Annotated[
        int | None,
        Option(
            min=1,
            max=MAX_GAMES,
            metavar="N",
            help="For each pairing. Default: 50, or as few as 10 in a large league.",
        ),
    ] = None,
    move_ms: Annotated[
        float, Option(min=1, max=10**7, metavar="MS", help="Processor time for one move.")
    ] = 250,
    memory_mb: Annotated[int, Option(min=64, max=10**6, metavar="MB", help="For each bot or team.")] = 1024,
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
    """Play a folder's bots against its teams on the same seeds, and rank both. A fault costs one game.

    A file with a class Opponents is a team, and any other is a bot. Each pairing runs in its own process,
    with limits on time and memory. This is not a security sandbox: an entrant can do whatever you can, so run
    only code that you trust.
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
    from preyground.lab.tournament.entrants import find_entrants
    from preyground.lab.tournament.league import League
    from preyground.lab.tournament.standings import PAGE, standings, tables, write_standings

    bots, teams = find_entrants(folder := user_path(str(folder)))
    out = out or Path("results", folder.resolve().name)
    check_outputs({"--out": out / PAGE})
    compile_first(setup)
    league, was_stopped = League(setup, bots, teams, games, enters_team=opponents is not None), False
    try:
        with output.progress("Pairings", len(league.bots) * len(league.teams)) as report:
            league.play(Limits(move_ms, memory_mb), out, workers or usable_cores(), report)
    except KeyboardInterrupt:
        was_stopped = True
    results, title = standings(league), f"{find_game(game).title} tournament" + " (unfinished)" * was_stopped
    write_standings(out / PAGE, title, league, results)
    if as_json:
        output.print_json(results)
    else:
        reporting.print_tables(tables(results))
        output.print_line(f"Standings, every pairing and replays: {out / PAGE}")
    if was_stopped:
        output.say("Stopped. The standings are of the pairings that had finished.")
        raise Exit(output.INTERRUPTED)
    if not results["ranking"]:
        output.say("Nobody was ranked.")
        raise Exit(reporting.JOBS_FAILED)
