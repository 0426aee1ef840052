"""`preyground train`, for a game whose player is what learns."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path
from statistics import fmean
from typing import Any

from typer import Exit

from preyground.cli import output
from preyground.cli.compiling import compile_first
from preyground.errors import IS_DOWNLOAD, NewerFormatError, UserError, choose
from preyground.files import check_outputs, is_stream, reserved_path
from preyground.lab.jobs import Pool, usable_cores
from preyground.lab.train import draw_curve, pooled_referee, train_with_checkpoints
from preyground.learning.agent_training import RETEST_GAMES, Result, Training
from preyground.learning.recipe import (
    ALGORITHMS,
    CMA,
    DEFAULT_RECIPES,
    DISTANCES,
    ESNET,
    SETTINGS,
    Recipe,
    option_name,
)
from preyground.match.build import open_world
from preyground.match.options import changed
from preyground.match.setup import Setup
from preyground.store.agents import Checkpoint, read_checkpoint, resume_training
from preyground.worlds.contract.trainable import AgentWorld
from preyground.worlds.registry import find_game


@dataclass(frozen=True)
class Request:
    setup: Setup
    names_stage: bool  # if not, a checkpoint's stage is used
    inputs: Mapping[str, Path]  # the files that it names, by their options
    given: Mapping[str, Any]  # the fields of a Recipe that options set, and perhaps "evaluations"
    out: Path | None
    curve: Path | None
    resume: bool
    workers: int | None
    scheduler: str | None
    as_json: bool


def train_agent(request: Request) -> None:
    given = _normalised(request.given)
    with _out(request, given.get("algorithm")) as out:
        _train(request, given, out)


def _train(request: Request, given: dict[str, Any], out: Path) -> None:
    setup, curve = request.setup, _checked_curve(out, request)
    checkpoint = _checkpoint(out, request.resume)
    recipe = _recipe(given, checkpoint, out)
    if checkpoint and not request.names_stage:
        setup = changed(setup, stage=checkpoint.stage)
    compile_first(setup)
    world = open_world(setup)
    assert isinstance(world, AgentWorld)
    training = resume_training(out, world, recipe) if checkpoint else Training(world, recipe)
    results = None
    with suppress(KeyboardInterrupt), Pool(_workers(request, recipe), request.scheduler) as pool:
        referee = pooled_referee(pool, setup)
        label = "Generations" if recipe.algorithm == CMA else "Evaluations"
        with output.progress(label, recipe.generations) as report:
            train_with_checkpoints(world, training, referee, out, lambda t: report(len(t.history), _note(t)))
        results = training.results(referee)
    if curve and training.history:
        draw_curve(curve, f"{world.game.title}: {ALGORITHMS[recipe.algorithm]}", training, results or ())
    if results is None:
        output.say(f"Stopped. To go on from '{out}', run the same command with --resume.")
        raise Exit(output.INTERRUPTED)
    _report(training, results, out, curve, request.as_json)


def _normalised(given: Mapping[str, Any]) -> dict[str, Any]:
    words = {"algorithm": ALGORITHMS, "distances": DISTANCES}
    return {k: choose(option_name(k), value, words[k]) if k in words else value for k, value in given.items()}


def _out(request: Request, algorithm: str | None) -> AbstractContextManager[Path]:
    """Without --out, a new file in this folder, or the newest there is to resume."""
    if request.out:
        return nullcontext(request.out)
    game = find_game(request.setup.game).name
    earlier = [path for name in ([algorithm] if algorithm else ALGORITHMS) for path in _named(game, name)]
    if request.resume and earlier:
        return nullcontext(max(earlier, key=lambda path: path.stat().st_mtime))
    return reserved_path(Path(f"{game}-{algorithm or ESNET}.json"))


def _named(game: str, algorithm: str) -> list[Path]:
    found = [*Path().glob(f"{game}-{algorithm}.json"), *Path().glob(f"{game}-{algorithm}-[0-9]*.json")]
    return [path for path in found if path.is_file() and path.stat().st_size]


def _checked_curve(out: Path, request: Request) -> Path | None:
    """Where the picture goes: beside the agent, unless that is sent to a stream."""
    if request.curve:
        import_module("matplotlib")  # the download has none, and should say so before the training
    curve = request.curve or (
        None if is_stream(out) or IS_DOWNLOAD else out.with_name(f"{out.stem}.curve.png")
    )
    check_outputs({"--out": out, "--curve": curve}, request.inputs)
    if curve and curve.suffix.lower() != ".png":
        raise UserError(f"The curve is a PNG picture. End its name with .png: '{curve}'.")
    return curve


def _checkpoint(out: Path, resume: bool) -> Checkpoint | None:
    if not out.is_file() or is_stream(out) or not out.stat().st_size:
        if resume:
            output.say(f"There is no '{out}' to resume, so training starts from the beginning.")
        return None
    if resume:
        return read_checkpoint(out)
    try:
        earlier = read_checkpoint(out)
    except NewerFormatError:
        raise
    except UserError:
        return None
    if earlier.generations < earlier.recipe.generations:
        raise UserError(f"'{out}' holds an unfinished training. Add --resume, or choose another --out.")
    return None


def _recipe(given: dict[str, Any], checkpoint: Checkpoint | None, out: Path) -> Recipe:
    """Options that are left out are the checkpoint's, or else the algorithm's defaults."""
    base = checkpoint.recipe if checkpoint else DEFAULT_RECIPES[given.get("algorithm", ESNET)]
    fields = {field: value for field, value in given.items() if field != "evaluations"}
    for field, value in fields.items():
        if checkpoint and field != "generations" and value != getattr(base, field):
            was = f"{option_name(field)} {getattr(base, field)}"
            raise UserError(f"'{out}' was begun with {was}. Resume it so, or choose another --out.")
        if field not in SETTINGS[base.algorithm] and any(field in names for names in SETTINGS.values()):
            raise UserError(
                f"{option_name(field)} means nothing to --algorithm {base.algorithm}. Leave it out."
            )
    recipe = replace(base, **fields)
    if "evaluations" in given:
        if "generations" in given:
            raise UserError("--evaluations and --generations both say how long to train. Give one.")
        recipe = replace(recipe, generations=-(-given["evaluations"] // max(recipe.population, 1)))
    recipe.check()
    if checkpoint and recipe.generations < checkpoint.generations:
        raise UserError(
            f"'{out}' has trained for longer than that already. Ask for more, or start a new agent."
        )
    return recipe


def _workers(request: Request, recipe: Recipe) -> int:
    """One game of the paper's network takes less time than sending it to another process."""
    wanted = request.workers or (usable_cores() if recipe.algorithm == CMA else 1)
    return min(wanted, usable_cores(), recipe.candidates)


