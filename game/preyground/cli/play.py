"""`preyground play`"""

import re
from pathlib import Path
from typing import Annotated

from typer import Option

from preyground.cli import options
from preyground.errors import UserError
from preyground.files import check_writable
from preyground.match.budget import DEFAULT_BUDGET_MS
from preyground.match.setup import HUMAN, Setup
from preyground.store.settings import LARGEST_WINDOW, SMALLEST_WINDOW

BUDGETS_MS = (0.1, 100)
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp")
_CHECKS = "For checks"

Size = Annotated[str | None, Option(metavar="WxH", help="The window's size. Default: as it was left.")]


def play(
    game: options.GameName,
    stage: options.Stage = None,
    player: options.Player = HUMAN,
    opponents: options.Opponents = None,
    learner: options.Learner = None,
    round_kind: options.Round = None,
    places: options.Places = None,
    seed: options.Seed = 0,
    budget_ms: Annotated[
        float, Option(metavar="MS", help="The time in each frame for learning and estimating.")
    ] = DEFAULT_BUDGET_MS,
    size: Size = None,
    fullscreen: Annotated[
        bool | None, Option("--fullscreen/--windowed", help="Default: as it was left.", show_default=False)
    ] = None,
    mute: Annotated[bool, Option("--mute", help="Play without sound.")] = False,
    frames: Annotated[
        int | None, Option(min=1, metavar="N", help="Quit after N frames of play.", rich_help_panel=_CHECKS)
    ] = None,
    screenshot: Annotated[
        Path | None, Option(metavar="FILE", help="Save the last frame.", rich_help_panel=_CHECKS)
    ] = None,
    frame_log: Annotated[
        Path | None, Option(metavar="FILE", help="Write each frame's times as CSV.", rich_help_panel=_CHECKS)
    ] = None,
) -> None:
    """Open a game in a window."""
    setup = Setup(game, stage, player, opponents, learner, round_kind, places, seed)
    setup.world_options()
    if not BUDGETS_MS[0] <= budget_ms <= BUDGETS_MS[1]:
        raise UserError(f"--budget-ms takes {BUDGETS_MS[0]} to {BUDGETS_MS[1]}, not {budget_ms:g}.")
    pixels = window_size(size)
    if screenshot and screenshot.suffix.lower() not in PICTURE_SUFFIXES:
        raise UserError(f"Cannot tell the format of '{screenshot}'. End it in {', '.join(PICTURE_SUFFIXES)}.")
    _check_outputs(screenshot, frame_log)

    from preyground.ui.engine import WindowOptions
    from preyground.ui.launch import Checks, open_game

    window = WindowOptions(pixels, False if size and fullscreen is None else fullscreen, mute)
    open_game(setup, budget_ms, window, Checks(frames, screenshot, frame_log))


def window_size(given: str | None) -> tuple[int, int] | None:
    if given is None:
        return None
    found = re.fullmatch(r"\s*(\d{1,9})\s*[xX\N{MULTIPLICATION SIGN}]\s*(\d{1,9})\s*", given)
    size = (int(found[1]), int(found[2])) if found else (0, 0)
    if not all(
        least <= side <= most for least, side, most in zip(SMALLEST_WINDOW, size, LARGEST_WINDOW, strict=True)
    ):
        limits = " to ".join(f"{width}x{height}" for width, height in (SMALLEST_WINDOW, LARGEST_WINDOW))
        raise UserError(f"--size takes a width and a height such as 1280x720, from {limits}: '{given}'.")
    return size


def _check_outputs(*given: Path | None) -> None:
    paths = [path for path in given if path]
    for number, path in enumerate(paths):
        check_writable(path)
        if path.resolve() in (other.resolve() for other in paths[:number]):
            raise UserError(f"Two options name '{path}'. Give each its own file.")
