"""`preyground train`"""

from contextlib import nullcontext, suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Exit, Option

from preyground.cli import options, output
from preyground.errors import UserError
from preyground.files import check_outputs, reserved_path
from preyground.learning.recipe import ALGORITHMS, CMA, DEFAULT_RECIPES, DISTANCES, ESNET, option_name
from preyground.match.setup import MAX_SEED, MAX_WORKERS, Setup
from preyground.worlds.registry import find_game

if TYPE_CHECKING:
    from preyground.worlds.contract.world import World

DEFAULT_GENERATIONS = 200
MAX_GENERATIONS = 1_000_000
TEST_ROUNDS = 1000
_AGENT = "Training an agent"
_ES, _CMA = DEFAULT_RECIPES[ESNET], DEFAULT_RECIPES[CMA]


def _agent_option(metavar: str, text: str) -> Any:
    return Option(metavar=metavar, help=text, rich_help_panel=_AGENT, show_default=False)


def train(
    game: options.GameName,
    stage: options.Stage = None,
    player: options.Player = None,
    round_kind: options.Round = None,
    opponent_count: options.OpponentCount = None,
    generations: Annotated[
        int | None,
        Option(
            min=1,
            max=MAX_GENERATIONS,
            metavar="N",
            help=f"Default: {DEFAULT_GENERATIONS} for a team, {_CMA.generations} for cma.",
        ),
    ] = None,
    seed: Annotated[
        int | None, Option(min=0, max=MAX_SEED, metavar="N", help="One seed gives one result. Default: 0.")
    ] = None,
    workers: Annotated[
        int | None,
        Option(min=1, max=MAX_WORKERS, metavar="N", help="Default: every core for cma, else 1."),
    ] = None,
    scheduler: options.Scheduler = None,
    out: Annotated[
        Path | None, options.path_option("Where to save it. Default: a new file in this folder.")
    ] = None,
    as_json: options.Json = False,
    algorithm: Annotated[
        str | None, _agent_option("|".join(ALGORITHMS), "The paper's ES (default), CMA-ES or random search.")
    ] = None,
    evaluations: Annotated[
        int | None, _agent_option("N", f"Candidates to try in a run. Default: {_ES.generations} for esnet.")
    ] = None,
    runs: Annotated[
        int | None, _agent_option("N", "Independent runs; the best is saved. Default: 1.")
    ] = None,
    mutation_probability: Annotated[
        float | None, _agent_option("P", f"Of each weight, in esnet. Default: {_ES.mutation_probability}.")
    ] = None,
    distances: Annotated[
        str | None, _agent_option("|".join(DISTANCES), f"What esnet senses. Default: {_ES.distances}.")
    ] = None,
    population: Annotated[
        int | None, _agent_option("N", f"Candidates a generation, in cma. Default: {_CMA.population}.")
    ] = None,
    games: Annotated[
        int | None, _agent_option("N", f"Games a candidate, in cma. Default: {_CMA.games}.")
    ] = None,
    max_rounds: Annotated[
        int | None,
        _agent_option("N", f"Rounds of a training game, in cma; 0 for all. Default: {_CMA.max_rounds}."),
    ] = None,
    curve: Annotated[
        Path | None,
        options.path_option("The learning curve. Default: beside --out.", "FILE.png", rich_help_panel=_AGENT),
    ] = None,
    resume: Annotated[
        bool,
        Option("--resume", help="Go on from the checkpoint in --out.", rich_help_panel=_AGENT),
    ] = False,
) -> None:
    """Train opponents off-line, or an agent. Opponents train against a bot; an agent is the player."""
    from preyground.cli.compiling import compile_first
    from preyground.match.build import open_world
    from preyground.match.options import parse_setup

    setup = parse_setup(game, stage=stage, player=player, round=round_kind, dogs=opponent_count, seed=seed)
    title, trains_agents = find_game(game).title, find_game(game).trains_agents
    inputs = setup.input_files()
    for_agents = _given(
        algorithm=algorithm,
        evaluations=evaluations,
        runs=runs,
        mutation_probability=mutation_probability,
        distances=distances,
        population=population,
        games=games,
        max_rounds=max_rounds,
    )
    if trains_agents:
        from preyground.cli.train_agent import Request, train_agent

        if player is not None:
            raise UserError(f"In {title} the player is what is trained. Leave out --player.")
        given = for_agents | _given(generations=generations, seed=seed)
        train_agent(
            Request(setup, stage is not None, inputs, given, out, curve, resume, workers, scheduler, as_json)
        )
        return
    if idle := list(for_agents | _given(curve=curve, resume=resume or None)):
        raise UserError(f"{option_name(idle[0])} is for agents, and {title} trains a team. Leave it out.")
    check_outputs({"--out": out}, inputs)
    if (workers or 1) > 1 or scheduler:
        output.say("A generation takes milliseconds and needs the one before, so one worker breeds them all.")
    compile_first(setup)
    world = open_world(setup)
    with nullcontext(out) if out else reserved_path(Path(f"{world.game.name}-team.json")) as path:
        _train_team(world, setup, generations or DEFAULT_GENERATIONS, path, as_json)


def _given(**values: object) -> dict[str, object]:
    return {field: value for field, value in values.items() if value is not None}


def _train_team(world: "World", setup: Setup, generations: int, out: Path, as_json: bool) -> None:
    from preyground.lab.summary import assess_team
    from preyground.learning.offline import classify, evolve
    from preyground.match.controllers import find_prey
    from preyground.store.teams import save_team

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
