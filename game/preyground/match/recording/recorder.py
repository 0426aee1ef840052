"""Writes down the matches that it follows, a tick at a time."""

import struct
from pathlib import Path
from typing import Any

import numpy as np
from msgspec.structs import replace

from preyground.files import storable
from preyground.interest import Metric
from preyground.learning.trait_oll.learner import TraitOll
from preyground.match.match import Match
from preyground.match.recording.checksum import Checksum
from preyground.store import recordings
from preyground.store.recordings import Cast, KeptStage, OutwitRun, Reel
from preyground.worlds.contract.world import World
from preyground.worlds.engine.state import FULL_SPEED, State
from preyground.worlds.outwit.world.base import OutwitWorld


class Recorder:
    """`follow` a match before its first tick, and again whenever another takes its place; then `save`."""

    def __init__(self) -> None:
        self._earlier: list[Reel] = []  # packed, so that their matches and worlds can be freed
        self._current: _MatchRecorder | None = None

    def follow(self, match: Match, opponents: str) -> None:
        room = self._current.room if self._current else recordings.MAX_TAPE_BYTES
        self.stop()
        self._earlier, self._current = self._reels(), _MatchRecorder(match, opponents, room)

    def stop(self) -> None:
        """It follows its match no further."""
        if (last := self._current) and last in last.match.observers:
            last.match.observers.remove(last)

    def _reels(self) -> list[Reel]:
        return (
            [*self._earlier, self._current.reel()] if self._current and self._current.tape else self._earlier
        )

    def save(
        self, path: Path, metric: Metric | None = None, findings: dict[str, Any] | None = None
    ) -> str | None:
        """Returns a warning for the user if there is one. `metric` takes the place of each match's own."""
        reels, last = [replace(reel, metric=metric or reel.metric) for reel in self._reels()], self._current
        if not reels or not last:
            return f"Nothing was played, so '{path}' was not written."
        is_cut = last.room < 0
        game = last.match.world.game.name
        recordings.save_recording(path, game, reels, {} if is_cut else findings or {})
        if not is_cut:
            return None
        limit, ticks = recordings.MAX_TAPE_BYTES // 2**20, sum(reel.ticks for reel in reels)
        return f"'{path}' holds only the first {ticks:,} ticks: a recording's limit is {limit} MB."


class _MatchRecorder:
    """The observer of one match."""

    def __init__(self, match: Match, opponents: str, room: int) -> None:
        world, metric = match.world, match.world.metric()
        self.match, self._opponents = match, opponents
        self.room = room  # bytes; under 0 once a tick has been left out
        self.tape = bytearray()
        self._kept = KeptStage(world.options.stage.texts, (metric.t_max, metric.t_min))
        self._first_game = int(match.clock["game"])
        self._checksum = Checksum(world, match.state)
        self._speeds = len(world.played(match.state).speeds)
        self._row = struct.Struct(f"<BBHHI{world.opponent_count}B{self._speeds}d")  # as `row_type` reads it
        self._casts: list[Cast] = []
        self._stream = 0
        self._speed, self._speed_changes = FULL_SPEED, dict[int, int]()
        self._learner, self._traits = match.learner, dict[int, list[int]]()
        match.observers.append(self)

    @property
    def ticks(self) -> int:
        return len(self.tape) // self._row.size

    def reel(self) -> Reel:
        match, world = self.match, self.match.world
        tape = np.frombuffer(bytes(self.tape), recordings.row_type(world.opponent_count, self._speeds > 0))
        return Reel(
            stage=storable(world.options.stage.name),
            kept=self._kept,
            round_kind=world.options.round_kind,
            opponent_count=world.opponent_count,
            has_speeds=self._speeds > 0,
            metric=match.metric,
            seed=int(match.clock["seed"]),
            first_game=self._first_game,
            casts=self._casts,
            ticks=len(tape),
            columns=recordings.pack(tape),
            speed_changes=self._speed_changes,
            outwit=self._outwit_run(world) if isinstance(world, OutwitWorld) else None,
        )

    def _outwit_run(self, world: OutwitWorld) -> OutwitRun:
        births = self._learner.family if isinstance(self._learner, TraitOll) else []
        nemesis = self._learner.nemesis if isinstance(self._learner, TraitOll) else None
        return OutwitRun(world.settings, self._traits, list(births), self._learner.replacements, nemesis)

    def before_tick(self, world: World, state: State) -> None:
        self._note_cast()
        traits = self.match.learner.team.traits.tolist()
        if traits != next(reversed(self._traits.values()), []):
            self._traits[self.ticks] = traits
        self._stream = self._checksum.stream()

    def after_tick(self, world: World, state: State) -> None:
        self.room -= self._row.size
        if self.room < 0:
            self.match.observers.remove(self)
            return
        if (speed := int(self.match.clock["speed"])) != self._speed:
            self._speed = self._speed_changes[self.ticks] = speed
        played, ending, check = self._checksum.last_tick()
        draws, generation = self._checksum.draws_since(self._stream), self.match.learner.generation
        self.tape += self._row.pack(
            played.command, ending, check, draws, generation, *played.moves, *played.speeds
        )

    def _note_cast(self) -> None:
        player, learner = storable(self.match.prey.name), self.match.learner.name
        if not self._casts or (self._casts[-1].player, self._casts[-1].learner) != (player, learner):
            self._casts.append(Cast(self.ticks, player, storable(self._opponents), learner))
