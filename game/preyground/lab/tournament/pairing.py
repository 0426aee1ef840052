"""One bot's games against one team.

They are played in a child process, which reports each game as it ends. If a plug-in hangs or ends that
process, its side forfeits the game in hand, and a new process goes on from the next.
"""

import multiprocessing
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, Final

import numpy as np

from preyground.errors import UserError
from preyground.lab.jobs import Failure
from preyground.lab.limits import Limits, has_timed_out, last_role, load_kernels
from preyground.lab.tournament.entrants import BOT, TEAM
from preyground.match.build import build_match, world_of
from preyground.match.match import Match
from preyground.match.recording.recorder import Recorder
from preyground.match.setup import HUMAN, Setup
from preyground.plugins import OPPONENTS, PLAYER, TooSlowError
from preyground.processes import SECONDS_BETWEEN_LOOKS, end_with_parent
from preyground.worlds.engine.state import CAUGHT

# A side that loses this many first games of a pairing to the time limit forfeits the rest unplayed.
TIMEOUTS_TO_GIVE_UP: Final = 5
# A forked child has the kernels loaded already, which saves seconds. Only on Linux is forking safe.
_START_METHOD: Final = "fork" if sys.platform == "linux" else "spawn"
_SIDE_OF_ROLE: Final = {PLAYER.noun: BOT, OPPONENTS.noun: TEAM}
_LOADED: Final = "loaded"  # the child's first message, once both plug-ins are built


@dataclass(frozen=True)
class Played:
    score: int
    catch_rate: float  # the share of its rounds that ended in a catch
    replay: Path | None = None  # if it was the bot's best of the pairing so far


@dataclass(frozen=True)
class Forfeit:
    side: str
    reason: str
    is_timeout: bool = False


Result = Played | Forfeit


@dataclass(frozen=True)
class Pairing:
    setup: Setup
    games: int
    limits: Limits
    folder: Path  # its own, for replays and tracebacks
    team_name: str

    def play(self) -> list[Result]:
        """A result for each game."""
        self.folder.mkdir()
        if _START_METHOD == "fork":
            _load_kernels(self.setup)
        results: list[Result] = []
        while len(results) < self.games:
            self._play_in_a_child(results)
        return results

    def _play_in_a_child(self, results: list[Result]) -> None:
        """Adds to `results` until they are complete, or the child has ended."""
        context: Any = multiprocessing.get_context(_START_METHOD)
        reader, writer = context.Pipe(duplex=False)
        child = context.Process(target=self._child, args=(len(results), writer, os.getpid()))
        child.start()
        writer.close()
        has_loaded = False
        try:
            for message in chain(_messages(reader, child), [None]):
                if message == _LOADED:
                    has_loaded = True
                    continue
                results.append(message or self._forfeit_for_ending())
                # Plug-ins are built from the same seed each time, so one that cannot be built never will be.
                if not has_loaded or has_given_up(results):
                    results += results[-1:] * (self.games - len(results))
                if len(results) == self.games:
                    return
        finally:
            child.kill()
            child.join()
            child.close()
            reader.close()

    @property
    def _dump(self) -> Path:
        return self.folder / "traceback"

    def _forfeit_for_ending(self) -> Forfeit:
        return self._forfeit(self.limits.explain(self._dump, self.setup), has_timed_out(self._dump))

    def _forfeit(self, reason: str, is_timeout: bool) -> Forfeit:
        if (role := last_role(self._dump)) not in _SIDE_OF_ROLE:
            raise UserError(f"A pairing failed before any entrant was called. {reason}")
        return Forfeit(_SIDE_OF_ROLE[role], reason, is_timeout)

    def _child(self, first_game: int, writer: Any, parent_id: int) -> None:
        end_with_parent(parent_id)
        _detach_from_terminal()
        _load_kernels(self.setup)
        world = world_of(self.setup)
        with self.limits.enforced(self._dump):
            try:
                match = build_match(self.setup, world, first_game)
            except BaseException as error:
                writer.send(self._forfeit_for(error))
                return
            writer.send(_LOADED)
            best = -1
            for game in range(first_game, self.games):
                try:
                    played, recorder = self._play_game(match)
                except BaseException as error:  # both plug-ins go on, with all that they have learned
                    writer.send(self._forfeit_for(error))
                    match = Match(
                        world, match.prey, match.learner, match.seed, game + 1, match.opponents_plugin
                    )
                    continue
                if played.score > best:
                    best, played = played.score, replace(played, replay=self.folder / f"{game}.json")
                    recorder.save(self.folder / f"{game}.json")
                writer.send(played)

    def _play_game(self, match: Match) -> tuple[Played, Recorder]:
        match.begin_round()
        recorder, first = Recorder(), len(match.rounds)
        recorder.follow(match, self.team_name)
        match.play_games(match.games + 1)
        recorder.stop()
        rounds = match.rounds[first:]
        return Played(int(rounds["score"].sum()), float(np.mean(rounds["outcome"] == CAUGHT))), recorder

    def _forfeit_for(self, error: BaseException) -> Forfeit:
        return self._forfeit(Failure(error).message, isinstance(error.__context__, TooSlowError))


def has_given_up(results: list[Result]) -> str | None:
    """The side, if any, that lost all the first games of a pairing to the time limit."""
    first = results[:TIMEOUTS_TO_GIVE_UP]
    sides = [each.side for each in first if isinstance(each, Forfeit) and each.is_timeout]
    return sides[0] if len(sides) == TIMEOUTS_TO_GIVE_UP and len(set(sides)) == 1 else None


def _messages(reader: Any, child: Any) -> Iterator[Any]:
    """Until the child ends. A process that a plug-in started may keep the pipe open after that."""
    with suppress(EOFError, OSError):
        while child.is_alive() or reader.poll():
            if reader.poll(SECONDS_BETWEEN_LOOKS):
                yield reader.recv()


def _load_kernels(setup: Setup) -> None:
    """Once a process for each kind of team. A plug-in's team counts as the Followers."""
    _load_once(replace(setup, player=HUMAN, opponents=setup.opponents if setup.brain else "followers"))


@cache
def _load_once(setup: Setup) -> None:
    load_kernels(setup, world_of(setup))


def _detach_from_terminal() -> None:
    """So that no entrant waits for the keyboard or writes over the results."""
    for descriptor, name in enumerate(("stdin", "stdout", "stderr")):
        mode = "w" if descriptor else "r"
        nowhere = Path(os.devnull).open(mode, encoding="utf-8", errors="replace")  # noqa: SIM115 (it stays open)
        os.dup2(nowhere.fileno(), descriptor)
        # In a Windows console, Python's own objects raise OSError once their descriptor is not the console.
        setattr(sys, name, nowhere)
        setattr(sys, f"__{name}__", nowhere)
