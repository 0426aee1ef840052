"""The menu inside a game. It offers a gamepad or a mouse what the keyboard has keys for."""

from functools import partial
from typing import TYPE_CHECKING

from preyground.ui.input.actions import DESCRIPTIONS, OVERLAYS, Action
from preyground.ui.screens.help import Help
from preyground.ui.screens.settings import SettingsMenu
from preyground.ui.screens.toolkit.menu import Item, Menu, ResearchMenu

if TYPE_CHECKING:
    from preyground.ui.screens.app import App
    from preyground.ui.screens.play import Play


class PauseMenu(Menu):
    """A menu over a game that is waiting."""

    heading = "Paused"

    def __init__(self, app: "App", play: "Play") -> None:
        super().__init__(app)
        self._play = play

    def act(self, action: Action) -> None:
        if action in (Action.BACK, Action.PAUSE):
            self._resume()
        else:
            super().act(action)

    def _resume(self) -> None:
        self.app.pop()
        self._play.session.pause(False)

    def _leave(self) -> None:
        self.app.pop()
        self.app.pop()


class GameMenu(PauseMenu):
    width_units = 740

    def items(self) -> list[Item]:
        app, play = self.app, self._play
        tools = Item(
            "Research tools",
            "Hand over to a bot, change the speed, and look inside the learning",
            lambda: app.push(ResearchMenu(app, "Research tools", self._research_tools)),
        )
        return [
            Item("Resume", "", self._resume),
            Item("Restart", "Ends this run, and begins another", self._restart),
            *([self._overlay(Action.FORECAST)] if self._has_forecast else []),
            Item("Settings", "", lambda: app.push(SettingsMenu(app))),
            Item("Help", "", lambda: app.push(Help(app, play.mode.name, play.game.name))),
            *([tools] if self._offers_research else []),
            Item("Leave the game", "", self._leave),
        ]

    @property
    def _offers_research(self) -> bool:
        """Someone who plays Outwit sees these only once they have asked for the full panel or an overlay."""
        session, dashboard = self._play.session, self._play.dashboard
        is_just_playing = session.is_human and not (dashboard.has_full_panel or dashboard.overlays)
        return bool(self._research_tools()) and not (session.status.outwit and is_just_playing)

    @property
    def _has_forecast(self) -> bool:
        """Outwit shows its prediction as the pounce."""
        return self._play.allows(Action.FORECAST) and not self._play.session.status.outwit

    def _research_tools(self) -> list[Item]:
        play, session = self._play, self._play.session
        player = "You" if session.is_human else session.match.prey.name.upper()
        pace = "Fast-forward" if session.is_fast_forwarding else f"x{session.pace:g}"
        learning = "Off" if not session.mode.learner.learns else "Frozen" if session.mode.is_frozen else "On"
        player_note = "A run that a bot helps with sets no high score"
        optional: dict[Action, Item] = {
            Action.SWAP_PLAYER: Item("Player", player_note, value=player, turn=play.swap_player),
            Action.SLOWER: Item("Speed", "Slow motion sets no high score", value=pace, turn=play.change_pace),
            Action.FREEZE: Item(
                "Learning",
                "A frozen team stays as it is",
                value=learning,
                turn=lambda _: play.toggle_learning(),
            ),
            Action.RESET: Item(
                "Reset learning", "Brings back the team that this game began with", play.ask_to_reset
            ),
            Action.SAVE_TEAM: Item("Save the team", "To a file, for --opponents", play.save_team),
            Action.PANEL: Item(
                DESCRIPTIONS[Action.PANEL],
                "The interest value's parts, and what the learner is doing",
                value="On" if play.dashboard.has_full_panel else "Off",
                turn=lambda _: play.toggle_panel(),
            ),
            **{overlay: self._overlay(overlay) for overlay in OVERLAYS if overlay != Action.FORECAST},
        }
        return [item for action, item in optional.items() if play.allows(action)]

    def _overlay(self, overlay: Action) -> Item:
        value = "On" if overlay in self._play.dashboard.overlays else "Off"
        note = f"In the game: {self.app.keyboard.label(overlay)}"
        return Item(DESCRIPTIONS[overlay], note, value=value, turn=partial(self._toggle, overlay))

    def _toggle(self, overlay: Action, _: int) -> None:
        self._play.act(overlay)

    def _restart(self) -> None:
        self.app.pop()
        self._play.restart()
