"""A live match with its clock, renderer, steering and sounds. It works with or without a window."""

from collections import deque
from collections.abc import Sequence
from math import inf
from typing import Final

from preyground.learning.learner import LearnerReport
from preyground.match.controllers import Prey
from preyground.match.live.live_match import LiveMatch
from preyground.match.match import Match
from preyground.match.modes.base import HudPart, Mode
from preyground.match.modes.classic import Classic
from preyground.ui.audio import tunes
from preyground.ui.audio.music import Mood
from preyground.ui.audio.tunes import Tune
from preyground.ui.clock import LONGEST_FRAME_SECONDS, Phase, TickClock
from preyground.ui.input.rival import RivalSteering
from preyground.ui.input.steering import Steering
from preyground.ui.renderers import open_renderer
from preyground.ui.renderers.base import Moment
from preyground.ui.theme import Theme
from preyground.worlds.contract.world import EDIBLE
from preyground.worlds.engine.moves import STAY
from preyground.worlds.engine.state import State

BOT_READY_SECONDS: Final = 0.4
FIRST_READY_SECONDS: Final = 1.5  # at least, for a person to find their character
RESUME_SECONDS: Final = 0.6  # for a person to find their place after a pause
COUNT_FROM: Final = 3
LEAST_BEAT_SECONDS: Final = 0.3  # a count any quicker is one beat
FAST_FORWARD_SECONDS: Final = 0.005  # of each frame, in fast-forward
STILL_SECONDS: Final = 1.0  # for each picture of a fast-forward, when flashing is reduced
REPORT_SECONDS: Final = 0.5
DIRECTOR_QUIET_SECONDS: Final = 10.0  # between marks: it may change the whole team every second
CLIP_SECONDS: Final = 5
DANGER_RADII: Final = (3, 14)  # of a character: the distances at which the music is most and least urgent
LOUDEST_SPEED: Final = 2  # any faster is silent


def next_speed(speeds: Sequence[float], now: float, by: int) -> float:
    """The next faster (`by` is 1) or slower (-1) speed, or `now` if there is none."""
    return next((speed for speed in speeds[::by] if (speed - now) * by > 0), now)


