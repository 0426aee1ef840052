"""Plays a recording through the rules, with no network, bot or learner, and checks every tick."""

from bisect import bisect_right
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import Final, TypeVar

import numpy as np

from preyground.errors import UserError
from preyground.match.match import Observer
from preyground.match.recording.checksum import Checksum
from preyground.store.recordings import GAME_ENDS, Cast, Recording, Reel, damaged
from preyground.worlds.contract.events import RoundSetup
from preyground.worlds.contract.world import World
from preyground.worlds.engine.seats import COMMANDED, PACK, RECORDED, Player, commanded_team
from preyground.worlds.engine.state import FULL_SPEED, PLAYING, Records, State, copy_state, new_rounds
from preyground.worlds.outwit.tables.traits import NO_TRAIT
from preyground.worlds.outwit.world.base import open_outwit
from preyground.worlds.registry import GAMES

TICKS_BETWEEN_SNAPSHOTS: Final = 600

Value = TypeVar("Value")


def _latest(changes: dict[int, Value], tick: int, otherwise: Value) -> Value:
    """The value in force at a tick."""
    ticks = list(changes)
    return changes[ticks[index - 1]] if (index := bisect_right(ticks, tick)) else otherwise


class Playback:
    """`position` counts the ticks played. A round that has ended stays on the board until `begin_round`."""

    world: World
    state: State
    _earlier_score: int

    def __init__(self, path: Path, recording: Recording, tapes: list[Records]) -> None:
        self.path, self.recording, self._tapes = path, recording, tapes
        self.worlds = self._open_worlds()  # one a reel
        *self._reel_starts, self.ticks = accumulate(map(len, tapes), initial=0)
        endings = np.concatenate([tape["ending"] for tape in tapes])
        self.round_starts = self._starts(endings > 0)
        self._game_starts = self._starts(endings == GAME_ENDS)
        self.finished = new_rounds(1)  # the last round that was played to its end
        self.observers: list[Observer] = []
        self._player = Player(COMMANDED, commands=np.zeros(1, np.int8))
        self._begin_game(0)

    @property
    def reel(self) -> Reel:
        return self.recording.reels[self.reel_number]

    @property
    def is_over(self) -> bool:
        return self.position == self.ticks

    @property
    def is_between_rounds(self) -> bool:
        is_reel_over = self.position == self._reel_starts[self.reel_number] + self.reel.ticks
        return is_reel_over or bool(self._clock["outcome"] != PLAYING)

    @property
    def round_number(self) -> int:
        """Of the round on the board, from 0."""
        return bisect_right(self.round_starts, self.position - self.is_between_rounds) - 1

    @property
    def cast(self) -> Cast:
        casts = self.reel.casts
        return casts[max(bisect_right(casts, self._row_on_show, key=lambda cast: cast.tick) - 1, 0)]

    @property
    def generation(self) -> int:
        return int(self._tapes[self.reel_number]["generation"][self._row_on_show])

    @property
    def score(self) -> int:
        """Of the game on the board, which may have several rounds."""
        if run := self.reel.run:  # the rules that scored it are gone
            return _latest(run.points, self.row, 0)
        return self._earlier_score + int(self._clock["score"])

    @property
    def row(self) -> int:
        """The number of this reel's next tick."""
        return self.position - self._reel_starts[self.reel_number]

    def begin_round(self) -> None:
        if self.is_over or not self.is_between_rounds:
            return
        if self._game_at(self.position) != self._game:
            self._begin_game(self._game + 1)
        else:
            self._earlier_score = self.score
            self.world.advance(self.state, self._team, self._player, self.finished, max_steps=0)
            self._set_up_round(self.state, self.row)

    def tick(self) -> bool:
        """Tells whether it ended a round. A tick that differs from the recording is a UserError."""
        self.begin_round()
        if self.position % TICKS_BETWEEN_SNAPSHOTS == 0:
            self._snapshots[self.position] = copy_state(self.state), self._earlier_score
        row = self._tapes[self.reel_number][self.row]
        speed = _latest(self.reel.speed_changes, self.row, FULL_SPEED)
        self.world.set_opponent_speed(self.state, speed / FULL_SPEED)
        self._player.commands[0], ending, check, draws, _, self._team.commands["move"], speeds = row.item()
        if len(speeds):
            self._team.commands["speed"] = speeds
        if self.reel.outwit:
            self._team.traits[:] = _latest(self.reel.outwit.traits, self.row, [NO_TRAIT])
        stream = self._checksum.stream()
        for observer in self.observers:
            observer.before_tick(self.world, self.state)
        self.world.advance(self.state, self._team, self._player, self.finished, max_ticks=1)
        self._checksum.skip_draws(stream, draws)
        self.position += 1
        if self._checksum.last_tick()[1:] != (ending, check):
            raise UserError(
                f"'{self.path}' differs from the rules at tick {self.position:,} of {self.ticks:,}, in round "
                f"{self.round_number + 1}. It was edited, or made by a Preyground with other rules: "
                "play it with that version."
            )
        for observer in self.observers:
            observer.after_tick(self.world, self.state)
        return bool(ending)

    def leap_towards(self, goal: int) -> None:
        """Goes to the nearest point at or before `goal` that needs no playing. `tick` does the rest."""
        if (game := self._game_at(goal)) != self._game:
            self._begin_game(game)
        known = max(position for position in self._snapshots if position <= goal)
        if not known <= self.position <= goal:
            self._resume(known)

    def seek(self, goal: int) -> None:
        self.leap_towards(goal)
        while self.position < goal:
            self.tick()
        self.begin_round()

    @property
    def _row_on_show(self) -> int:
        return max(self.row - 1, 0)

    def _game_at(self, position: int) -> int:
        return bisect_right(self._game_starts, position) - 1

    def _starts(self, ends: Records) -> list[int]:
        return np.union1d(np.flatnonzero(ends[:-1]) + 1, self._reel_starts).tolist()  # type: ignore[no-any-return, unused-ignore]

    def _begin_game(self, game: int) -> None:
        """A game's chance comes from its number alone, so none needs those before it to be played."""
        self._game, start = game, self._game_starts[game]
        self.reel_number = bisect_right(self._reel_starts, start) - 1
        self.world = self.worlds[self.reel_number]
        self._team = commanded_team(self.world.opponent_count, RECORDED)
        if self.reel.outwit:
            self._team = self._team._replace(brain=PACK, traits=np.zeros(self.world.opponent_count, np.int8))
        number = self.reel.first_game + game - self._game_at(self._reel_starts[self.reel_number])
        state = self.world.new_state(self.reel.seed, number)
        self.world.advance(state, self._team, self._player, self.finished, max_steps=0)
        self._set_up_round(state, start - self._reel_starts[self.reel_number])
        self._snapshots = {start: (state, 0)}  # of this game alone, by position
        self._resume(start)

    def _set_up_round(self, state: State, row: int) -> None:
        if self.reel.run and (start := self.reel.run.starts.get(row)):
            if any(cell >= len(state.visits) for cell in start.eaten):
                raise damaged(self.path, "it names a cell that its maze lacks")
            self.world.set_up_round(state, RoundSetup(start.level, start.lives, start.eaten))

    def _resume(self, position: int) -> None:
        state, self._earlier_score = self._snapshots[position]
        self.position, self.state = position, copy_state(state)
        self._clock, self._checksum = self.state.clock[0], Checksum(self.world, self.state)

    def _open_worlds(self) -> list[World]:
        open_once = cache(GAMES[self.recording.game].open)
        try:
            worlds = [open_once(reel.world_options(self.recording.game)) for reel in self.recording.reels]
        except UserError as error:
            raise damaged(self.path, f"its stage is unsound ({error})") from None
        if [world.opponent_count for world in worlds] != [
            reel.opponent_count for reel in self.recording.reels
        ]:
            raise damaged(self.path, "its stage has another number of opponents than its moves")
        return [
            open_outwit(world, reel.outwit.settings) if reel.outwit else world
            for world, reel in zip(worlds, self.recording.reels, strict=True)
        ]
