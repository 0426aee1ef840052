"""The game that a demo scene shows. It displays a team and a player; nothing learns from it."""

from collections.abc import Iterable
from typing import Final

from pygame import Rect, Surface

from preyground.learning.learner import Learner
from preyground.learning.seeds import derive_seed
from preyground.match.controllers import Prey
from preyground.match.match import Match
from preyground.match.modes.base import Mode
from preyground.match.options import parse_setup
from preyground.match.setup import HUMAN
from preyground.ui.audio.tunes import Tune
from preyground.ui.clock import Phase
from preyground.ui.hud.dashboard import Dashboard
from preyground.ui.input.actions import Action
from preyground.ui.playing.session import Session
from preyground.ui.theme import Theme
from preyground.worlds.contract.world import World
from preyground.worlds.engine.seats import COMMANDED, Player, Team

IDLE_SECONDS: Final = 8.0  # without a key, before the bot takes the controls back
PERSON: Final = Prey(HUMAN, Player(COMMANDED))


class DemoGame:
    def __init__(
        self, world: World, team: Team, prey: Prey, seed: int, theme: Theme, overlays: Iterable[Action]
    ) -> None:
        match = Match(world, prey, Learner(team), derive_seed(seed, "exhibit"))
        self.session = Session(Mode(parse_setup(world.game.name), match), 0, theme, is_compiled=lambda: False)
        self.dashboard = Dashboard(self.session)
        self.dashboard.overlays = set(overlays)
        self._bot = prey
        self._idle_seconds = 0.0

    @property
    def is_steered(self) -> bool:
        return self.session.is_human

    def field(self, team: Team, bot: Prey) -> None:
        """Puts a team and a bot in play in mid-game, so that a change shows at once."""
        self.session.match.learner.team, self._bot = team, bot
        if not self.is_steered:
            self.session.match.prey = bot

    def press(self, move: int) -> None:
        session, self._idle_seconds = self.session, 0.0
        if not self.is_steered:
            session.swap_player(PERSON)
            session.pause(True)
            session.pause(False)  # which gives them a moment to find their place
        session.press(move)

    def update(self, seconds: float, speed: float) -> list[Tune]:
        session = self.session
        if self.is_steered:
            self._idle_seconds = 0.0 if session.steering.is_held else self._idle_seconds + seconds
            if self._idle_seconds >= IDLE_SECONDS:
                session.swap_player(self._bot)
        # How a round ended stays up long enough to be read.
        session.pace = 1.0 if self.is_steered or session.clock.phase is Phase.HOLDING else speed
        return session.update(seconds)

    def toggle(self, overlay: Action) -> None:
        self.dashboard.overlays ^= {overlay}

    def draw(self, surface: Surface, area: Rect, unit: float) -> None:
        self.dashboard.draw_field(surface, area, unit)
