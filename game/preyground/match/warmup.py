"""Compiles a game's kernels in other processes, so that a window can keep drawing meanwhile."""

import gc
import os
import subprocess
import sys
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from pathlib import Path
from time import sleep
from typing import Final

from preyground.match.mode_kind import all_modes
from preyground.match.setup import Setup
from preyground.processes import end_with_parent
from preyground.worlds.jit.cache import kernel_folder, shipped_folder
from preyground.worlds.registry import GAMES, find_game

# A game is compiled in parts. Most are the game's kernel for one kind of team and player.
PLAIN_TEAM, HUNTER_TEAM = "plain", "hunters"
BOT, PERSON, MODEL = "bot", "person", "model"
WATCHING: Final = "watching"  # the kernel that records a player's choices
OUTWITS_COMMANDED: Final = "-commanded"  # ends the name of its kernel for a person
FITTING: Final = "fitting"  # those that fit the model to them
OBSERVING: Final = "observing"  # the one that writes the arrays which a plug-in may ask for
SECONDS_BETWEEN_LOOKS: Final = 0.05

Part = tuple[str, str]  # a game and the name of a part. A mode's own part is named "MODE.PART".


def first_parts(setup: Setup) -> list[Part]:
    """Those that play cannot begin without."""
    game, team = find_game(setup.game), _team_of(setup)
    is_commanded = setup.has_commanded_player
    player = MODEL if setup.has_modelled_player else PERSON if is_commanded and game.has_costly_bots else BOT
    own = [f"{setup.mode}.{part}" for part in setup.mode_kind.parts_needed(setup)]
    parts = [*(own or [f"{team}-{player}"]), *[WATCHING] * setup.learner_kind.rehearses]
    if not setup.stage.is_shipped and not setup.stage.limits:  # bots find its limits by trial games
        parts.append(f"{PLAIN_TEAM}-{BOT}")
    return [(setup.game, part) for part in dict.fromkeys(parts)]


def parts_of(setup: Setup, has_window: bool = True) -> list[Part]:
    """With those for work in the background: rehearsal, or else the games behind the HUD's estimate."""
    team, game = _team_of(setup), find_game(setup.game)
    players = [MODEL, BOT] if setup.has_commanded_player and game.modelled_bots else [BOT]
    later = [f"{team}-{player}" for player in players if has_window]
    own = [f"{setup.mode}.{part}" for part in setup.mode_kind.background_parts(setup) if has_window]
    if setup.learner_kind.rehearses:
        later = [*own, f"{team}-{MODEL}", FITTING]
    elif setup.mode_kind.kernel_parts:
        later = own
    return list(dict.fromkeys([*first_parts(setup), *((setup.game, part) for part in later)]))


def _team_of(setup: Setup) -> str:
    return HUNTER_TEAM if setup.brain == HUNTER_TEAM else PLAIN_TEAM


def is_compiled(part: Part) -> bool:
    marker, shipped = _marker(part), shipped_folder(part[0])
    return marker.exists() or (shipped is not None and (shipped / marker.name).exists())


class Compiler:
    def __init__(self) -> None:
        self._processes: dict[Part, subprocess.Popen[bytes]] = {}

    def prepare(self, setup: Setup) -> bool:
        """Starts on what the setup lacks, drops work on other games, and tells whether play can begin."""
        self.start(first_parts(setup))
        is_ready = all(map(self._is_done, first_parts(setup)))
        if is_ready:  # only now, so that the rest does not slow what the player is waiting for
            self.start(parts_of(setup), in_turn=True)
        return is_ready

    def start(self, parts: list[Part], in_turn: bool = False) -> None:
        """The parts are of one game. With `in_turn` they share a process, which leaves a core for play."""
        lacking = [part for part in parts if part not in self._processes and not is_compiled(part)]
        if not lacking:
            return
        game = lacking[0][0]
        self.cancel(sparing=game)
        for group in [lacking] if in_turn else [[part] for part in lacking]:
            self._processes |= dict.fromkeys(group, _spawn(game, *(name for _, name in group)))

    def has_finished(self, setup: Setup) -> bool:
        return self.prepare(setup) and self.has_done(parts_of(setup))

    def has_done(self, parts: list[Part]) -> bool:
        return all(map(self._is_done, parts))

    def _is_done(self, part: Part) -> bool:
        """A part whose process failed counts: it then compiles in this one, which shows the error."""
        return part not in self._processes or is_compiled(part) or self._processes[part].poll() is not None

    def cancel(self, sparing: str = "") -> None:
        for part in [part for part in self._processes if part[0] != sparing]:
            process = self._processes.pop(part)
            process.kill()
            process.wait()


