"""One run of Outwit: its clock, lives, pressure, stages and bonuses.

It only watches states and sets up rounds, so the same code scores a live run and a recorded one.
"""

from collections import deque
from collections.abc import Iterable
from math import ceil
from random import Random
from typing import Final

from preyground.learning.seeds import derive_seed
from preyground.match.mode_kind import RunFigures
from preyground.match.modes.outwit.scoresheet import Scoresheet
from preyground.match.modes.outwit.tricks import (
    CLOSE_CALLS,
    FAKEOUTS,
    FOOD,
    GHOSTS,
    PRIZES,
    SURPRISES,
    Tricks,
)
from preyground.match.modes.outwit.variants import VARIANTS
from preyground.match.modes.result import Part, opponent_name
from preyground.match.modes.status import Callout, CalloutKind
from preyground.store.recordings import Read, RoundStart, RunSettings
from preyground.worlds.contract.events import Event, RoundSetup
from preyground.worlds.contract.world import World
from preyground.worlds.engine.state import CAUGHT, PLAYING, WON, State
from preyground.worlds.registry import GAMES

RUN_SECONDS: Final = 300.0
LOW_SECONDS: Final = 10  # left, when the player is warned
LIVES, MAX_LIVES = 3, 5
MAX_PRESSURE: Final = 10
PRESSURE_SECONDS: Final = 30  # between rises
SURVIVAL_POINTS: Final = 300  # at each rise in pressure, times the rises so far, unless the player is hungry
LIFE_POINTS: Final = 250  # for each life left at the end, times the stages cleared

EVEN: Final = 0.5  # the usual difficulty. The next two are for each unit above it.
INTENSITY_A_DIFFICULTY: Final = 1.1  # Relaxed is two levels of pressure below Even, and Fierce two above
SCALE_A_DIFFICULTY: Final = 2.5  # Relaxed pays half, and Fierce one and a half times
LEAST_SCALE: Final = 0.1

CLEARS, TIME_BONUSES, SURVIVAL, LIVES_LEFT = "Clear bonuses", "Time bonuses", "Survival", "Lives left"
PARTS: Final = (
    FOOD,
    FAKEOUTS,
    SURPRISES,
    CLOSE_CALLS,
    GHOSTS,
    PRIZES,
    CLEARS,
    TIME_BONUSES,
    SURVIVAL,
    LIVES_LEFT,
)
TIME_IS_UP: Final = "Time is up"


