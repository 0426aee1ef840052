"""A mode played in real time, from stage to stage and from run to run. It works with or without a window.

It decides when a tick is due, turns a person's keys into that tick's command, shows the renderer the result,
and spends what is left of the frame's budget on learning.
"""

import gc
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from math import inf
from time import perf_counter
from typing import Final

from preyground.match.controllers import Prey
from preyground.match.live.background import BackgroundWork
from preyground.match.live.budget import Budget
from preyground.match.match import Match
from preyground.match.modes.base import Mode
from preyground.match.modes.result import RIVALS_SEAT
from preyground.match.modes.status import HudPart
from preyground.match.saving.saver import Saver
from preyground.ui.audio import tunes
from preyground.ui.audio.music import Mood
from preyground.ui.audio.tunes import Tune
from preyground.ui.clock import LONGEST_FRAME_SECONDS, Moment, Phase, TickClock
from preyground.ui.input.rival import RivalSteering
from preyground.ui.input.steering import Steering
from preyground.ui.renderers import open_renderer
from preyground.ui.renderers.outwit.renderer import OutwitRenderer
from preyground.ui.theme import Theme
from preyground.worlds.contract.world import EDIBLE
from preyground.worlds.engine.moves import STAY
from preyground.worlds.engine.state import State
from preyground.worlds.outwit.tables.tactics import command_of
from preyground.worlds.outwit.world.status import ToolStatus

