"""The practice before a first run: a slow team, no clock, and lessons that each wait until they are done."""

from math import dist
from typing import Final, cast

from preyground.match.build import build_match
from preyground.match.modes.outwit import lessons
from preyground.match.modes.outwit.lessons import DASHING, DECOYING, FAKING_OUT, MOVING, lesson
from preyground.match.modes.outwit.mode import Outwit
from preyground.match.modes.outwit.options import run_settings
from preyground.match.modes.status import Control
from preyground.match.setup import Setup
from preyground.worlds.contract.events import EventKind
from preyground.worlds.engine.moves import DX, DY, STAY
from preyground.worlds.engine.state import CAUGHT
from preyground.worlds.outwit.rules.state import OutwitState
from preyground.worlds.outwit.tables.phases import CHARGING
from preyground.worlds.outwit.tables.settings import RunSettings, ticks_in
from preyground.worlds.outwit.tables.tactics import TOOLS
from preyground.worlds.outwit.world.base import open_outwit
from preyground.worlds.outwit.world.status import Picture, Point
from preyground.worlds.registry import GAMES

ENDLESS_SECONDS: Final = 10**7
PRAISE_TICKS: Final = ticks_in(2.5)
FAREWELL_TICKS: Final = ticks_in(4)
MOVING_TICKS: Final = ticks_in(1.5)  # on the move, in two directions at least
LURING_TICKS: Final = ticks_in(1.5)  # for which a decoy must draw someone
POUNCE_WAIT_TICKS: Final = ticks_in(3)  # at most, between pounces, once they are the lesson
DASH_CUE_TICKS: Final = 17  # of running, to the opponent: too short a way for a wall to be in between
SLOW_MOTION: Final = {DASHING: 0.15, FAKING_OUT: 0.5}  # at a lesson's cue, to give a newcomer time


class Practice(Outwit):
    """It has a world and a match of its own, so it leaves no mark on the run that follows."""

    controls = Control(0)

    def __init__(self, setup: Setup, names: list[str]) -> None:
        """`setup` is from `practice_setup`, and `names` are the lessons to teach."""
        self.lessons, self.lessons_done = names, 0
        self.is_cued = False  # the moment to act has come
        self._praise_left, self._farewell_left = 0, FAREWELL_TICKS
        self._progress_ticks, self._headings = 0, set[int]()
        self.touching = 1.0  # the distance at which two characters overlap, which the screen knows best
        settings = RunSettings(run_settings(setup).tools, difficulty=0, seconds=ENDLESS_SECONDS)
        world = open_outwit(GAMES[setup.game].open(setup.world_options()), settings)
        super().__init__(setup, build_match(setup, world))

    @property
    def current(self) -> str | None:
        """The lesson that is waiting to be done. There is none while the last one is being praised."""
        is_waiting = self.lessons_done < len(self.lessons) and not self._praise_left
        return self.lessons[self.lessons_done] if is_waiting else None

    @property
    def is_complete(self) -> bool:
        return not self._farewell_left

    @property
    def speed(self) -> float:
        return SLOW_MOTION.get(self.current or "", 1.0) if self.is_cued else 1.0

    @property
    def words(self) -> str:
        """The one thing to say now. See `Lesson` for its blanks."""
        name = self.current
        if self.match.clock["outcome"] == CAUGHT:
            return lessons.CAUGHT
        if self._praise_left:
            return lesson(self.lessons[self.lessons_done - 1]).praise
        if name is None:
            return lessons.READY
        if self.is_cued:
            return lesson(name).cue
        is_recharging = any(
            tool.name == name and tool.charge < 1 and not tool.effect_left for tool in self.run.tools
        )
        return lessons.RECHARGING if is_recharging else lesson(name).instruction

    def tick(self, command: int = STAY) -> None:
        self._time_pounces()
        was_at = self.world.picture(self.match.state).player
        super().tick(command)
        if name := self.current:
            is_done, is_cued = self._judge(name, self.world.picture(self.match.state), was_at)
            self.is_cued = is_cued and not is_done and not self.match.round_over
            if is_done:
                self.lessons_done += 1
                self._praise_left = PRAISE_TICKS
                self._progress_ticks = 0
        elif self._praise_left:
            # What it praised leaves the field with the round.
            self._praise_left = 0 if self.match.round_over else self._praise_left - 1
        else:
            self._farewell_left = max(self._farewell_left - 1, 0)

    def _time_pounces(self) -> None:
        """Nobody pounces before that lesson, and then they do so often."""
        run = cast(OutwitState, self.match.state).run[0]
        soon = run["tick"] + POUNCE_WAIT_TICKS
        run["next_pounce"] = min(run["next_pounce"], soon) if self.current == FAKING_OUT else soon

    def _judge(self, name: str, picture: Picture, was_at: Point) -> tuple[bool, bool]:
        """Whether the last tick has completed this lesson, and whether it is at its cue."""
        events = self.match.events()
        if name == MOVING:
            if picture.player != was_at:
                self._progress_ticks += 1
                self._headings.add(picture.heading)
            has_moved, has_turned = self._progress_ticks >= MOVING_TICKS, len(self._headings) > 1
            is_stuck = len(self._headings) == 1 and picture.player == was_at
            return has_moved and has_turned, self.is_cued or is_stuck
        if name == FAKING_OUT:
            return any(event.kind is EventKind.FAKE_OUT for event in events), picture.pounce is not None
        tool = next(each for each in picture.tools if each.name == name)
        if name == DASHING:
            dangers = [each.place for each in picture.opponents if each.phase <= CHARGING]
            is_touching = any(dist(picture.player, place) < self.touching for place in dangers)
            is_ahead = any(self._is_just_ahead(picture, place, was_at) for place in dangers)
            return (
                tool.effect_left > 0 and is_touching,
                self.is_cued if tool.effect_left else tool.charge == 1 and is_ahead,
            )
        if name == DECOYING:
            is_luring = any(each.is_lured for each in picture.opponents)
            self._progress_ticks = self._progress_ticks + 1 if is_luring else 0
            return self._progress_ticks >= LURING_TICKS, is_luring
        uses = [each for each in events if each.kind is EventKind.TACTIC_USED and each.opponent is not None]
        return any(each.detail == TOOLS[name].tactic for each in uses), False

    def _is_just_ahead(self, picture: Picture, place: Point, was_at: Point) -> bool:
        across, down = place[0] - picture.player[0], place[1] - picture.player[1]
        dx, dy = DX[picture.heading], DY[picture.heading]
        ahead, aside = across * dx + down * dy, abs(across * dy - down * dx)
        reach = self.touching + DASH_CUE_TICKS * dist(picture.player, was_at)
        return 0 < ahead < reach and aside < 0.7 * self.touching