class Session:
    def __init__(
        self, source: Mode | Match, budget_ms: float, theme: Theme, may_rehearse: bool = True
    ) -> None:
        """Plays a mode's current match. A lone match is scored by the classic rules."""
        self.mode = source if isinstance(source, Mode) else Classic(source)
        self.match = match = self.mode.match
        self.live = LiveMatch(match, budget_ms, may_rehearse)
        self.renderer = open_renderer(match.world, theme)
        self.steering = Steering(lambda move: self.renderer.is_open(move), self.renderer.keeps_moving)
        self.clock = TickClock(self._play_next, lambda: self.renderer.hold_seconds(), self._sound_count)
        self.speed = 1.0
        self.is_paused = False
        self.has_stepped = False  # since the pause began
        self.needs_a_key = False  # a person's ready count does not end until this is cleared
        self.fast_forward_until = 0  # fast-forward lasts until the match has had this many games
        self.seconds = 0.0  # of real time, pauses aside
        self.learn_ms = 0.0  # in the last frame
        self.replaced_at = [-inf] * match.world.opponent_count  # when each opponent was last marked as new
        self._reported = -inf
        self.jumps = 0  # how often the renderer has been reset
        self._born = list(self.live.learner.born)
        self._still_until = 0.0
        self._sounds: list[Tune] = []
        self.rival = RivalSteering(0, self.renderer.keeps_moving) if self.mode.has_rival else None
        # The states of this round's last few seconds, for a replay of how it ended.
        self.last_moments: deque[State] = deque(maxlen=round(CLIP_SECONDS * match.world.ticks_per_second))
        self._refresh_report()
        self._begin_round()

    @property
    def is_human(self) -> bool:
        return self.mode.is_human

    @property
    def is_fast_forwarding(self) -> bool:
        return self.match.games < self.fast_forward_until

    @property
    def report(self) -> LearnerReport | None:
        return self.mode.report

    @property
    def moment(self) -> Moment:
        return self.clock.moment(self.seconds)

    @property
    def mood(self) -> Mood | None:
        """For the music, which plays only while a person does."""
        if not self.is_human or self.is_paused or self.match.round_over or self.clock.phase is Phase.WAITING:
            return None
        threat, (near, far) = self.renderer.nearest_threat(), DANGER_RADII
        radii = threat[1] / self.renderer.actor_radius if threat else far
        is_hunting = EDIBLE in self.match.world.opponent_states(self.match.state)
        return Mood(min(max((far - radii) / (far - near), 0), 1), self.mode.pressure, is_hunting)

    def update(self, seconds: float) -> list[Tune]:
        """Lets one frame pass, and returns its sounds."""
        seconds = 0.0 if self.is_paused else min(seconds, LONGEST_FRAME_SECONDS)
        self.seconds += seconds
        self.renderer.is_steered = self.is_human
        self.renderer.multiplier = None if self.mode.scores_tricks else self.mode.multiplier
        self.clock.waits_for_key = self.needs_a_key and self.is_human
        if self.is_fast_forwarding and not self.is_paused:
            self._fast_forward()
        else:
            self.clock.advance(seconds * self.speed)
            if self.clock.phase is not Phase.PLAYING:
                self.steering.wait(self.seconds)
        self.learn_ms = self.live.think(seconds)
        self._notice_replacements()
        self._refresh_report()
        sounds, self._sounds = self._sounds, []
        return sounds if self.speed <= LOUDEST_SPEED and not self.is_fast_forwarding else []

    def pause(self, is_wanted: bool) -> None:
        if self.is_paused and not is_wanted and self.is_human and self.clock.phase is Phase.PLAYING:
            self._start_count(RESUME_SECONDS)
        self.is_paused, self.has_stepped = is_wanted, False

    def step(self) -> None:
        """Pauses, and plays one whole step."""
        self.is_paused, self.has_stepped = True, True
        self.stop_fast_forward()
        if self.match.round_over:
            self._begin_round()
        else:
            self.mode.note_assistance()
            self._tick()
            while self.match.clock["mid_step"] and not self.match.round_over:
                self._tick()
        self.clock.skip_to_end_of_tick()

    def stop_fast_forward(self) -> None:
        if self.is_fast_forwarding:
            self.fast_forward_until = 0
            self._jump()

    def swap_player(self, prey: Prey) -> None:
        self.live.swap_player(prey)
        self.steering.stop()
        if self.is_human:
            self.steering.heading = int(self.match.clock["move"])
            self.speed = min(self.speed, 1.0)
            self.stop_fast_forward()

    def change_theme(self, theme: Theme) -> None:
        self.renderer = open_renderer(self.match.world, theme)
        self.renderer.reset(self.match.state)

    def _play_next(self) -> bool:
        if self.mode.is_finished or self.mode.needs_restart:
            return False
        if self.match.round_over:
            self._begin_round()
        else:
            self._tick()
        return True

    def _tick(self) -> None:
        length = 1 / self.match.world.ticks_per_second
        self.clock.begin_tick(length)
        self.needs_a_key = self.clock.waits_for_key = False
        move, is_mid_step = STAY, bool(self.match.clock["mid_step"])
        if self.is_human:
            move = self.steering.command(self.seconds, length / self.speed, is_mid_step)
        if self.rival:
            self.rival.steer(self.match, self.seconds, length / self.speed)
        self.live.tick(move)
        self._sounds += self.renderer.observe(self.match.state)
        self.last_moments.append(self.renderer.state)
        self.mode.after_ticks()

    def _begin_round(self) -> None:
        self.mode.begin_round()
        self.steering.stop()
        self._jump()
        seconds = max(self.renderer.ready_seconds, 0 if self.mode.rounds else FIRST_READY_SECONDS)
        self._start_count(seconds if self.is_human else BOT_READY_SECONDS)

    def _jump(self) -> None:
        """Shows the current state at once, with no interpolation from the last."""
        self.renderer.reset(self.match.state)
        self.last_moments.clear()
        self.jumps += 1
        self.clock.drop_tick()

    def _fast_forward(self) -> None:
        self.mode.note_assistance()
        self.live.fast_forward(self.fast_forward_until, FAST_FORWARD_SECONDS)
        self.mode.after_ticks()
        self.clock.skip_count()
        if self.renderer.theme.flashes or not self.is_fast_forwarding or self.seconds >= self._still_until:
            self._still_until = self.seconds + STILL_SECONDS
            self._jump()

    def _start_count(self, seconds: float) -> None:
        self.clock.start_count(seconds, COUNT_FROM if seconds >= COUNT_FROM * LEAST_BEAT_SECONDS else 1)

    def _sound_count(self, count: int) -> None:
        if self.clock.beats > 1:
            self._sounds.append(tunes.COUNT if count else tunes.GO)

    def _refresh_report(self) -> None:
        if self.is_paused or self.seconds >= self._reported + REPORT_SECONDS:
            self.mode.refresh_report()
            self._reported = self.seconds

    def _notice_replacements(self) -> None:
        if HudPart.REPLACEMENTS not in self.mode.hud:
            return
        born, quiet = self.live.learner.born, DIRECTOR_QUIET_SECONDS if self.report else 0
        for place, (old, new) in enumerate(zip(self._born, born, strict=True)):
            if new > old and self.seconds >= self.replaced_at[place] + quiet:
                self.replaced_at[place] = self.seconds
                self._sounds.append(tunes.REPLACED)
        self._born = list(born)