def _spawn(game: str, *parts: str) -> subprocess.Popen[bytes]:
    # Python calls these once a step, or for a short replay, which costs more than they do. So a lighter
    # optimisation, which gives the same results and compiles an eighth sooner, is not felt.
    is_light = all(part.endswith((PERSON, WATCHING, OUTWITS_COMMANDED)) for part in parts)
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, str(os.getpid()), game, *parts],
        env=os.environ | {"NUMBA_OPT": "1"} if is_light else None,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )


def compile_everything(report: Callable[[int], None] = lambda games_done: None) -> None:
    """A process for each game. Its parts then share their rules, which halves the work."""
    lacking = {game: [part for _, part in all_parts(game) if not is_compiled((game, part))] for game in GAMES}
    processes = [_spawn(game, *parts) for game, parts in lacking.items() if parts]
    try:
        while running := sum(process.poll() is None for process in processes):
            report(len(GAMES) - running)
            sleep(SECONDS_BETWEEN_LOOKS)
    finally:
        for process in processes:
            process.kill()
            process.wait()


def compile_and_wait(parts: list[Part]) -> None:
    compiler = Compiler()
    try:
        compiler.start(parts)
        while not compiler.has_done(parts):
            sleep(SECONDS_BETWEEN_LOOKS)
    finally:
        compiler.cancel()


def all_parts(game: str, with_rare: bool = False) -> list[Part]:
    """The rare ones are worth compiling ahead only for the download."""
    players = [BOT, MODEL, *[PERSON] * find_game(game).has_costly_bots]
    rare = [f"{name}.{part}" for name, mode in all_modes().items() for part in mode.rare_kernel_parts]
    return [
        (game, WATCHING),
        (game, FITTING),
        *((game, f"{team}-{player}") for team in (HUNTER_TEAM, PLAIN_TEAM) for player in players),
        *((game, f"{name}.{part}") for name, mode in all_modes().items() for part in mode.kernel_parts),
        *((game, part) for part in [*rare, OBSERVING] if with_rare),
    ]


@cache
def _marker(part: Part) -> Path:
    return kernel_folder(part[0]) / f"{part[1]}-numba-{version('numba')}"


def compile_part(game: str, part: str) -> None:
    mode, _, own = part.rpartition(".")
    if mode:
        all_modes()[mode].compile_part(game, own)
    else:
        _compile_games_part(game, part)
    _marker((game, part)).touch()


def _compile_games_part(game: str, part: str) -> None:
    from preyground.interest import run_to_end
    from preyground.learning.player_model import PlayerModel
    from preyground.match.build import open_world
    from preyground.match.options import parse_setup
    from preyground.store.teams import find_team
    from preyground.worlds.engine.moves import STAY
    from preyground.worlds.engine.seats import COMMANDED, Player
    from preyground.worlds.engine.state import new_rounds
    from preyground.worlds.observations.formats import OBSERVATIONS

    world = open_world(parse_setup(game))
    assert world.modelling
    state = world.new_state(0)
    if part == WATCHING:
        PlayerModel(world.modelling).see_options(world.board, state)
    elif part == OBSERVING:
        for observation in range(len(OBSERVATIONS)):
            world.observe(state, observation)
    elif part == FITTING:
        model = PlayerModel(world.modelling)
        _, choice = model.log.in_hand  # is filled in here, so as not to need WATCHING's kernel
        choice["open"], choice["move"], choice["weight"], model.log.settled = 1 << STAY, STAY, 1.0, 1
        run_to_end(model.refit())
    else:
        team, kind = part.split("-")
        players = {BOT: Player(0), PERSON: Player(COMMANDED), MODEL: world.modelling.player()}
        opponents = find_team(world, HUNTER_TEAM if team == HUNTER_TEAM else "followers")
        world.advance(state, opponents, players[kind], new_rounds(1), max_steps=0)


def _main(parent: str, game: str, *parts: str) -> None:
    gc.disable()  # numba makes objects by the million, and collecting them slows it by a fifth
    end_with_parent(int(parent))
    for part in parts:
        compile_part(game, part)


if __name__ == "__main__":
    # CPython keeps frames in 16 kB chunks, and asks the system for one whenever a call crosses into it. In
    # numba's deep recursion that is a tenth of the time. A huge first frame gets a chunk with room for all.
    _main.__code__ = _main.__code__.replace(co_stacksize=2**17)
    _main(*sys.argv[1:])
