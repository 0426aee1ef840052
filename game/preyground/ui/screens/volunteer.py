"""A volunteer's rounds and their card, drawn for the back row."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Final

from pygame import Rect, Surface

from preyground.match.live.budget import DEFAULT_BUDGET_MS
from preyground.match.modes.volunteer import ROUND_STEPS, ROUNDS
from preyground.match.modes.volunteer.mode import Volunteer
from preyground.match.saving.saver import Saver
from preyground.ui.demo.board import GAP_UNITS, Board, columns
from preyground.ui.hud.dashboard import Dashboard
from preyground.ui.input.actions import DIRECTIONS, Action
from preyground.ui.layout import cut_bottom, cut_right, cut_top, draw_panel
from preyground.ui.playing.session import Session
from preyground.ui.screens.base import Screen
from preyground.ui.text import write, write_wrapped

if TYPE_CHECKING:
    from preyground.ui.screens.app import App

BOLD: Final = 1.5  # the size of the prediction and the call-outs
FIRST_COUNT_SECONDS: Final = 4.5
IDLE_SECONDS: Final = 15.0  # without a key, after which the volunteer is taken to have left
CARD_SECONDS: Final = 90.0  # so that an unattended demo goes on
LISTED: Final = 5  # on the leaderboard


class VolunteerPlay(Screen):
    """The clicker skips to the card, and from there back to the talk. Nothing here waits for ever."""

    shows_pointer = False

    def __init__(
        self, app: "App", name: str, seed: int, clicker: Mapping[int, Action], then: Callable[[], object]
    ) -> None:
        super().__init__(app)
        self.mode, self._clicker, self._then = Volunteer(seed), clicker, then
        self.saver = Saver(self.mode, scores=app.scores, player_name=name)
        is_compiled = partial(app.compiler.has_finished, self.mode.setup)
        self.session = Session(self.mode, DEFAULT_BUDGET_MS, self.theme, self.saver, is_compiled)
        self.session.clock.start_count(FIRST_COUNT_SECONDS, 3)
        self.dashboard = Dashboard(self.session, BOLD)
        self.changes: list[str] | None = None  # set when the card is shown
        self._idle_seconds = 0.0

    def takes_key(self, scancode: int) -> bool:
        if scancode in self._clicker:
            self.act(self._clicker[scancode])
        return scancode in self._clicker

    def act(self, action: Action) -> None:
        is_playing = self.changes is None
        if action in DIRECTIONS and is_playing:
            self._idle_seconds = 0.0
            self.session.press(DIRECTIONS.index(action))
        elif action in (Action.NEXT_SCENE, Action.BACK) and is_playing:
            self._show_card()
        elif action in (Action.PREVIOUS_SCENE, Action.BACK):
            self.app.pop()
        elif action in (Action.NEXT_SCENE, Action.CONFIRM) and not is_playing:
            self.app.pop()
            self._then()

    def release(self, action: Action) -> None:
        if action in DIRECTIONS:
            self.session.steering.release(DIRECTIONS.index(action))

    def close(self) -> None:
        self.saver.close()

    def update(self, seconds: float) -> None:
        self._idle_seconds += seconds
        if self.changes is not None:
            if self._idle_seconds >= CARD_SECONDS:
                self.app.pop()
            return
        session = self.session
        self.app.speaker.play(session.update(seconds) + self.dashboard.update(seconds))
        self.app.speaker.play_music(session.mood)
        self.learn_ms = session.learn_ms
        if self.session.is_over or self._idle_seconds >= IDLE_SECONDS:
            self._show_card()

    def draw(self, surface: Surface) -> None:
        board = Board(surface, self.theme)
        if self.changes is None:
            self._draw_play(board)
        else:
            self._draw_card(board, self.changes)

    def _show_card(self) -> None:
        self.mode.end_run("Left early")
        self.saver.after_play()
        self.changes, self._idle_seconds = self.mode.changes(), 0.0

    def _draw_play(self, board: Board) -> None:
        mode, theme, unit, room = self.mode, board.theme, board.unit, board.room
        is_over = mode.match.round_over
        played = mode.rounds + (0 if is_over else int(mode.match.clock["step"]) / ROUND_STEPS)
        title = f"Round {min(mode.rounds + (not is_over), ROUNDS)} of {ROUNDS}"
        board.draw_frame(
            title, "", self.session.status.advice, [min(max(played - each, 0), 1) for each in range(ROUNDS)]
        )
        panel = cut_right(room, 0.4 * room.width)
        cut_right(room, GAP_UNITS * unit)
        self.dashboard.draw_field(board.surface, room, unit)
        draw_panel(board.surface, panel, theme, unit)
        panel.inflate_ip(-40 * unit, -20 * unit)
        write(
            board.surface,
            self.saver.player_name,
            board.bold(32, theme.player),
            cut_top(panel, 60 * unit).center,
            "center",
        )
        board.draw_figure(cut_top(panel, 160 * unit), "CAUGHT", f"{mode.caught} of {mode.rounds}", theme.bad)
        predicted = f"{mode.predicted} of {mode.turns}"
        board.draw_figure(cut_top(panel, 160 * unit), "TURNS PREDICTED", predicted, theme.accent)
        board.draw_figure(panel, "SCORE", f"{mode.points:,}", theme.player)

    def _draw_card(self, board: Board, changes: list[str]) -> None:
        mode, theme, unit, room = self.mode, board.theme, board.unit, board.room
        guess = f"Guessing would have got about {mode.guessed:.0f} of those turns." * bool(mode.turns)
        board.draw_frame(
            self.saver.player_name, "", guess or "Nobody took a turn, so there was nothing to predict.", []
        )
        left, right = columns(cut_top(room, 190 * unit).move(0, 16 * unit), 2)
        board.draw_figure(left, "TURNS PREDICTED", f"{mode.predicted} of {mode.turns}", theme.accent, 104)
        board.draw_figure(right, "SCORE", f"{mode.points:,}", theme.player, 104)
        cut_bottom(room, 4 * unit)
        left, right = (
            self._draw_box(board, *each)
            for each in zip(columns(room, 2), ("WHAT CHANGED", "TODAY'S BEST"), strict=True)
        )
        for line in changes:
            cut_top(left, write_wrapped(board.surface, line, board.bold(27), left) - left.top + 12 * unit)
        self._draw_leaderboard(board, right)

    def _draw_box(self, board: Board, cell: Rect, heading: str) -> Rect:
        box = cell.inflate(-GAP_UNITS * board.unit, 0)
        draw_panel(board.surface, box, board.theme, board.unit)
        room = box.inflate(-40 * board.unit, -28 * board.unit)
        write(board.surface, heading, board.small, cut_top(room, 40 * board.unit).topleft)
        return room

    def _draw_leaderboard(self, board: Board, room: Rect) -> None:
        mode = self.mode
        scores = list(enumerate(self.app.scores.table(mode.match.world.game.name, mode.table), start=1))
        own = mode.result.place if mode.result else None
        if own and own > LISTED:
            scores[LISTED - 1] = scores[own - 1]
        for place, score in scores[:LISTED]:
            row = cut_top(room, 54 * board.unit)
            style = board.bold(32, board.theme.player if place == own else None)
            write(board.surface, f"{place} {score.name}", style, row.midleft, "midleft")
            write(board.surface, f"{score.points:,}", style, row.midright, "midright")
