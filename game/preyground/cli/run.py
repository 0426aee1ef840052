"""`preyground run`"""

from collections.abc import Mapping
from dataclasses import replace
from math import isfinite
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Exit, Option

from preyground.cli import options, output
from preyground.errors import UserError, choose
from preyground.match.modes import DEFAULT_MODE, OUTWIT, mode_name, setup_for
from preyground.match.setup import MAX_GAMES, Setup, parse_rules

if TYPE_CHECKING:
    from preyground.lab.run import PlayedGames
    from preyground.match.match import Match

_METRIC = "Conventions of the metric (default: the game's own)"


@options.with_learner_options
def run(
    game: options.GameName,
    mode: options.Mode = DEFAULT_MODE,
    stage: options.Stage = None,
    player: options.Player = None,
    opponents: options.Opponents = None,
    learner: options.Learner = None,
    round_kind: options.Round = None,
    opponent_count: options.OpponentCount = None,
    rule: options.Rule = None,
    games: Annotated[
        int, Option(min=1, max=MAX_GAMES, metavar="N", help="How many games to play. In Outwit, whole runs.")
    ] = 100,
    seed: options.Seed = 0,
    workers: options.Workers = 1,
    log: Annotated[Path | None, options.path_option("Write a CSV row for each game.")] = None,
    save_team: options.SaveTeam = None,
    record: options.Record = None,
    trace: options.Trace = None,
    as_json: options.Json = False,
    longest: Annotated[
        str | None, Option(metavar="observed|t-max", help="T's longest lifetime.", rich_help_panel=_METRIC)
    ] = None,
    span: Annotated[
        str | None, Option(metavar="fixed|observed", help="S's range of lifetimes.", rich_help_panel=_METRIC)
    ] = None,
    entropy_base: Annotated[
        str | None, Option(metavar="cells|visits", help="H's base.", rich_help_panel=_METRIC)
    ] = None,
    weights: Annotated[
        str | None, Option(metavar="T,S,H", help="The three terms' weights.", rich_help_panel=_METRIC)
    ] = None,
    **learner_options: Any,
) -> None:
    """Play games without a window, and report their interest."""
    seats = {"player": player, "opponents": opponents, "learner": learner}
    setup = setup_for(
        mode,
        game,
        stage=stage,
        round=round_kind,
        dogs=opponent_count,
        seed=seed,
        **seats,
        **parse_rules(rule),
        **learner_options,
    )
    if setup.is_human:
        raise UserError(f"A human needs a window. Use `preyground play {game}`, or choose a bot.")
    conventions = _conventions(longest, span, entropy_base, weights)

    from preyground.cli.compiling import compile_first
    from preyground.lab.outputs import RunOutputs

    outputs = RunOutputs(log, save_team, record, trace)
    outputs.check(setup)
    if mode_name(mode) == OUTWIT:
        from preyground.cli.run_outwit import run_outwit

        if conventions:
            raise UserError("The metric's conventions are for --mode classic. Leave them out.")
        run_outwit(setup, games, outputs, as_json)
        return
    if workers > 1 and (record or trace):
        output.say(f"One worker plays all the games, to {'record' if record else 'trace'} them.")
        workers = 1

    from preyground.lab.run import findings
    from preyground.learning.measures import summarise
    from preyground.match.build import build_match

    compile_first(setup)
    with output.stdout_kept_clean():
        match = build_match(setup)
        outputs.follow(match, setup)
        played = _play(match, setup, games, workers)
        for plugin in match.plugins:
            plugin.close()
    metric, found = replace(match.metric, **conventions), findings(match, played)
    finished = int(played.rounds["game_over"].sum())
    warnings, unsaved = outputs.save(match, played.rounds, metric, found, options.command_line())
    for warning in warnings:
        output.say(warning)
    if isinstance(played.failure, UserError):
        raise UserError("\n".join([str(played.failure), *unsaved]))
    if len(played.rounds):
        summary = summarise(match.world, played.rounds, metric) | found
        if as_json:
            output.print_json(summary)
        else:
            _print_summary(match, setup, summary)
    if unsaved:
        raise UserError("\n".join(unsaved))
    if played.failure:
        output.say(f"Stopped after {finished:,} of {games:,} games.")
        raise Exit(output.INTERRUPTED)


def _play(match: "Match", setup: Setup, games: int, workers: int) -> "PlayedGames":
    from preyground.lab.jobs import usable_cores
    from preyground.lab.run import can_spread, play_keeping, play_spread

    match.learner.warm_up()
    if workers > 1 and not can_spread(match):
        output.say("With a learner or a plug-in each game depends on the last, so one worker plays them all.")
    with output.progress("Games", games) as report:
        if workers > 1 and can_spread(match):
            return play_spread(setup, games, min(workers, usable_cores()), report)
        return play_keeping(match, games, report)


def _conventions(
    longest: str | None, span: str | None, base: str | None, weights: str | None
) -> dict[str, Any]:
    from preyground.interest import EntropyBase, Longest, Span

    given = {"longest": (longest, Longest), "span": (span, Span), "entropy_base": (base, EntropyBase)}
    conventions: dict[str, Any] = {
        field: kind(choose(f"--{field.replace('_', '-')}", word, list(kind)))
        for field, (word, kind) in given.items()
        if word is not None
    }
    if weights is not None:
        try:
            numbers = tuple(float(word) for word in weights.split(","))
        except ValueError:
            numbers = ()
        if len(numbers) != 3 or min(numbers) < 0 or not isfinite(sum(numbers)) or not sum(numbers):
            raise UserError(
                f"--weights takes three numbers, none negative and not all 0, as in 1,2,3: '{weights}'."
            )
        conventions["weights"] = numbers
    return conventions


def _print_summary(match: "Match", setup: Setup, summary: Mapping[str, Any]) -> None:
    world, opponents = match.world, setup.opponents_title
    rows = output.summary_rows(summary)
    if match.learner.learns:
        note = f"{output.counted(summary['replacements'], world.game.opponent)} replaced"
        rows.append(("Generations", f"{summary['generations']:,}", note))
    if summary.get("predicted_catch_rate") is not None:
        rows.append(("Predicted catch rate", f"{summary['predicted_catch_rate']:.1%}", "for the final team"))
    if summary.get("handicap"):
        rows.append(
            ("Handicap", f"{summary['handicap']['opponent_speed']:.0%}", "of the opponents' usual speed")
        )
    rows.append(("Steps", f"{summary['steps']:,}", f"in {summary['sim_seconds']:.2f} s"))
    title = f"{world.game.title} on {world.options.stage.name}: {match.prey.name} against {opponents}"
    output.print_table(f"{title}, {output.counted(summary['games'], 'game')}, seed {setup.seed}", rows)
    for line in filter(None, [*summary.get("learned", ()), summary.get("out_of_reach")]):
        output.print_line(f"  {line}.")
