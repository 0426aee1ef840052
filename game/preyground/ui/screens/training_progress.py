"""An agent being trained: the best so far plays beside its learning curve."""

from collections.abc import Generator
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING, Final, cast

import numpy as np
from pygame import Rect, Surface

from preyground.errors import UserError
from preyground.files import unused_path
from preyground.interest import Floats
from preyground.learning.agent_training import RETEST_GAMES, Training, play_in_slices
from preyground.learning.recipe import ALGORITHMS, Recipe
from preyground.match.controllers import Prey
from preyground.match.modes.base import open_mode
from preyground.match.setup import Setup
from preyground.store.agents import save_agent
from preyground.store.personal import agents_folder
from preyground.ui.audio import tunes
from preyground.ui.hud.parts import scoreboard
from preyground.ui.hud.parts.chart import draw_chart, round_up
from preyground.ui.input.actions import Action
from preyground.ui.layout import SMALL_TEXT, cut_bottom, cut_right, cut_top, draw_bar, draw_panel, unit_of
from preyground.ui.playing.session import Session
from preyground.ui.screens.toolkit.base import Screen
from preyground.ui.text import Face, Style, write, write_wrapped
from preyground.ui.theme import Colour
from preyground.worlds.contract.trainable import AgentWorld

if TYPE_CHECKING:
    from preyground.ui.screens.app import App

BUDGET_SECONDS: Final = 0.006  # of each frame
SLICE_STEPS: Final = 60
# The paper's whole run takes a second, so it is held back to a pace that can be watched.
PACES: Final = (3, 10, 30, None)  # generations a second; None is as many as fit
NEWS_SECONDS: Final = 1.5
LUCKY_SHARE: Final = 0.7  # of the best score: a mean under this shows it up
LEAST_CHART_TOP: Final = 1000  # points
AGENT_NAMES: Final = (
    "Biscuit",
    "Comet",
    "Dash",
    "Fig",
    "Juniper",
    "Maple",
    "Nib",
    "Pepper",
    "Quill",
    "Ziggy",
)
PANEL_SHARE: Final = 0.44  # of the window's width


