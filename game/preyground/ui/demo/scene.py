"""The base class of scenes. A scene is a few beats, and a speaker's clicker moves from one to the next."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING

from preyground.ui.audio.tunes import Tune
from preyground.ui.demo.board import Board
from preyground.ui.demo.tour import Entry

if TYPE_CHECKING:
    from preyground.ui.demo.demo_game import DemoGame
    from preyground.ui.input.controls import Controls


class Scene(ABC):
    stops: Sequence[float]  # the seconds at which each beat ends

    def __init__(self, entry: Entry) -> None:
        self.entry = entry
        self.games: list[DemoGame] = []  # on show; anyone may take over the last
        self.controls: Controls | None = None  # of a game that a person plays
        self.tool_keys: tuple[str, ...] = ()  # the names of that person's buttons
        self.is_manual = False  # time stops at the end of each beat
        self.beat = 0
        self.seconds = 0.0
        self.beat_seconds = 0.0  # for animation: it never stops

    @abstractmethod
    def caption(self) -> str: ...

    @abstractmethod
    def draw(self, board: Board) -> None: ...

    @property
    def share_shown(self) -> float:
        return min(self.seconds / self.stops[-1], 1.0)

    @property
    def is_over(self) -> bool:
        return self.share_shown == 1

    @property
    def is_last_beat(self) -> bool:
        return self.beat == len(self.stops) - 1

    @property
    def is_steered(self) -> bool:
        return any(game.is_steered for game in self.games)

    @property
    def is_behind(self) -> bool:
        """Whether it has yet to compute what this beat is to show."""
        return False

    def begin_beat(self, beat: int) -> None:
        self.beat, self.beat_seconds = beat, 0.0
        self.seconds = self.stops[beat - 1] if beat else 0.0

    def turn_dial(self, by: int) -> None:  # noqa: B027 (only one scene has a dial)
        """Is told -1 or 1."""

    def update(self, seconds: float, work_seconds: float) -> list[Tune]:
        """Lets one frame pass, in which learning may take `work_seconds`, and returns its sounds."""
        self.beat_seconds += seconds
        self.seconds = min(self.seconds + seconds, self.stops[self.beat])
        if self.seconds == self.stops[self.beat] and not self.is_manual and not self.is_last_beat:
            self.begin_beat(self.beat + 1)
        return []