BOT_READY_SECONDS: Final = 0.4
FIRST_READY_SECONDS: Final = 1.5  # at least, for a person to find their character
RESUME_SECONDS: Final = 0.6  # for a person to find their place after a pause
SECONDS_BEFORE_RESULT: Final = 0.8  # after the last round's end has been shown
COUNT_FROM: Final = 3
LEAST_BEAT_SECONDS: Final = 0.3  # a count any quicker is one beat
FAST_FORWARD_SECONDS: Final = 0.005  # of each frame, in fast-forward
FAST_FORWARD_STEPS: Final = 200  # between looks at the clock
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
        self,
        mode: Mode,
        budget_ms: float,
        theme: Theme,
        saver: Saver | None = None,
        is_compiled: Callable[[], bool] = lambda: True,
    ) -> None:
        """`is_compiled` tells whether the kernels for work in the background are ready."""
        self.mode, self.saver, self._is_compiled = mode, saver or Saver(mode), is_compiled
        self.budget = Budget(budget_ms)
        keeps_moving = mode.match.world.player_keeps_moving
        self.steering = Steering(keeps_moving)
        self.rival = RivalSteering(RIVALS_SEAT, keeps_moving) if mode.setup.has_rival else None
        self.clock = TickClock(self._play_next, lambda: self.renderer.hold_seconds(), self._sound_count)
        self.pace = 1.0  # slow motion, or a bot's fast play
        self.game_speed = 100  # the player's setting, in percent
        self.wants_next_stage = True
        self.waits_for_idle_player = False  # or the opponents would learn from nobody
        self.needs_a_key = False  # a person's ready count does not end until this is cleared
        self.is_paused = False
        self.has_stepped = False  # since the pause began
        self.fast_forward_until = 0  # fast-forward lasts until the match has had this many games
        self.seconds = 0.0  # of real time, pauses aside
        self.learn_ms = 0.0  # in the last frame
        self.jumps = 0  # how often the renderer has been reset
        self._has_steered = False  # in this round
        self._reported, self._still_until, self._seconds_over = -inf, 0.0, 0.0
        self._sounds: list[Tune] = []
        self._tools_pressed: deque[str] = deque()  # since the last tick, which can use only one
        self._born: list[int] = []  # the learner's `born`, when it was last looked at
        self._take_up_match(theme)

    @property
    def match(self) -> Match:
        return self.mode.match

    @property
    def is_human(self) -> bool:
        return self.mode.is_human

    @property
    def tools(self) -> tuple[ToolStatus, ...]:
        """Those that a person has on their buttons."""
        return self.status.outwit.run.tools if self.status.outwit and self.is_human else ()

    @property
    def speed(self) -> float:
        """Of the game's time, as a multiple of real time."""
        return self.pace * self.game_speed / 100 * self.mode.speed

    @property
    def is_fast_forwarding(self) -> bool:
        return self.match.games < self.fast_forward_until

    @property
    def is_over(self) -> bool:
        """Whether the run, or all that the mode has to play, has ended and its end has been shown."""
        return self._seconds_over >= SECONDS_BEFORE_RESULT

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
        return Mood(min(max((far - radii) / (far - near), 0), 1), self.status.pressure, is_hunting)

    # A frame.

    def update(self, seconds: float) -> list[Tune]:
        """Lets one frame pass, and returns its sounds."""
        seconds = 0.0 if self.is_paused else min(seconds, LONGEST_FRAME_SECONDS)
        self.seconds += seconds
        # Loading those kernels takes a few frames, so it waits until nobody is steering.
        is_still = self.clock.phase is not Phase.PLAYING or self.is_fast_forwarding
        if not self.background.may_rehearse and is_still and self._is_compiled():
            self.background.begin_rehearsing()
        if self.is_human:
            self.pace = min(self.pace, 1.0)
        self.clock.waits_for_key = self.needs_a_key and self.is_human
        if self.is_fast_forwarding and not self.is_paused:
            self._fast_forward()
        else:
            self.clock.advance(seconds * self.speed)
            if self.clock.phase is not Phase.PLAYING:
                self.steering.wait(self.seconds)
        self.learn_ms = self.background.think(seconds)
        self._move_on(seconds)
        self._refresh_status()
        self._notice_replacements()
        sounds, self._sounds = self._sounds, []
        return sounds if self.speed <= LOUDEST_SPEED and not self.is_fast_forwarding else []

    def _play_next(self) -> bool:
        if self.mode.is_finished or self.mode.needs_restart:
            return False
        if self.match.round_over:
            self._begin_round()
        else:
            self._tick()
        return True

    def _tick(self) -> None:
        mode, match, length = self.mode, self.match, 1 / self.match.world.ticks_per_second
        self.clock.begin_tick(length)
        self.needs_a_key = self.clock.waits_for_key = False
        command = STAY
        if self.is_human:
            legal, is_mid_step = match.world.legal_moves(match.state), bool(match.clock["mid_step"])
            command = self.steering.command(legal, self.seconds, length / self.speed, is_mid_step)
            command = command_of(command, self._tools_pressed.popleft() if self._tools_pressed else None)
            mode.is_eligible &= self.pace == 1
            self.saver.note_game_speed(self.game_speed)
        if self.rival:
            self.rival.steer(match, self.seconds, length / self.speed)
        with self.budget.charging():
            match.learner.finish_due_work()
        # The learner's watching is most of a tick's cost, unless a plug-in is thinking.
        with nullcontext() if match.plugins else self.budget.charging():
            mode.tick(command)
        self.saver.after_play()
        self._sounds += self.renderer.observe(match.state)
        self.last_moments.append(self.renderer.state)

    def _fast_forward(self) -> None:
        deadline = perf_counter() + FAST_FORWARD_SECONDS
        while self.is_fast_forwarding and perf_counter() < deadline:
            self.match.play_some(self.fast_forward_until, FAST_FORWARD_STEPS)
        self.mode.is_eligible = False
        self.mode.after_play()
        self.clock.skip_count()
        if self.renderer.theme.flashes or not self.is_fast_forwarding or self.seconds >= self._still_until:
            self._still_until = self.seconds + STILL_SECONDS
            self._jump()

    def _move_on(self, seconds: float) -> None:
        """Saving and changing stage happen during the ready count, where a slow frame goes unseen."""
        mode = self.mode
        if (mode.needs_restart or mode.is_finished) and self.clock.is_due:
            self._seconds_over += seconds
            if self.is_over and not mode.is_finished and mode.result is None:  # there is no result to show
                self.restart()
        elif self.clock.count and mode.is_between_rounds:
            self.saver.save_progress()
            mode.between_rounds(self.wants_next_stage)
            self._follow_mode()

    def _refresh_status(self) -> None:
        if self.is_paused or self.seconds >= self._reported + REPORT_SECONDS:
            self.mode.refresh_report()
            self._reported = self.seconds
        self.status = status = self.mode.status()
        self.renderer.is_steered, self.renderer.rival_name = self.is_human, self.mode.rival_name
        if status.outwit and isinstance(self.renderer, OutwitRenderer):
            self.renderer.nemesis = status.outwit.nemesis
        self.renderer.multiplier = status.multiplier if HudPart.GAME_POINTS in status.hud else None

    def _notice_replacements(self) -> None:
        for birth in self.status.outwit.births[len(self.chart_marks) :] if self.status.outwit else ():
            self.chart_marks.append((self.background.estimates.seconds, birth.child.seat))
        if HudPart.REPLACEMENTS not in self.status.hud:
            return
        born, quiet = self.mode.learner.born, DIRECTOR_QUIET_SECONDS if self.mode.report else 0
        for place, (old, new) in enumerate(zip(self._born, born, strict=True)):
            if new > old and self.seconds >= self.replaced_at[place] + quiet:
                self.replaced_at[place] = self.seconds
                self._sounds.append(tunes.REPLACED)
        self._born = list(born)

    # What the player asks for.

    def press(self, move: int) -> None:
        self._has_steered, self.needs_a_key = True, False
        self.steering.press(move, self.seconds)

    def use_tool(self, slot: int) -> None:
        """The next tick uses it. A press while the game stands still is dropped, not to waste the tool."""
        if slot < len(self.tools) and self.clock.phase is Phase.PLAYING and not self.match.round_over:
            tool = self.tools[slot]
            if tool.charge < 1:
                self._sounds.append(tunes.NOT_READY)
            if tool.name not in self._tools_pressed:
                self._tools_pressed.append(tool.name)

    def pause(self, is_wanted: bool) -> None:
        if self.is_paused and not is_wanted and self.is_human and self.clock.phase is Phase.PLAYING:
            self._start_count(RESUME_SECONDS)
        self.is_paused, self.has_stepped = is_wanted, False

    def step(self) -> None:
        """Pauses, and plays one whole step."""
        self.is_paused, self.has_stepped = True, True
        self.stop_fast_forward()
        if self.match.round_over:
            self._play_next()
        else:
            self.mode.is_eligible = False
            self._tick()
            while self.match.clock["mid_step"] and not self.match.round_over:
                self._tick()
        self.clock.skip_to_end_of_tick()

    def stop_fast_forward(self) -> None:
        if self.is_fast_forwarding:
            self.fast_forward_until = 0
            self._jump()

    def swap_player(self, prey: Prey) -> None:
        """Nothing more is saved to the profile, as the learner now models someone else."""
        self.saver.save_profile()
        self.saver.profile = None
        self.mode.learner.interrupt()
        self.match.prey = prey
        self.background.estimates.meet_player()
        self.steering.stop()
        if self.is_human:
            self.steering.heading = int(self.match.clock["move"])
            self.stop_fast_forward()

    def reset_learning(self) -> None:
        self.mode.reset_learner()
        self.background.change_learner(self.mode.learner)

    def restart(self) -> None:
        self.saver.leave_run()
        self.mode.restart()
        self._seconds_over, self._has_steered = 0.0, False
        self._follow_mode()

    def change_theme(self, theme: Theme) -> None:
        self.renderer = open_renderer(self.match.world, theme)
        self.renderer.reset(self.match.state)

    # Rounds and stages.

    def _follow_mode(self) -> None:
        if self.background.match is not self.match:
            self._take_up_match(self.renderer.theme)
            gc.collect()  # the last stage's pictures hang in reference cycles, which Python seldom looks for
        self.needs_a_key = self.waits_for_idle_player and not self._has_steered
        self._has_steered = self.steering.is_held

    def _take_up_match(self, theme: Theme) -> None:
        """Makes the few parts that belong to one stage."""
        world = self.match.world
        self.renderer = open_renderer(world, theme)
        self.background = BackgroundWork(self.match, self.mode.learner, self.budget)
        if self._is_compiled():
            self.background.begin_rehearsing()
        self.replaced_at = [-inf] * world.opponent_count  # when each opponent was last marked as new
        self._born = list(self.mode.learner.born)
        self.chart_marks: list[tuple[float, int]] = []  # each birth's time on the chart, and its seat
        # The states of this round's last few seconds, for a replay of how it ended.
        self.last_moments: deque[State] = deque(maxlen=round(CLIP_SECONDS * world.ticks_per_second))
        self.fast_forward_until, self.is_paused = 0, False
        self._refresh_status()
        self._begin_round()

    def _begin_round(self) -> None:
        self.mode.begin_round()
        self._tools_pressed.clear()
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

    def _start_count(self, seconds: float) -> None:
        self.clock.start_count(seconds, COUNT_FROM if seconds >= COUNT_FROM * LEAST_BEAT_SECONDS else 1)

    def _sound_count(self, count: int) -> None:
        if self.clock.beats > 1:
            self._sounds.append(tunes.COUNT if count else tunes.GO)
