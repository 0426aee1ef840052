"""`play` in a window: its frames, its memory and its start."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final, NamedTuple

import numpy as np

from preyground.learning import director
from preyground.match.mode_kind import DEFAULT_MODE, OUTWIT
from preyground.match.options import parse_setup
from preyground.match.setup import HUMAN
from preyground.match.warmup import compile_and_wait, parts_of
from preyground.store.personal import HOME_VARIABLE
from preyground.timing.command import Cost, run_command
from preyground.timing.table import Row, Settings, Table
from preyground.worlds.contract.game import Game
from preyground.worlds.jit.cache import CACHE_VARIABLE

BUSY_MS: Final = 0.2  # a frame that spends more on learning had work to do
QUICK_GENERATION_SECONDS: Final = 5  # so that a short run of Outwit has trials and a birth in it


DIRECTOR: Final = director.LEARNER.name


class Case(NamedTuple):
    learner: str | None
    size: str
    budget_ms: int
    overlays: str = ""
    mode: str = DEFAULT_MODE


CASES: Final = (
    Case(None, "1280x720", 1),
    Case(None, "1280x720", 4),
    Case(DIRECTOR, "1280x720", 1),
    Case(DIRECTOR, "1920x1080", 4, "heat,trails,network,family"),
    Case(None, "1920x1080", 4, mode=OUTWIT),
    Case(None, "3840x2160", 4, mode=OUTWIT),
)


def frames(settings: Settings) -> Table:
    rows = [_time_frames(game, case, settings.frames) for game in settings.games for case in CASES]
    where = "a window" if _has_display() else "memory, for want of a display"
    return Table(f"Milliseconds of work in each of {settings.frames:,} frames, drawn to {where}", rows)


def start(settings: Settings) -> Table:
    rows: list[Row] = []
    for game in settings.games:
        for learner, mode in ((None, DEFAULT_MODE), (DIRECTOR, DEFAULT_MODE), (None, OUTWIT)):
            words = (game.name, *_learner_words(learner), "--mode", mode, "--frames", 1)
            with TemporaryDirectory() as empty_cache:
                cold = _play(*words, **{CACHE_VARIABLE: empty_cache}).seconds
            compile_and_wait(parts_of(parse_setup(game.name, mode=mode, player=HUMAN, learner=learner)))
            names: Row = {"game": game.name, "learner": learner or "usual", "mode": mode}
            rows.append(names | {"first_start": cold, "later_start": _play(*words).seconds})
    return Table("Seconds from the command to the first frame of play", rows)


def _time_frames(game: Game, case: Case, count: int) -> Row:
    # A player who is caught often keeps the director fitting its model.
    usual = parse_setup(game.name, mode=case.mode).player
    player = "random" if case.learner else str(usual)
    compile_and_wait(parts_of(parse_setup(game.name, mode=case.mode, player=player, learner=case.learner)))
    with TemporaryDirectory() as folder:
        log = Path(folder, "frames.csv")
        cost = _play(
            *(game.name, "--player", player, *_learner_words(case.learner), "--budget-ms", case.budget_ms),
            *("--size", case.size, "--frames", count, "--frame-log", log, "--mode", case.mode),
            *(("--overlays", case.overlays) if case.overlays else ()),
            *(("--generation-seconds", QUICK_GENERATION_SECONDS) if case.mode == OUTWIT else ()),
        )
        _, whole, learning = np.loadtxt(log, delimiter=",", skiprows=1, ndmin=2).T
    busy = learning[learning > BUSY_MS]
    return {
        "game": game.name,
        "learner": case.learner or "usual",
        "mode": case.mode,
        "window": case.size + (" overlays" if case.overlays else ""),
        "budget": case.budget_ms,
        "frame_p50": float(np.median(whole)),
        "frame_p99": float(np.quantile(whole, 0.99)),
        "learn_p99": float(np.quantile(learning, 0.99)),
        "busy_p99": float(np.quantile(busy, 0.99)) if len(busy) else None,
        "peak_mb": cost.megabytes,
    }


def _learner_words(learner: str | None) -> tuple[str, ...]:
    return ("--learner", learner) if learner else ()


def _has_display() -> bool:
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))


def _play(*words: object, **variables: str) -> Cost:
    """With settings and scores of its own, so that the user's neither count nor change."""
    if not _has_display():
        variables["SDL_VIDEODRIVER"] = "dummy"
    with TemporaryDirectory() as home:
        return run_command("play", *words, "--mute", variables={HOME_VARIABLE: home, **variables})
