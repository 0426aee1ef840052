"""The screen on which a game is played. It passes input on and draws; the rules are in its `Mode`."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Final

from pygame import Rect, Surface, Vector2

from preyground.errors import UserError
from preyground.files import unused_path
from preyground.match.mode_kind import OUTWIT
from preyground.match.modes.base import Mode, open_mode
from preyground.match.modes.outwit.mode import Outwit
from preyground.match.modes.outwit.versus import Versus
from preyground.match.modes.result import PEOPLE
from preyground.match.modes.status import Control, NoticeKind
from preyground.match.saving.careers import CareerKeeper
from preyground.match.saving.profiles import recall
from preyground.match.saving.saver import Saver
from preyground.match.setup import HUMAN, Setup
from preyground.store.personal import home
from preyground.store.profiles import profile_file
from preyground.store.teams import save_team
from preyground.ui.audio import tunes
from preyground.ui.hud.dashboard import Dashboard
from preyground.ui.hud.parts import scoreboard
from preyground.ui.input.actions import DIRECTIONS, OVERLAYS, Action, Source
from preyground.ui.input.controls import Controls
from preyground.ui.layout import SMALL_TEXT, cut_bottom, unit_of
from preyground.ui.playing.session import Session, next_speed
from preyground.ui.screens.game_menu import GameMenu
from preyground.ui.screens.help import Help
from preyground.ui.screens.outwit_results import OutwitResults
from preyground.ui.screens.results import Results
from preyground.ui.screens.toolkit.base import Screen
from preyground.ui.screens.toolkit.confirm import Confirm
from preyground.ui.screens.toolkit.menu import after
from preyground.ui.screens.versus import HalfCard, VersusResults
from preyground.ui.text import Style, write

if TYPE_CHECKING:
    from preyground.ui.screens.app import App

PACES: Final = (0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0)
FAST_FORWARD_GAMES: Final = 3000
REQUIRED_CONTROLS: Final = {
    **dict.fromkeys((Action.STEP, Action.SLOWER, Action.FASTER), Control.CHANGE_SPEED),
    **dict.fromkeys((Action.FREEZE, Action.RESET), Control.CHANGE_LEARNING),
    **dict.fromkeys((*OVERLAYS, Action.NEXT_OPPONENT, Action.PANEL), Control.OVERLAYS),
    Action.SWAP_PLAYER: Control.SWAP_PLAYER,
    Action.SAVE_TEAM: Control.SAVE_TEAM,
}


def open_play(
    app: "App",
    setup: Setup,
    budget_ms: float,
    profile: str = "",
    record: Path | None = None,
    trace: Path | None = None,
    has_rival: bool = False,
) -> "Play":
    """The screen for the setup's mode, with the user's high scores and the named profile."""
    setup = replace(setup, has_rival=has_rival)
    if has_rival and setup.is_human and setup.mode == OUTWIT:  # no one person's profile or high score
        versus = Versus(setup)
        return Play(app, versus, budget_ms, Saver(versus, record, trace))
    file = profile_file(profile, app.warn) if profile else None
    has_own_team = file and setup.learner_kind.keeps_profile  # any other learner begins with the setup's team
    mode = open_mode(setup, partial(recall, file)) if file and has_own_team else open_mode(setup)
    name = profile or app.scores.last_name
    keeper = None
    if isinstance(mode, Outwit) and mode.is_human and app.is_attended:
        keeper = CareerKeeper(file or profile_file("", app.warn))
        mode.follow_career(keeper.career)
    saver = Saver(mode, record, trace, profile=file, scores=app.scores, player_name=name, career=keeper)
    screen = Play(app, mode, budget_ms, saver)
    screen.profile = profile
    return screen


class Play(Screen):
    shows_pointer = False
    profile = ""  # the name that it is played under

    def __init__(
        self,
        app: "App",
        mode: Mode,
        budget_ms: float,
        saver: Saver | None = None,
        open_menu: Callable[[], object] | None = None,
    ) -> None:
        """The screen closes when the mode is finished. `open_menu` replaces the usual menu, and the help."""
        super().__init__(app)
        self.mode, self._has_help = mode, open_menu is None
        self.game, setup = mode.match.world.game, mode.setup
        self.session = Session(mode, budget_ms, self.theme, saver, lambda: app.compiler.has_finished(setup))
        self.session.waits_for_idle_player = self.session.needs_a_key = app.is_attended
        self.dashboard = Dashboard(self.session)
        self.controls = Controls(self.session, app.last_source)
        self._is_interrupted = False  # paused, but not by choice, so a direction key plays on
        self._is_card_due = app.is_attended  # before a half of a two-player match
        self._commands: dict[Action, Callable[[], object]] = {
            Action.BACK: open_menu or (lambda: app.push(GameMenu(app, self))),
            Action.HELP: lambda: app.push(Help(app, mode.name, setup.game)),
            Action.PAUSE: lambda: self.session.pause(not self.session.is_paused),
            Action.CONFIRM: lambda: self.session.pause(not self.session.is_paused),
            Action.STEP: lambda: self.session.step(),
            Action.SLOWER: lambda: self.change_pace(-1),
            Action.FASTER: lambda: self.change_pace(1),
            Action.FREEZE: self.toggle_learning,
            Action.RESET: self.ask_to_reset,
            Action.PANEL: self.toggle_panel,
            Action.SWAP_PLAYER: lambda: self.swap_player(1),
            Action.SAVE_TEAM: self.save_team,
            Action.NEXT_OPPONENT: self._watch_next,
        }

    @property
    def tool_keys(self) -> tuple[str, ...]:
        """The names of the buttons for the first and the second tool, to suit how the player steers."""
        return self.controls.tool_keys(self.app.keyboard)

    def takes_action(self, action: Action, is_pressed: bool, source: Source) -> bool:
        if is_pressed and action in DIRECTIONS and self._is_interrupted:
            self.session.pause(False)
        return self.controls.take(action, is_pressed, source)

    def allows(self, action: Action) -> bool:
        if action is Action.HELP:
            return self._has_help
        return action not in REQUIRED_CONTROLS or REQUIRED_CONTROLS[action] in self.mode.controls

    def act(self, action: Action) -> None:
        if not self.allows(action):
            return
        if action in OVERLAYS:
            self.dashboard.overlays ^= {action}
        elif action in self._commands:
            self._commands[action]()

    def click(self, at: Vector2) -> None:
        self.session.pause(False)

    def interrupt(self) -> None:
        self.controls.release_all()
        if self.session.is_human and not self.session.is_paused:
            self.session.pause(True)
            self._is_interrupted = True

    def update(self, seconds: float) -> None:
        session = self.session
        self._is_interrupted &= session.is_paused and not session.has_stepped
        if session.renderer.theme != self.theme:
            session.change_theme(self.theme)
        session.wants_next_stage, session.game_speed = self.app.settings.next_stage, self.app.settings.speed
        self.app.speaker.play(session.update(seconds))
        self.app.speaker.play_music(self.session.mood)
        self.learn_ms = session.learn_ms
        self._show_notices()
        if isinstance(self.mode, Versus):
            self._move_match_on(self.mode)
        elif session.is_over and self.mode.result:
            results = OutwitResults if session.status.outwit else Results
            self.app.push(results(self.app, self, self.mode.result))
        elif session.is_over:
            self.app.pop()

    def close(self) -> None:
        self.session.saver.close()
        self._show_notices()

    def draw(self, surface: Surface) -> None:
        unit, session = unit_of(surface), self.session
        room = surface.get_rect().inflate(-24 * unit, -20 * unit)
        footer = cut_bottom(room, 28 * unit)
        if not self.app.notices.message:
            self._draw_footer(surface, footer, unit)
        self.dashboard.tool_keys = self.tool_keys if session.is_human else ()
        self.dashboard.draw(surface, room, unit)
        if session.is_paused and not session.has_stepped:
            scoreboard.write_banner(surface, "PAUSED", self.theme.accent, session, unit)

    def change_pace(self, by: int) -> None:
        session = self.session
        if session.is_fast_forwarding:
            if by < 0:
                session.stop_fast_forward()
        elif by > 0 and session.pace >= 1 and not self.mode.may_fast_forward:
            self.app.notices.show(
                f"Fast-forward needs a bot. {self._key(Action.SWAP_PLAYER)} hands over to one."
            )
        elif by > 0 and session.pace >= PACES[-1]:
            session.fast_forward_until, session.pace = session.match.games + FAST_FORWARD_GAMES, 1.0
        else:
            session.pace = next_speed(PACES, session.pace, by)

    def toggle_learning(self) -> None:
        mode = self.mode
        if not mode.learner.learns:
            self.app.notices.show("These opponents do not learn. Choose a learner before the game.")
        else:
            mode.freeze(not mode.is_frozen)
            self.app.notices.show("Learning is frozen" if mode.is_frozen else "Learning goes on")

    def toggle_panel(self) -> None:
        self.dashboard.has_full_panel = not self.dashboard.has_full_panel

    def ask_to_reset(self) -> None:
        consequence = "The opponents forget all that they have learnt since this game was opened."
        self.app.push(Confirm(self.app, "Reset learning", consequence, self.reset_learning))

    def restart(self) -> None:
        self.session.restart()
        self._is_interrupted, self._is_card_due = False, self.app.is_attended

    def reset_learning(self) -> None:
        try:
            self.session.reset_learning()
        except UserError as error:  # a plug-in has changed since
            self.app.warn(str(error))
            return
        self.app.notices.show("The team is back as it began")

    def swap_player(self, by: int) -> None:
        name = after(self.mode.player_names, self.mode.match.prey.name, by)
        self.session.swap_player(self.mode.find_player(name))
        self.dashboard.has_full_panel = name != HUMAN
        self.app.notices.show("You have the controls" if name == HUMAN else f"{name.upper()} is playing")

    def save_team(self) -> None:
        match = self.session.match
        if match.opponents_plugin:
            self.app.notices.show("A plug-in steers these opponents, so there is no team to save.")
            return
        try:
            path = unused_path(home() / "teams" / f"{self.game.name}.json")
            made_by = f"preyground play {self.game.name} (saved after {match.games} games)"
            save_team(path, match.world, match.learner.team, made_by)
            self.app.warn(f"Saved the team. Play it with --opponents {path}")
        except (UserError, OSError) as error:
            self.app.warn(str(error))

    def _move_match_on(self, versus: Versus) -> None:
        if self.session.is_over and versus.is_decided:
            self.app.push(VersusResults(self.app, self, versus))
        elif self.session.is_over:
            self.restart()
        if self._is_card_due:
            self._is_card_due = False
            self.app.push(HalfCard(self.app, self, versus))

    def _watch_next(self) -> None:
        network = self.dashboard.network
        if Action.NETWORK in self.dashboard.overlays:
            network.member = (network.member + 1) % self.session.match.world.opponent_count
        self.dashboard.overlays.add(Action.NETWORK)

    def _show_notices(self) -> None:
        while self.mode.notices:
            text, kind = self.mode.notices.pop(0)
            (self.app.warn if kind is NoticeKind.WARNING else self.app.notices.show)(text)
            if kind is NoticeKind.PROMOTION:
                self.app.speaker.play([tunes.PROMOTED])

    def _key(self, action: Action) -> str:
        return self.app.keyboard.label(action)

    def _draw_footer(self, surface: Surface, strip: Rect, unit: float) -> None:
        session = self.session
        status, is_usual = session.status.caption, False
        if session.is_paused:
            status = f"Paused   {self._key(Action.PAUSE)} plays on"
            if self.allows(Action.STEP):
                status += f"   {self._key(Action.STEP)} takes one step"
        elif session.is_fast_forwarding:
            left = session.fast_forward_until - session.match.games
            status = f"Fast-forward · {left:,} games to go   {self._key(Action.SLOWER)} stops"
        elif session.pace != 1:
            status = f"Speed x{session.pace:g} · {status}"
        elif session.is_human and session.needs_a_key:
            letters = self.app.keyboard.moving_keys
            status = f"You are the yellow one. Move with the arrow keys or {letters}."
            if session.rival:
                runner, keys = self.mode.runner, ("arrow keys", letters)
                status = (
                    f"{PEOPLE[runner]} is yellow: {keys[runner]}. "
                    f"{self.mode.rival_name} is the red {self.game.opponent}: {keys[1 - runner]}."
                )
        else:
            is_usual = True
        style = Style(SMALL_TEXT * unit, self.theme.muted)
        hints = f"{self._key(Action.HELP)} help   Esc menu" if self._has_help else "Esc stop"
        if self.allows(Action.PANEL):
            hints = f"{self._key(Action.PANEL)} panel   {hints}"
        taken = write(surface, hints, style, strip.bottomright, "bottomright")
        style = style if is_usual else style._replace(colour=self.theme.player)
        write(surface, status, style, strip.bottomleft, "bottomleft", strip.width - taken.width - 24 * unit)
