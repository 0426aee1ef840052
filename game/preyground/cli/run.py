"""`preyground run`"""

from collections.abc import Mapping
from math import isfinite
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Exit, Option

from preyground.cli import options, output
from preyground.errors import UserError, choose, counted
from preyground.match.mode_kind import DEFAULT_MODE
from preyground.match.setup import MAX_GAMES, flag_of, parse_rules

if TYPE_CHECKING:
    from preyground.lab.run import Runner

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
    from preyground.match.options import parse_setup

    seats = {"player": player, "opponents": opponents, "learner": learner}
    setup = parse_setup(
        game,
        mode=mode,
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
    from preyground.lab.run import Runner
    from preyground.match.modes.base import open_mode

    outputs, unit = RunOutputs(log, save_team, record, trace), setup.mode_kind.counts
    outputs.check(setup)
    compile_first(setup)
    with output.stdout_kept_clean():
        runner = Runner(open_mode(setup), conventions)
        outputs.follow(runner.mode)
        with output.progress(f"{unit.title()}s", games) as report:
            runner.play(games, workers, report, output.say)
        for plugin in runner.mode.match.plugins:
            plugin.close()
    warnings, unsaved = outputs.save(runner, options.command_line())
    for warning in warnings:
        output.say(warning)
    if isinstance(failure := runner.played.failure, UserError):
        raise UserError("\n".join([str(failure), *unsaved]))
    if (summary := runner.summary()) and as_json:
        output.print_json(summary)
    elif summary:
        _print_summary(runner, summary)
    if unsaved:
        raise UserError("\n".join(unsaved))
    if failure:
        output.say(f"Stopped after {runner.finished:,} of {games:,} {unit}s.")
        raise Exit(output.INTERRUPTED)


def _conventions(
    longest: str | None, span: str | None, base: str | None, weights: str | None
) -> dict[str, Any]:
    from preyground.interest import EntropyBase, Longest, Span

    given = {"longest": (longest, Longest), "span": (span, Span), "entropy_base": (base, EntropyBase)}
    conventions: dict[str, Any] = {
        field: kind(choose(flag_of(field), word, list(kind)))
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


def _print_summary(runner: "Runner", summary: Mapping[str, Any]) -> None:
    setup, match, world = runner.mode.setup, runner.mode.match, runner.world
    played = f"{counted(summary['games'], setup.mode_kind.counts)}, seed {setup.seed}"
    if rows := setup.mode_kind.summary_rows(summary):
        rows += [("Interest", f"{summary['interest']:.3f}", ""), output.pursuit_row(summary["pursuit"])]
        output.print_table(f"{setup.mode.title()} in {world.game.title}: {match.prey.name}, {played}", rows)
        return
    rows, opponents = output.summary_rows(summary), setup.opponents_title
    if match.learner.learns:
        note = f"{counted(summary['replacements'], world.game.opponent)} replaced"
        rows.append(("Generations", f"{summary['generations']:,}", note))
    if summary.get("target_catch_rate") is not None:
        rows.append(
            ("Miss", f"{summary['miss']:.3f}", f"from a catch rate of {summary['target_catch_rate']:.0%}")
        )
    if summary.get("predicted_catch_rate") is not None:
        rows.append(("Predicted catch rate", f"{summary['predicted_catch_rate']:.1%}", "for the final team"))
    if summary.get("handicap"):
        rows.append(
            ("Handicap", f"{summary['handicap']['opponent_speed']:.0%}", "of the opponents' usual speed")
        )
    elif summary.get("opponent_speed", 1) != 1:
        rows.append(("Speed", f"{summary['opponent_speed']:.0%}", "of the opponents' usual speed"))
    rows.append(("Steps", f"{summary['steps']:,}", f"in {summary['sim_seconds']:.2f} s"))
    title = f"{world.game.title} on {world.options.stage.name}: {match.prey.name} against {opponents}"
    output.print_table(f"{title}, {played}", rows)
    for line in filter(None, [*summary.get("learned", ()), summary.get("out_of_reach")]):
        output.print_line(f"  {line}.")