class TrainingProgress(Screen):
    def __init__(self, app: "App", setup: Setup, recipe: Recipe, name: str) -> None:
        super().__init__(app)
        self.session = Session(open_mode(setup), 0, app.theme)
        self._world, self._name = cast(AgentWorld, self.session.match.world), name
        self.training = Training(self._world, recipe)
        self.retest_mean: float | None = None
        self.untrained_mean = 0.0  # in the same fresh games
        self._untrained = self.training.trials()[0].player
        self.saved_as: Path | None = None
        self.pace = 1  # an index into PACES
        self._work: Generator[None, None, None] | None = self._train()
        self._allowance = 1.0  # generations that the pace lets begin
        self._best_scores: list[tuple[float, float]] = []
        self._mean_scores: list[tuple[float, float]] = []
        self._improved_at = -NEWS_SECONDS
        self._field(self.training.trials()[0].player.weights)

    def update(self, seconds: float) -> None:
        self.app.speaker.play(self.session.update(seconds))
        if self.session.is_paused:
            return
        pace, started = PACES[self.pace], perf_counter()
        self._allowance = np.inf if pace is None else min(self._allowance + pace * seconds, 2.0)
        while self._work and self._allowance >= 1 and perf_counter() - started < BUDGET_SECONDS:
            if next(self._work, StopIteration) is StopIteration:
                self._work = None
        self.learn_ms = (perf_counter() - started) * 1000

    def act(self, action: Action) -> None:
        if action in (Action.RIGHT, Action.FASTER):
            self.pace = min(self.pace + 1, len(PACES) - 1)
        elif action in (Action.LEFT, Action.SLOWER):
            self.pace = max(self.pace - 1, 0)
        elif action in (Action.PAUSE, Action.CONFIRM):
            self.session.pause(not self.session.is_paused)
        else:
            super().act(action)

    def close(self) -> None:
        if self.training.history and not self.saved_as:
            self._save()

    def _train(self) -> Generator[None, None, None]:
        training = self.training
        while not training.is_done:
            means = []
            for trial in training.trials():
                means.append(float((yield from play_in_slices(self._world, trial, SLICE_STEPS)).mean()))
            self._close_generation(means)
        self._save()
        self.pace, self._allowance = len(PACES) - 1, np.inf
        retest = training.retests()[0]
        before = yield from play_in_slices(self._world, retest._replace(player=self._untrained), SLICE_STEPS)
        after = yield from play_in_slices(self._world, retest, SLICE_STEPS)
        self.untrained_mean, self.retest_mean = float(before.mean()), float(after.mean())

    def _close_generation(self, means: list[float]) -> None:
        training, (strategy,) = self.training, self.training.strategies
        record = strategy.best_score
        training.record(means)
        self._allowance -= 1
        self._best_scores.append((len(training.history), strategy.best_score))
        self._mean_scores.append((len(training.history), training.recent_mean()))
        if strategy.best_score > record:
            self._improved_at = self.session.seconds
            self.app.speaker.play([tunes.REPLACED])
        self._field(training.best)

    def _field(self, weights: Floats) -> None:
        """Puts the best agent in play in mid-game, so that an improvement shows at once."""
        self.session.match.prey = Prey(self._name, self.training.network.player(weights))

    def _save(self) -> None:
        recipe = self.training.recipe
        try:
            name = f"{AGENT_NAMES[recipe.seed % len(AGENT_NAMES)]} the {self._name}"
            path = unused_path(agents_folder(self._world.game.name) / f"{name}.json")
            save_agent(path, self._world, self.training)
        except (UserError, OSError) as error:
            self.app.warn(str(error))
            return
        self.saved_as = path
        self.app.notices.show(f"Saved. Choose {path.stem} as the player in {self._world.game.title}.")

    def draw(self, surface: Surface) -> None:
        unit, session = unit_of(surface), self.session
        room = surface.get_rect().inflate(-24 * unit, -20 * unit)
        footer = cut_bottom(room, 28 * unit)
        if not self.app.notices.message:
            hints = "←→ pace of training   Enter pause   Esc keep it and go back"
            write(surface, hints, Style(SMALL_TEXT * unit, self.theme.muted), footer.midbottom, "midbottom")
        panel = cut_right(room, room.width * PANEL_SHARE)
        cut_right(room, 12 * unit)
        scoreboard.draw_scoreboard(surface, cut_top(room, scoreboard.SCOREBOARD_UNITS * unit), session, unit)
        session.renderer.draw(surface, room, session.moment)
        scoreboard.draw_banner(surface, session, unit)
        if session.is_paused:
            scoreboard.write_banner(surface, "PAUSED", self.theme.accent, session, unit)
        draw_panel(surface, panel, self.theme, unit)
        self._draw_training(surface, panel.inflate(-36 * unit, -32 * unit), unit)

    def _draw_training(self, surface: Surface, room: Rect, unit: float) -> None:
        theme, recipe, done = self.theme, self.training.recipe, len(self.training.history)
        small = Style(SMALL_TEXT * unit, theme.muted)
        write(
            surface,
            self._name.upper(),
            Style(24 * unit, theme.player, Face.ARCADE),
            cut_top(room, 36 * unit).topleft,
        )
        write(
            surface, ALGORITHMS[recipe.algorithm], small, cut_top(room, 34 * unit).topleft, width=room.width
        )
        row, pace = cut_top(room, 24 * unit), PACES[self.pace]
        counted = f"{'Game' if recipe.population == 1 else 'Generation'} {done} of {recipe.generations}"
        write(surface, counted, Style(16 * unit, theme.text), row.topleft)
        if not self.training.is_done:
            write(
                surface, f"up to {pace} a second" if pace else "full speed", small, row.topright, "topright"
            )
        draw_bar(surface, cut_top(room, 8 * unit), done / recipe.generations, theme.accent, theme)
        write_wrapped(surface, self._verdict(), Style(16 * unit, theme.text), cut_bottom(room, 68 * unit))
        is_news = self.session.seconds - self._improved_at < NEWS_SECONDS
        best, mean = cut_top(room, room.height * 0.58), room
        self._draw_curve(
            surface, best, "NEW BEST!" if is_news else "BEST SCORE SO FAR", self._best_scores, unit
        )
        self._draw_curve(surface, mean, "MEAN OF RECENT CANDIDATES", self._mean_scores, unit, theme.good)

    def _draw_curve(
        self,
        surface: Surface,
        area: Rect,
        label: str,
        rows: list[tuple[float, float]],
        unit: float,
        colour: Colour | None = None,
    ) -> None:
        theme, head = self.theme, cut_top(area, 56 * unit)
        cut_bottom(area, 8 * unit)
        write(
            surface,
            label,
            Style(SMALL_TEXT * unit, theme.muted),
            head.move(0, -6 * unit).bottomleft,
            "bottomleft",
        )
        figure = f"{rows[-1][1]:,.0f}" if rows else "…"
        write(
            surface,
            figure,
            Style(28 * unit, colour or theme.accent, Face.BOLD),
            head.bottomright,
            "bottomright",
        )
        top = round_up(max([LEAST_CHART_TOP, *(score for _, score in rows)]))
        draw_chart(surface, area, rows, {y: f"{y:>7,.0f}" for y in (0, top / 2, top)}, theme, unit, colour)

    def _verdict(self) -> str:
        if self.retest_mean is not None:
            is_fluke = self.retest_mean < LUCKY_SHARE * self._best_scores[-1][1]
            luck = " Its best score owed a lot to luck." if is_fluke else ""
            change = f"{self.untrained_mean:,.0f} before training, {self.retest_mean:,.0f} after"
            return f"Its mean in {RETEST_GAMES} fresh games: {change}.{luck}"
        if self.training.is_done:
            return f"Trained. Now it plays {RETEST_GAMES} fresh games, to see how good it really is…"
        return "Candidates play out of sight. The best network so far is the one you are watching."
