"""`preyground play`"""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option

from preyground.cli import options, output, window
from preyground.errors import UserError, choose
from preyground.files import name_or_file
from preyground.match.budget import DEFAULT_BUDGET_MS
from preyground.match.setup import HUMAN, LEARNERS, Setup
from preyground.store.profiles import clean_name
from preyground.worlds.registry import find_game

BUDGETS_MS = (0.1, 100)


def play(
    game: options.GameName,
    stage: options.Stage = None,
    player: options.Player = HUMAN,
    opponents: options.Opponents = None,
    learner: options.Learner = None,
    round_kind: options.Round = None,
    places: options.Places = None,
    seed: options.Seed = 0,
    catch_rate: options.CatchRate = None,
    objective: options.Objective = None,
    rehearsal_steps: options.RehearsalSteps = None,
    profile: Annotated[
        str | None, Option(metavar="NAME", help="Play the director, who remembers you under this name.")
    ] = None,
    budget_ms: Annotated[
        float, Option(metavar="MS", help="The time in each frame for learning and estimating.")
    ] = DEFAULT_BUDGET_MS,
    record: Annotated[Path | None, Option(metavar="FILE", help="Record the games, for `replay`.")] = None,
    size: window.Size = None,
    fullscreen: window.Fullscreen = None,
    mute: Annotated[bool, Option("--mute", help="Play without sound.")] = False,
    frames: window.Frames = None,
    screenshot: window.Screenshot = None,
    frame_log: window.FrameLog = None,
) -> None:
    """Open a game in a window."""
    setup = Setup(game, stage, player, opponents, learner, round_kind, places, seed)
    setup = replace(setup, catch_rate=catch_rate, objective=objective, rehearsal_steps=rehearsal_steps)
    if profile is not None:
        setup = _with_the_director(setup)
    _check_names(setup)
    if rehearsal_steps is not None:
        output.say("In a window the director rehearses for --budget-ms a frame, not for --rehearsal-steps.")
    if not BUDGETS_MS[0] <= budget_ms <= BUDGETS_MS[1]:
        raise UserError(f"--budget-ms takes {BUDGETS_MS[0]} to {BUDGETS_MS[1]}, not {budget_ms:g}.")
    pixels, name = window.window_size(size), "" if profile is None else clean_name(profile)
    window.check_screenshot(screenshot)
    window.check_outputs(screenshot, frame_log, record)

    from preyground.ui.engine import WindowOptions
    from preyground.ui.launch import Checks, open_game

    shape = WindowOptions(pixels, False if size and fullscreen is None else fullscreen, mute)
    open_game(setup, budget_ms, name, shape, Checks(frames, screenshot, frame_log), record)


def _with_the_director(setup: Setup) -> Setup:
    if setup.opponents is not None or choose("learner", setup.learner or "director", LEARNERS) != "director":
        raise UserError("A profile holds the director's own team. Leave out --opponents and --learner.")
    return replace(setup, learner="director")


def _check_names(setup: Setup) -> None:
    """Finds the mistakes that need no kernels now, so that nobody waits through compiling to hear of one."""
    game = find_game(setup.game)
    game.describe_stage(game.stage_path(setup.world_options().stage))
    name_or_file(f"{game.title} player", setup.player or "", [HUMAN, *game.bots])
    if setup.opponents is not None:
        name_or_file(f"{game.title} team", setup.opponents, game.teams)
    if setup.learner is not None:
        choose("learner", setup.learner, LEARNERS)
    setup.target_catch_rate()
