"""The base class of scenes that show learning, slowed to a pace that can be watched, beside a live game."""

from abc import ABC, abstractmethod
from time import perf_counter
from typing import ClassVar, Final

import numpy as np

from preyground.match.background_training import BackgroundTraining
from preyground.match.controllers import Prey
from preyground.ui.audio.tunes import Tune
from preyground.ui.clock import LONGEST_FRAME_SECONDS
from preyground.ui.demo.board import Board
from preyground.ui.demo.demo_game import DemoGame
from preyground.ui.demo.gauges import CAUGHT, INTEREST, Gauge
from preyground.ui.demo.scene import Scene
from preyground.ui.demo.tour import Entry
from preyground.ui.demo.training_panel import TrainingPanel
from preyground.ui.input.actions import Action
from preyground.ui.theme import Theme
from preyground.worlds.contract.world import World

NOTE_LETTERS: Final = 90
PATIENCE_SECONDS: Final = 2.0


class TrainingScene(Scene, ABC):
    """Its caption must say only what the readings show."""

    # Seconds into the scene, and the share of the course that may be done by then.
    schedule: ClassVar[tuple[tuple[float, float], ...]]
    gauges: ClassVar[tuple[Gauge, ...]] = (CAUGHT, INTEREST)
    charted: ClassVar[Gauge] = INTEREST
    speed: ClassVar[float] = 3.0  # of the game on show
    learning_speed: ClassVar[float | None] = None  # in its place, while learning goes on
    overlays: ClassVar[tuple[Action, ...]] = ()
    target: float | None = None  # a line on the chart
    legs: ClassVar[tuple[str, ...]] = ()  # on the chart, the name of each of several players

    def __init__(
        self, entry: Entry, world: World, course: BackgroundTraining, seed: int, theme: Theme
    ) -> None:
        super().__init__(entry)
        self.world, self.course = world, course
        self.games = [DemoGame(world, course.team, course.prey, seed, theme, self.overlays)]
        self.opponents = f"{world.game.opponent}s"

    @abstractmethod
    def claim(self) -> str:
        """The caption, once there is a reading."""

    def caption(self) -> str:
        return self.claim() if self.course.readings else ""

    @property
    def prey(self) -> Prey:
        """Who plays the game on show."""
        return self.course.prey

    def note(self) -> str:
        """Smaller words under the figures."""
        return ""

    @property
    def charted_games(self) -> tuple[int, int]:
        return 0, self.course.length

    @property
    def is_behind(self) -> bool:
        return len(self.course.readings) < self._due(self.seconds) - 1 or not self.course.readings

    def draw(self, board: Board) -> None:
        TrainingPanel(board, self).draw()

    def update(self, seconds: float, work_seconds: float) -> list[Tune]:
        seconds = min(seconds, LONGEST_FRAME_SECONDS)
        deadline, course = perf_counter() + work_seconds, self.course
        due = self._due(self.seconds)
        while len(course.readings) < due and perf_counter() < deadline:
            next(course.work, None)
        # The reading in hand may take its time, unless it is the one that the scene then dwells on.
        is_next_due = due < self._due(min(self.seconds + PATIENCE_SECONDS, self.stops[self.beat]))
        if len(course.readings) >= due - is_next_due:
            super().update(seconds, work_seconds)
        self.games[-1].field(course.team, self.prey)
        is_learning = due > 1 and not course.is_done
        speed = (self.learning_speed if is_learning else None) or self.speed
        return [game.update(seconds, speed) for game in self.games][-1]

    def _due(self, seconds: float) -> int:
        """The number of readings that the schedule asks for by then."""
        times, shares = zip(*self.schedule, strict=True)
        return max(1, int(np.interp(seconds, times, shares) * self.course.planned_readings))