class OutwitRun:
    """Call `begin_round` as each round begins, and `observe` after every tick or step."""

    def __init__(self, game: str, settings: RunSettings) -> None:
        self.game, self.settings, self.variant = game, settings, VARIANTS[game]
        scale = round(1 + SCALE_A_DIFFICULTY * (settings.difficulty - EVEN), 1)
        self.sheet = Scoresheet(max(scale, LEAST_SCALE))
        self._callouts: deque[Callout] = deque()
        self.tricks = Tricks(self.variant, self.sheet, self._callouts)
        self.lives, self.pressure = LIVES, 1
        self.rounds = self.wins = 0
        self.ending = ""  # how the run ended, once it has
        self.seconds = 0.0  # of play
        self._ticks = self._round_began_at = self._attempt_began_at = 0  # an attempt lasts until a win
        self._eaten: list[int] = []
        self._reads: list[Read] = []  # that wait for the step's end
        self._is_time_low = False

    @property
    def points(self) -> int:
        return self.sheet.points

    @property
    def seconds_left(self) -> float:
        return max(self.settings.seconds - self.seconds, 0.0)

    @property
    def stages_cleared(self) -> int:
        return self.wins // self.variant.wins_a_stage

    @property
    def opponent_speed(self) -> float:
        return self._at_this_pressure(self.variant.speeds)

    @property
    def opponent_strength(self) -> float:
        return min(max(self._at_this_pressure(self.variant.strengths), 0.0), 1.0)

    def parts(self) -> list[Part]:
        return self.sheet.parts(PARTS)

    def figures(self) -> RunFigures:
        return {
            "outcome": "survived" if self.lives else "caught",
            "seconds": self.seconds,
            "stages_cleared": self.stages_cleared,
            "fakeouts": self.tricks.fakeouts,
            "cut_offs": self.tricks.times_read,
            "score": self.points,
        }

    def take_callouts(self) -> list[Callout]:
        callouts = list(self._callouts)
        self._callouts.clear()
        return callouts

    def begin_round(self, world: World, state: State) -> RoundStart:
        """Calling it again, as for another stage's world, starts the same round afresh."""
        self._round_began_at, self._reads = self._ticks, []
        start = RoundStart(self.stages_cleared + 1, max(self.lives, 1), self._eaten)
        world.set_up_round(state, RoundSetup(start.level, start.lives, start.eaten))
        rng = Random(derive_seed(self.settings.seed, "prizes", self.wins))
        self.tricks.begin_round(self.seconds, self.variant.prize_places(world, rng))
        return start

    def observe(
        self, world: World, state: State, reads: Iterable[Read] = (), events: Iterable[Event] = ()
    ) -> bool:
        """`reads` and `events` are those since the last call. Tells whether the position was judged."""
        clock = state.clock[0]
        self._ticks = self._round_began_at + int(clock["tick"])
        self.seconds = self._ticks / world.ticks_per_second
        self._reads += reads
        self.tricks.count_food(world, state, events)
        is_round_over = clock["outcome"] != PLAYING
        if clock["mid_step"] and not is_round_over and not self.variant.is_continuous:
            return False
        self.tricks.judge(world, state, self.seconds, self._reads)
        self._reads = []
        if is_round_over:
            self._end_round(world, state)
        if not self.ending:
            self._watch_clock()
        return True

    def _end_round(self, world: World, state: State) -> None:
        outcome = state.clock["outcome"].item()
        self.rounds += 1
        self._eaten = [] if outcome == WON else world.eaten_cells(state)
        if outcome == WON:
            self._reward_win(world)
            return
        if outcome == CAUGHT:
            self._lose_life(world, state)
        if not self.variant.has_food:  # each crossing is an attempt of its own, and it has failed
            self._attempt_began_at = self._ticks
            self.sheet.settle_stake(is_won=False)
            if outcome != CAUGHT:
                self._callouts.append(Callout(CalloutKind.MULTIPLIER_LOST, "Too slow: nothing banked"))
                self.sheet.reset_multiplier()

    def _reward_win(self, world: World) -> None:
        variant, sheet, stage = self.variant, self.sheet, self.stages_cleared + 1
        self.wins += 1
        stake, is_stage_cleared = sheet.stake, self.stages_cleared == stage
        sheet.settle_stake(is_won=True)
        text = f"{variant.stage_noun.title()} {stage} clear"
        if not is_stage_cleared:
            text = f"Escape {self.wins % variant.wins_a_stage} of {variant.wins_a_stage}"
        self._callouts.append(
            Callout(CalloutKind.CLEAR, text, stake + sheet.award(CLEARS, variant.clear_points))
        )
        spare = int(
            variant.par_seconds(world) - (self._ticks - self._attempt_began_at) / world.ticks_per_second
        )
        if spare > 0:
            points = sheet.award(TIME_BONUSES, spare * variant.points_a_second)
            self._callouts.append(Callout(CalloutKind.TIME_BONUS, f"{spare} s to spare", points))
        self._attempt_began_at = self._ticks
        if is_stage_cleared:
            self.tricks.begin_stage()
            if self.lives < MAX_LIVES:
                self.lives += 1
                self._callouts.append(Callout(CalloutKind.EXTRA_LIFE, "Extra life"))

    def _lose_life(self, world: World, state: State) -> None:
        gaps, at = self.variant.gaps(world, state), self.variant.player(world, state)
        seat = gaps.index(min(gaps))
        text = f"Caught by {opponent_name(world.game, seat)}"
        self._callouts.append(Callout(CalloutKind.CAUGHT, text, 0, at, seat))
        if self.sheet.multiplier > 1:
            self._callouts.append(Callout(CalloutKind.MULTIPLIER_LOST, f"x{self.sheet.multiplier} lost"))
        self.sheet.reset_multiplier()
        self.lives -= 1
        if not self.lives:
            self.ending = text

    def _watch_clock(self) -> None:
        if not self.seconds_left:
            self.ending = TIME_IS_UP
            self.sheet.settle_stake(is_won=False)
            self.sheet.reset_multiplier()
            points = self.sheet.award(LIVES_LEFT, LIFE_POINTS * self.lives * self.stages_cleared, self.lives)
            self._callouts.append(Callout(CalloutKind.TIME_UP, TIME_IS_UP, points))
        elif self.seconds_left <= LOW_SECONDS and not self._is_time_low:
            self._is_time_low = True
            self._callouts.append(Callout(CalloutKind.TIME_LOW, f"{ceil(self.seconds_left)} seconds left"))
        elif self.pressure < MAX_PRESSURE and self.seconds >= self.pressure * PRESSURE_SECONDS:
            self._raise_pressure()

    def _raise_pressure(self) -> None:
        points = 0
        if not self.tricks.is_hungry:
            base, is_staked = SURVIVAL_POINTS * self.pressure, not self.variant.has_food
            points = self.sheet.award(SURVIVAL, base, is_staked=is_staked)
        self.pressure += 1
        text = f"The {GAMES[self.game].opponent}s speed up"
        self._callouts.append(Callout(CalloutKind.PRESSURE, text, points))

    def _at_this_pressure(self, ends: tuple[float, float]) -> float:
        intensity = (self.pressure - 1) / (MAX_PRESSURE - 1)
        intensity += INTENSITY_A_DIFFICULTY * (self.settings.difficulty - EVEN)
        return ends[0] + intensity * (ends[1] - ends[0])
