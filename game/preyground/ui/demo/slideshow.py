"""Opens a tour's scenes and draws them, with or without a window."""

from collections.abc import Callable
from functools import cache
from pkgutil import resolve_name
from typing import cast

from pygame import Surface

from preyground.match.background_training import AgentTraining, BackgroundTraining, TeamTraining
from preyground.match.build import open_world
from preyground.match.modes.volunteer import volunteer_setup
from preyground.store.teams import find_team
from preyground.ui.demo.board import Board
from preyground.ui.demo.courses import AgentPart, Courses, TeamPart
from preyground.ui.demo.scene import Scene
from preyground.ui.demo.tour import OUTWIT, SCENES, Tour
from preyground.ui.theme import Theme
from preyground.worlds.contract.trainable import AgentWorld
from preyground.worlds.contract.world import World
from preyground.worlds.engine.seats import HUNTERS, Team


class Slideshow:
    """Each showing of a scene computes it afresh, except for those that take up the latest lesson."""

    def __init__(self, tour: Tour, courses: Courses, theme: Theme) -> None:
        self._tour, self._courses, self._theme = tour, courses, theme
        self._open_world = cache(open_world)
        self._lesson: BackgroundTraining | None = None

    def open(self, number: int) -> Scene:
        entry, seed = self._tour.entries[number], self._tour.seed
        kind = SCENES[entry.show]
        scene_class = self._class_of(number)
        if entry.play:
            scene = scene_class(entry, seed, self._theme)
        elif entry.show == OUTWIT:
            scene = scene_class(entry, self._open_world(volunteer_setup(seed)), self._theme)
        elif kind.course:
            part = getattr(self._courses, kind.course)
            world = self._open_world(part.setup(seed))
            course = (self._lesson if kind.continues else None) or self._course(part, world)
            if part is self._courses.lesson:
                self._lesson = course
            scene = scene_class(entry, world, course, seed, self._theme)
        else:
            scene = scene_class(entry)
        scene.is_manual = self._tour.is_manual
        return scene

    def beats_of(self, number: int) -> int:
        """Of a scene that plays a game, before it can be opened."""
        return len(getattr(self._class_of(number), "stops", [0]))

    def draw(
        self, surface: Surface, number: int, scene: Scene | None, hint: str = "", has_notice: bool = False
    ) -> None:
        """Draws a scene, or says that one is being compiled. A notice replaces the footer."""
        entry, shown = self._tour.entries[number], scene.share_shown if scene else 0.0
        progress = [
            shown if place == number else float(place < number) for place in range(len(self._tour.entries))
        ]
        if scene is None:
            caption = "Compiling this scene's rules. It happens only once."
        elif scene.is_steered:
            caption = "You steer, but the figures are still the bot's."
        else:
            caption = entry.caption or scene.caption()
        board = Board(surface, self._theme)
        board.draw_frame(entry.title, hint, *(("", []) if has_notice else (caption, progress)))
        if scene:
            scene.draw(board)

    def _class_of(self, number: int) -> Callable[..., Scene]:
        location = SCENES[self._tour.entries[number].show].location
        return cast(Callable[..., Scene], resolve_name(f"{__package__}.{location}"))

    def _course(self, part: TeamPart | AgentPart, world: World) -> BackgroundTraining:
        seed = self._tour.seed
        if isinstance(part, AgentPart):
            ghosts = find_team(world, world.game.default_team)
            return AgentTraining(cast(AgentWorld, world), ghosts, part.recipe(seed), part.test_every)
        team = Team(HUNTERS, world.directing.ladder[-1]) if part.starts_fierce and world.directing else None
        return TeamTraining(part.setup(seed), world, part.players, part.games, part.test_every, team)
