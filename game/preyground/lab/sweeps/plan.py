"""Turns a sweep's runs into jobs. Every name and file is checked before any job starts."""

from collections.abc import Container
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Final

from preyground.errors import UserError, choose
from preyground.lab.sweeps.keys import AXES, Settings
from preyground.lab.sweeps.reading import DEFAULT_GAMES, Grid, Sweep
from preyground.lab.trials.assessment import start_match
from preyground.lab.trials.learning_run import LearningRun, marks_to
from preyground.lab.trials.whole_runs import WholeRuns
from preyground.match.generated.stages import GENERATED
from preyground.match.mode_kind import DEFAULT_MODE, declared_options, find_mode, owners_of
from preyground.match.options import MismatchError, changed, parse_setup
from preyground.match.person_names import PEOPLE, PERSON
from preyground.match.setup import RULE_TYPES, Setup
from preyground.plugins import Plugin
from preyground.plugins.arguments import split_arguments
from preyground.store.toml_files import beside
from preyground.worlds.contract.game import RoundKind
from preyground.worlds.registry import find_game

MOST_FRESH_GAMES_UNASKED: Final = 200
_MATCH_KEYS: Final = ("game", "mode", "stage", "player", "opponents", "learner", "round", "dogs", *RULE_TYPES)


@dataclass
class Plan:
    runs: list[Settings] = field(default_factory=list)  # with defaults filled in, and paths as typed
    jobs: list[LearningRun] = field(default_factory=list)
    skipped: list[Settings] = field(default_factory=list)  # each with its `reason`


def plan_sweep(sweep: Sweep) -> Plan:
    try:
        plan = _plan(sweep)
        _check_all_is_used(sweep, plan)
    except UserError as error:
        raise UserError(f"In the sweep '{sweep.path}': {error}") from None
    return plan


def picks(grid: Grid, run: Settings) -> bool:
    return all(_identity(run.get(key)) in map(_identity, values) for key, values in grid.items())


def _identity(value: object) -> tuple[str, dict[str, str]]:
    """The same whatever the letter case of a name, and the order of its arguments."""
    name, arguments = split_arguments(str(value))
    return name.lower(), dict(arguments.literals)


def _plan(sweep: Sweep) -> Plan:
    plan, folder = Plan(), sweep.path.resolve().parent
    keys = [tuple((name, given[name]) for name in _MATCH_KEYS if name in given) for given in sweep.runs]
    matches = {key: _settled(dict(key), folder) for key in dict.fromkeys(keys)}
    plan.skipped = [named for named, setup in matches.values() if setup is None]
    seen, setups = set(), {}
    for given, key in zip(sweep.runs, keys, strict=True):
        named, setup = matches[key]
        if setup is None:
            continue
        # An option of a learner or a mode does not multiply the runs of the others.
        options_class = setup.learner_kind.options
        own = options_class.without_clashes(
            {name: given[name] for name in options_class.declared() if name in given}
        )
        own |= {name: given[name] for name in setup.mode_kind.options.declared() if name in given}
        whole: Settings = {"games": DEFAULT_GAMES, "seed": 0, **given, **named}
        run = {
            name: whole[name]
            for name in AXES
            if name in whole and (name in own or name not in declared_options())
        }
        if tuple(run.items()) not in seen:
            seen.add(tuple(run.items()))
            if (cell := (key, *own.items())) not in setups:
                setups[cell] = changed(setup, **{name: beside(folder, value) for name, value in own.items()})
            plan.runs.append(run)
            plan.jobs.append(
                _learning_run(sweep, setups[cell].with_seed(int(run["seed"])), int(run["games"]))
            )
    return plan


def _settled(given: Settings, folder: Path) -> tuple[Settings, Setup | None]:
    """Fills in defaults. A wrong name is an error; a combination that cannot be played gets a `reason`."""
    game = find_game(str(given["game"]))
    mode = find_mode(str(given.get("mode", DEFAULT_MODE)))
    usual_round = mode.with_defaults(game.name, {}).get("round", "paper")
    named: Settings = {"round": usual_round, "player": game.default_bot, **given, "game": game.name}
    named |= {"mode": mode.name} if "mode" in given else {}
    named["round"] = choose("round", str(named["round"]), RoundKind)
    if not mode.generates_stages:
        named.setdefault("stage", game.default_stage[RoundKind(str(named["round"]))])
    built_in: dict[str, Container[str]] = {
        "stage": [*game.stages, GENERATED],
        "player": [*game.bots, PERSON, PEOPLE],
        "opponents": game.teams,
        "learner": mode.learners,
    }
    options: dict[str, Any] = {
        key: beside(folder, value) if key in built_in and str(value).lower() not in built_in[key] else value
        for key, value in named.items()
    }
    try:
        setup = parse_setup(**options)
    except MismatchError as error:
        return named | {"reason": str(error)}, None
    if setup.is_human:
        raise UserError("A human needs a window. Choose a bot or a plug-in.")
    start_match(setup)  # so that a plug-in or a team that cannot play is reported now
    named.setdefault("opponents", str(setup.opponents))  # the default depends on the learner
    return named | ({} if isinstance(setup.learner, Plugin) else {"learner": setup.learner}), setup


def _learning_run(sweep: Sweep, setup: Setup, games: int) -> LearningRun:
    fresh, every = sweep.fresh_games or min(games, MOST_FRESH_GAMES_UNASKED), sweep.checkpoint_every
    job = WholeRuns if setup.mode_kind.counts == "run" else LearningRun
    return job(setup, marks_to(games, every or games), "games", fresh if every else 0, fresh)


def _check_all_is_used(sweep: Sweep, plan: Plan) -> None:
    if not plan.runs:
        raise UserError(str(plan.skipped[0]["reason"]))
    for key in declared_options():
        if any(key in run for run in sweep.runs) and not any(key in run for run in plan.runs):
            raise UserError(
                f"The key '{key}' is for the {owners_of(key)}, which no run has. Add it, or drop the key."
            )
    for hypothesis in sweep.hypotheses:
        for grid in (hypothesis.of, *hypothesis.bounds.values()):
            if isinstance(grid, dict) and not any(picks(grid, run) for run in plan.runs):
                raise UserError(f"The claim '{hypothesis.says}' picks {grid}, and no run has that. Check it.")
