"""`preyground train`"""

from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from preyground.cli import options, output
from preyground.errors import UserError
from preyground.files import check_writable, unused_path
from preyground.match.setup import Setup
from preyground.worlds.registry import find_game

DEFAULT_GENERATIONS = 200
MAX_GENERATIONS = 1_000_000
TEST_ROUNDS = 1000


def train(
    game: options.GameName,
    stage: options.Stage = None,
    player: options.Player = None,
    round_kind: options.Round = None,
    places: options.Places = None,
    generations: Annotated[
        int, Option(min=1, max=MAX_GENERATIONS, metavar="N", help="How many generations to breed.")
    ] = DEFAULT_GENERATIONS,
    seed: options.Seed = 0,
    workers: options.Workers = 1,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="Where to save it. Default: a new file in this folder.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Train a team of opponents off-line against a bot."""
    setup = Setup(game, stage, player, round_kind=round_kind, places=places, seed=seed)
    out = out or unused_path(Path(f"{find_game(game).name}-team.json"))
    check_writable(out)
    if workers > 1:
        output.say("A generation takes milliseconds and needs the one before, so one worker breeds them all.")
    _train_team(setup, generations, out, as_json)


def _train_team(setup: Setup, generations: int, out: Path, as_json: bool) -> None:
    from preyground.lab.summary import assess_team
    from preyground.learning.offline import classify, evolve
    from preyground.match.build import open_world
    from preyground.match.prey import find_prey
    from preyground.store.teams import save_team

    world = open_world(setup)
    with output.stdout_kept_clean():
        prey = find_prey(world, setup)
    if world.breeding is None:
        raise UserError(f"{world.game.title} has no opponents to train off-line.")
    if not prey.is_bot:
        raise UserError(f"Off-line training needs a built-in bot. Choose from {', '.join(world.game.bots)}.")
    metric, last = world.metric(prey.name), None
    with suppress(KeyboardInterrupt), output.progress("Generations", generations) as report:
        for last in islice(evolve(world, world.breeding, prey.player, metric, setup.seed), generations):
            report(last.number, f"best fitness {last.best_fitness:.3f}, mean {last.mean_fitness:.3f}")
    if last is None:
        raise Exit(output.INTERRUPTED)
    save_team(out, world, last.best, options.command_line())
    summary = assess_team(world, last.best, prey.player, metric, setup.seed, TEST_ROUNDS)
    behaviour = classify(world.breeding, summary["spatial_diversity"])
    if as_json:
        result = {
            "generations": last.number,
            "fitness": last.best_fitness,
            "class": behaviour,
            "out": str(out),
        }
        output.print_json({**summary, **result})
    else:
        title = f"Saved {out}, generation {last.number}. In {TEST_ROUNDS:,} fresh games against {prey.name}:"
        output.print_table(
            title, [("Class", behaviour, "by the paper's bands of H"), *output.summary_rows(summary)]
        )
    if last.number < generations:
        output.say(f"Stopped after {last.number:,} of {generations:,} generations.")
        raise Exit(output.INTERRUPTED)