def _note(training: Training) -> str:
    best = max(strategy.best_score for strategy in training.strategies)
    return f"best {best:,.0f}, mean {training.recent_mean():,.0f}"


def _report(
    training: Training, results: Sequence[Result], out: Path, curve: Path | None, as_json: bool
) -> None:
    recipe = training.recipe
    runs = [{"best_score": result.best_score, "retest_mean": result.retest_mean} for result in results]
    means = {key: fmean(run[key] for run in runs) for key in runs[0]}
    evaluations = recipe.generations * recipe.population
    if as_json:
        facts = {"algorithm": recipe.algorithm, "evaluations": evaluations, "generations": recipe.generations}
        output.print_json({**means, **facts, "runs": runs, "out": str(out), "curve": curve and str(curve)})
        return
    labelled = [*enumerate(runs, start=1), *([("mean", means)] if len(runs) > 1 else [])]
    output.print_table(
        f"{ALGORITHMS[recipe.algorithm]}, {evaluations:,} evaluations a run, seed {recipe.seed}",
        [(str(label), *(f"{value:,.0f}" for value in run.values())) for label, run in labelled],
        ["run", "best score in training", f"mean of {RETEST_GAMES} fresh games"],
    )
    output.print_line(
        f"Saved the {'best ' if len(runs) > 1 else ''}agent to {out}"
        + (f" and the curve to {curve}." if curve else ".")
    )
