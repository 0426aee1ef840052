"""A scene of the speaker's own that shows a live game, as `play` would."""

from typing import Final

from preyground.errors import UserError
from preyground.match.mode_kind import OUTWIT
from preyground.match.modes.base import open_mode
from preyground.match.modes.outwit.versus import Versus
from preyground.ui.audio.tunes import Tune
from preyground.ui.demo.board import Board
from preyground.ui.demo.scene import Scene
from preyground.ui.demo.tour import Entry
from preyground.ui.hud.dashboard import Dashboard
from preyground.ui.input.controls import Controls
from preyground.ui.playing.session import Session
from preyground.ui.text import write_wrapped
from preyground.ui.theme import Theme

HUD_HEIGHT_UNITS: Final = 672


class PlayScene(Scene):
    """A plug-in that fails stops its own scene, and never the talk."""

    def __init__(self, entry: Entry, seed: int, theme: Theme) -> None:
        super().__init__(entry)
        assert entry.play
        self.stops, self.failure = (60 * entry.minutes,), ""
        setup = entry.play.setup_in(seed)
        is_versus = setup.has_rival and setup.is_human and setup.mode == OUTWIT
        try:
            mode = Versus(setup) if is_versus else open_mode(setup)
            self.session = Session(mode, entry.play.budget_ms, theme)
        except UserError as error:
            self.failure = str(error)
            return
        self.session.pace, self.session.wants_next_stage = entry.play.speed, False
        self.dashboard = Dashboard(self.session)
        self.dashboard.overlays |= entry.play.overlays
        if self.session.is_human or self.session.rival:
            self.controls = Controls(self.session)
            self.session.waits_for_idle_player = self.session.needs_a_key = True

    def caption(self) -> str:
        return "This game has stopped." if self.failure else self.session.status.caption

    def update(self, seconds: float, work_seconds: float) -> list[Tune]:
        super().update(seconds, work_seconds)
        if self.failure:
            return []
        try:
            if self.session.is_over:
                self.session.restart()
            return self.session.update(seconds)
        except UserError as error:
            self.failure = str(error)
            return []

    def draw(self, board: Board) -> None:
        if self.failure:
            write_wrapped(board.surface, self.failure, board.bold(24, board.theme.bad), board.room)
            return
        self.dashboard.tool_keys = self.tool_keys if self.session.is_human else ()
        # The HUD is laid out for a whole window, and here it has the height that the frame leaves.
        self.dashboard.draw(board.surface, board.room, min(board.unit, board.room.height / HUD_HEIGHT_UNITS))
