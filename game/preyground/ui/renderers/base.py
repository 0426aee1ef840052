"""The base class of renderers, which draw a game for the window, replays and environments.

Call `reset` with a state, then `observe` after each tick and `draw` for each frame. A renderer needs no
window, keeps its own copy of the state and never changes the game.
Points are in the units of the game's plug-in `View`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from math import dist
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pygame import Rect, Surface, Vector2

from preyground.match.modes.result import RIVALS_SEAT
from preyground.ui.audio import tunes
from preyground.ui.audio.tunes import Tune
from preyground.ui.clock import Moment
from preyground.ui.renderers import sprites
from preyground.ui.theme import Theme
from preyground.worlds.contract.world import HUNTING, World
from preyground.worlds.engine.moves import RIGHT, STAY
from preyground.worlds.engine.state import CAUGHT, PLAYING, SURVIVED, WON, State, copy_state

Point = tuple[float, float]

OUTCOME_TUNES = {CAUGHT: tunes.CAUGHT, WON: tunes.WON, SURVIVED: tunes.SURVIVED}
HOLD_SECONDS = {CAUGHT: 1.7, WON: 1.3, SURVIVED: 1.3}


class Renderer(ABC):
    ready_seconds: float = 1.5  # the count before each of a person's rounds
    whole_pixels: bool = False  # a unit is a whole number of pixels, as tiles need
    corner: Point = (0.0, 0.0)  # the field's top left; (-0.5, -0.5) where points are cells

    size: Point  # of the field
    actor_radius: float  # for marks that are drawn around a character
    state: Any  # a copy of the game's State after the last tick
    before: Any  # and before it

    def __init__(self, world: World, theme: Theme) -> None:
        self.world, self.theme = world, theme
        self.field = Rect(0, 0, 0, 0)  # where it was last drawn
        self.scale = 1.0  # pixels a unit
        self.is_steered = False  # by a person, who may want hints
        self.rival_name = ""  # of a person who steers an opponent
        # It applies to the points that the renderer writes. None hides them, for a mode with its own scoring.
        self.multiplier: int | None = 1

    def reset(self, state: State) -> None:
        """Shows a state that does not follow from the last: a new round, a seek or fast-forward."""
        self.before = self.state = copy_state(state)
        self._from = self._to = self.locate(self.state)

    def observe(self, state: State) -> list[Tune]:
        """Takes in one tick, and returns its sounds."""
        self.before, self.state = self.state, copy_state(state)
        self._from, self._to = self._to, self.locate(self.state)
        return self.sounds()

    def draw(
        self,
        surface: Surface,
        area: Rect,
        moment: Moment | None = None,
        underlay: Callable[[], object] = lambda: None,
    ) -> None:
        """Draws the field as large as fits, in the middle of `area`. The rest of `area` is left alone.

        Whatever `underlay` draws lies on the scenery and under the characters.
        """
        self.fit(area)
        clip, moment = surface.get_clip(), moment or Moment()
        surface.set_clip(self.field.clip(clip))
        self.paint_scenery(surface, moment)
        underlay()
        self.paint_characters(surface, moment)
        surface.set_clip(clip)

    def fit(self, area: Rect) -> None:
        scale = max(min(area.width / self.size[0], area.height / self.size[1]), 1 / min(self.size))
        self.scale = max(1, int(scale)) if self.whole_pixels else scale
        self.field = Rect(0, 0, round(self.size[0] * self.scale), round(self.size[1] * self.scale))
        self.field.center = area.center

    def to_screen(self, point: Point) -> Vector2:
        return (Vector2(point) - self.corner) * self.scale + self.field.topleft

    @property
    def outcome(self) -> int:
        return int(self.state.clock[0]["outcome"])

    def nearest_threat(self) -> tuple[int, float] | None:
        """The nearest opponent that could catch the player, and its distance in a straight line."""
        player, *opponents = self._to
        threats = [
            place for place, state in enumerate(self.world.opponent_states(self.state)) if state == HUNTING
        ]
        gaps = {place: dist(player, opponents[place]) for place in threats}
        return min(gaps.items(), key=lambda item: item[1], default=None)

    @property
    def catcher(self) -> int | None:
        """The opponent that has just caught the player, if one has."""
        threat = self.nearest_threat() if self.outcome == CAUGHT else None
        return threat[0] if threat else None

    @abstractmethod
    def paint_scenery(self, surface: Surface, moment: Moment) -> None:
        """Covers all of `self.field`. Whatever is cached must be keyed on `self.scale`."""

    @abstractmethod
    def paint_characters(self, surface: Surface, moment: Moment) -> None:
        """Draws the player and the opponents, and anything that floats over them."""

    @abstractmethod
    def visit_grid(self, visits: NDArray[np.float64]) -> NDArray[np.float64]:
        """Numbers shaped like `state.visits`, laid out [y, x] as a grid that covers the field."""

    def locate(self, state: State) -> list[Point]:
        """The player, then each opponent."""
        view = self.world.describe(state)
        return [view.player, *view.opponents]

    def positions(self, moment: Moment) -> list[Point]:
        """The player, then each opponent, as they are drawn at this moment."""
        return [self.glide(*ends, moment.between) for ends in zip(self._from, self._to, strict=True)]

    def glide(self, start: Point, end: Point, share: float) -> Point:
        """Interpolates a move. One longer than half the field is drawn as going through a tunnel."""
        x, y = (
            (a + ((b - a + span / 2) % span - span / 2) * share - low) % span + low
            if abs(b - a) > span / 2
            else a + (b - a) * share
            for a, b, span, low in zip(start, end, self.size, self.corner, strict=True)
        )
        return x, y

    def portrait(self, place: int, pixels: int) -> Surface:
        """A picture of one opponent, for the panels."""
        return sprites.ghost(pixels, self.theme.opponent(place), place, STAY, 0)

    def player_portrait(self, pixels: int) -> Surface:
        return sprites.muncher(pixels, self.theme.player, RIGHT, 36)

    def sounds(self) -> list[Tune]:
        """The sounds of the tick from `before` to `state`."""
        return [] if self.outcome == PLAYING else [OUTCOME_TUNES[self.outcome]]

    def hold_seconds(self) -> float:
        """How long play pauses after the last tick, for an animation that runs on `Moment.held`."""
        return HOLD_SECONDS.get(self.outcome, 0.0)

    def rivals_credit(self) -> str:
        """Words for a catch that a person has just made, or none."""
        return f"Caught by {self.rival_name}" if self.rival_name and self.catcher == RIVALS_SEAT else ""

    def banner(self) -> str:
        """The text that is written over the field during that pause."""
        return {CAUGHT: "CAUGHT", WON: "CLEARED!", SURVIVED: "SURVIVED"}.get(self.outcome, "")

    def readouts(self) -> dict[str, str]:
        """Up to two figures of the game's own, such as lives, shown beside the score."""
        return {}
