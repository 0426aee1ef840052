"""The speed of the compiled rules on one core, in processor time."""

from collections.abc import Callable
from importlib.util import find_spec
from statistics import median
from time import process_time
from typing import Final

import numpy as np

from preyground.errors import pip_command
from preyground.learning.player_model import usual_player
from preyground.learning.rollouts import SlicedRollouts
from preyground.match.build import build_match, open_world
from preyground.match.live.budget import DEFAULT_BUDGET_MS, Budget
from preyground.match.options import parse_setup
from preyground.match.setup import Setup
from preyground.timing.table import Row, Settings, Table
from preyground.worlds.engine.seats import HUNTERS, Team
from preyground.worlds.engine.state import new_rounds

TIMINGS: Final = 7
STEPS_A_CALL: Final = 20_000
FRAMES_A_CALL: Final = 100  # of the emulator
REHEARSED_ROUNDS: Final = 100_000

Work = Callable[[], tuple[int, int]]  # plays a little more, and returns its steps and ticks


def steps(settings: Settings) -> Table:
    rows: list[Row] = []
    for game in settings.games:
        for player, team in game.timed_pairs:
            work = _playing(parse_setup(game.name, player=player, opponents=team, learner="off"))
            rates = np.median([rate(work, settings.seconds) for _ in range(TIMINGS)], axis=0)
            names: Row = {"game": game.name, "player": player, "opponents": team}
            rows.append(names | {"steps_a_second": round(rates[0]), "ticks_a_second": round(rates[1])})
    return Table(f"The rules on one core: the median of {TIMINGS} timings", rows)


def atari(settings: Settings) -> Table:
    if not find_spec("ale_py"):
        return Table(f"To set the Atari emulator beside these: {pip_command('install ale-py')}", [])
    rows: list[Row] = []
    for game in settings.games:
        if game.atari_rom:
            player, team = game.timed_pairs[0]
            rivals = (
                _playing(parse_setup(game.name, player=player, opponents=team)),
                _emulating(game.atari_rom),
            )
            # In turn, so that a busy spell slows both.
            timings = [[rate(work, settings.seconds)[1] for work in rivals] for _ in range(TIMINGS)]
            ours, theirs = np.median(timings, axis=0)
            figures = {"ours": round(ours), "ale_py": round(theirs), "ratio": round(ours / theirs)}
            rows.append({"game": game.name, "player": player, **figures})
    return Table("Frames a second, beside the Atari emulator with random moves", rows)


def rehearsal(settings: Settings) -> Table:
    rows: list[Row] = []
    for game in settings.games:
        world = open_world(parse_setup(game.name))
        if world.directing is None or world.modelling is None:
            continue
        team = Team(HUNTERS, world.directing.untrained).fitted(world.opponent_count)
        rollouts = SlicedRollouts(world)
        slices = rollouts.play_rounds(team, usual_player(world.modelling).player, 0, REHEARSED_ROUNDS)
        budget, totals = Budget(DEFAULT_BUDGET_MS), [0]
        for _ in range(max(round(settings.seconds * 1000 / DEFAULT_BUDGET_MS), 3)):
            budget.run(slices)
            budget.close_frame()
            totals.append(rollouts.steps_played)
        rows.append({"game": game.name, "steps_a_frame": round(median(np.diff(totals).tolist()))})
    return Table(f"The director's rehearsal in a frame's {DEFAULT_BUDGET_MS:g} ms: the median", rows)


def rate(work: Work, seconds: float) -> tuple[float, float]:
    """Steps and ticks a second. The first call, which may compile, is not timed."""
    work()
    started, done = process_time(), np.zeros(2)
    while (used := process_time() - started) < seconds:
        done += work()
    return done[0] / used, done[1] / used


def _playing(setup: Setup) -> Work:
    match, rounds = build_match(setup), new_rounds(STEPS_A_CALL)

    def work() -> tuple[int, int]:
        played = match.world.advance(match.state, match.learner.team, match.prey.player, rounds, STEPS_A_CALL)
        return played.steps, played.ticks

    return work


def _emulating(rom: str) -> Work:
    from ale_py import ALEInterface, LoggerMode, roms

    ALEInterface.setLoggerMode(LoggerMode.Error)
    emulator, rng = ALEInterface(), np.random.default_rng(0)
    emulator.loadROM(str(roms.get_rom_path(rom)))
    actions = emulator.getMinimalActionSet()

    def work() -> tuple[int, int]:
        for action in rng.integers(len(actions), size=FRAMES_A_CALL):
            emulator.act(actions[action])
            if emulator.game_over():
                emulator.reset_game()
        return FRAMES_A_CALL, FRAMES_A_CALL

    return work
