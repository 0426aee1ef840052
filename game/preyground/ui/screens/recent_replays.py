"""The latest runs that a person played, to watch again."""

from functools import partial
from typing import TYPE_CHECKING

from preyground.match.mode_kind import OUTWIT
from preyground.store.replays import KEPT_RUNS, KeptReplay, recent_replays
from preyground.ui.screens.toolkit.base import Screen
from preyground.ui.screens.toolkit.loading import Loading, watching_setup
from preyground.ui.screens.toolkit.menu import Item, Menu
from preyground.worlds.registry import GAMES

if TYPE_CHECKING:
    from preyground.ui.screens.app import App


class RecentReplays(Menu):
    heading = "Replays"
    hints = "↑↓ select   Enter watch   Esc back"
    width_units = 860

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._replays = [replay for replay in recent_replays(app.warn) if replay.game in GAMES]

    def items(self) -> list[Item]:
        runs = [
            Item(
                f"{replay.date}  {GAMES[replay.game].title}, {replay.mode.title()}",
                f"Played by {replay.name}" if replay.name else "",
                partial(self._watch, replay),
                f"{replay.points:,}",
            )
            for replay in self._replays
        ]
        return [*runs, Item("Back", f"Your last {KEPT_RUNS} runs are kept here", self.app.pop)]

    def _watch(self, replay: KeptReplay) -> None:
        self.app.push(
            Loading(self.app, watching_setup(replay.game, replay.mode == OUTWIT), partial(self._open, replay))
        )

    def _open(self, replay: KeptReplay) -> Screen:
        # These load numba, which the menus do without.
        from preyground.match.recording.playback import Playback
        from preyground.store.recordings import load_recording
        from preyground.ui.screens.replay import Replay

        return Replay(self.app, Playback(replay.path, *load_recording(replay.path)))
