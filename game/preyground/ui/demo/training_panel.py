"""Draws a training scene: its game, and beside it the bot's figures and their chart."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import TYPE_CHECKING, Final

import pygame
from pygame import Rect

from preyground.match.background_training import Reading
from preyground.ui.demo.board import FIGURE_UNITS, GAP_UNITS, TEXT_UNITS, Board, columns
from preyground.ui.demo.demo_game import DemoGame
from preyground.ui.demo.gauges import Gauge
from preyground.ui.hud.parts.chart import round_up
from preyground.ui.input.actions import Action
from preyground.ui.layout import SMALL_TEXT, cut_bottom, cut_left, cut_right, cut_top, draw_panel
from preyground.ui.renderers import sprites
from preyground.ui.text import write, write_wrapped
from preyground.ui.theme import Colour

if TYPE_CHECKING:
    from preyground.ui.demo.training_scene import TrainingScene

PANEL_SHARE: Final = 0.5  # of the width
CHANGES_UNITS: Final = 330  # wide, between two fields
NOTE_LINES: Final = 3
WHOSE_FIGURES: Final = "A bot's figures"


class TrainingPanel:
    def __init__(self, board: Board, scene: "TrainingScene") -> None:
        self._board, self._scene = board, scene
        self._surface, self._theme, self._unit, self._small = (
            board.surface,
            board.theme,
            board.unit,
            board.small,
        )

    def draw(self) -> None:
        room, scene = self._board.room, self._scene
        if len(scene.games) == 1:
            self._draw_panel(cut_right(room, room.width * PANEL_SHARE))
            cut_right(room, GAP_UNITS * self._unit)
            scene.games[0].draw(self._surface, room, self._unit)
            return
        width = (room.width - CHANGES_UNITS * self._unit) / 2
        self._draw_half(cut_left(room, width), scene.games[0], "BEFORE")
        self._draw_half(cut_right(room, width), scene.games[1], f"AFTER {scene.course.games:,} GAMES")
        self._draw_changes(room.inflate(0, 440 * self._unit - room.height))

    def _draw_half(self, room: Rect, game: DemoGame, label: str) -> None:
        cut_top(room, 40 * self._unit)
        game.draw(self._surface, room, self._unit)
        write(self._surface, label, self._board.bold(28), game.session.renderer.field.midtop, "midbottom")

    def _draw_changes(self, room: Rect) -> None:
        readings = self._scene.course.readings
        self._say_whose(room)
        for gauge in self._scene.gauges:
            words = f"{_figure(gauge, readings[:1])} → {_figure(gauge, readings[-1:])}"
            self._draw_figure(cut_top(room, 140 * self._unit), gauge, words, 46)
        write_wrapped(self._surface, self._scene.note(), self._small, room, centred=True)

    def _draw_panel(self, area: Rect) -> None:
        unit, scene, course = self._unit, self._scene, self._scene.course
        draw_panel(self._surface, area, self._theme, unit)
        room = area.inflate(-40 * unit, -20 * unit)
        self._say_whose(room)
        for gauge, cell in zip(
            scene.gauges, columns(cut_top(room, 120 * unit), len(scene.gauges)), strict=True
        ):
            self._draw_figure(cell, gauge, _figure(gauge, course.readings[-1:]), FIGURE_UNITS)
        note = cut_bottom(room, NOTE_LINES * self._small.line_height)
        write_wrapped(self._surface, scene.note(), self._small, note)
        if Action.NETWORK in scene.games[0].dashboard.overlays:
            cut_bottom(room, GAP_UNITS * unit)
            scene.games[0].dashboard.network.draw(self._surface, room, unit * TEXT_UNITS / SMALL_TEXT)
            return
        played = f"Games played: {course.games:>{len(f'{scene.charted_games[1]:,}')},}"
        write(self._surface, played, self._board.bold(26), cut_bottom(room, 56 * unit).center, "center")
        self._draw_chart(room)

    def _say_whose(self, room: Rect) -> None:
        style = self._board.bold(TEXT_UNITS, self._theme.player)
        write(self._surface, WHOSE_FIGURES, style, cut_top(room, 32 * self._unit).midtop, "midtop")

    def _draw_figure(self, cell: Rect, gauge: Gauge, words: str, units: float) -> None:
        self._board.draw_figure(cell, gauge.label, words, getattr(self._theme, gauge.colour), units)

    def _draw_chart(self, plot: Rect) -> None:
        surface, theme, unit, scene = self._surface, self._theme, self._unit, self._scene
        gauge, top, (first, last) = scene.charted, _axis_top(scene), scene.charted_games
        write(
            surface, gauge.charted, self._small, cut_top(plot, 2 * self._small.line_height).midtop, "midtop"
        )
        cut_left(plot, (len(gauge.words(top)) + 0.7) * self._small.letter_width)
        for value in (0, top / 2 if scene.target is None else scene.target, top):
            y, is_aim = plot.bottom - plot.height * value / top, value == scene.target
            surface.fill(theme.good if is_aim else theme.line, (plot.left, y, plot.width, max(1, 2 * unit)))
            style = self._small._replace(colour=theme.good) if is_aim else self._small
            write(surface, gauge.words(value), style, (plot.left - 8 * unit, y), "midright")
            if is_aim:
                write(surface, "aim", style, (plot.left + 4 * unit, y), "bottomleft")
        for name, leg in zip(scene.legs, columns(plot, len(scene.legs)), strict=True):
            surface.fill(theme.line, (leg.left, leg.top, max(1, 2 * unit), leg.height))
            write(surface, name, self._small._replace(colour=theme.player), leg.midbottom, "midbottom")
        shown = [reading for reading in scene.course.readings if reading.games >= first]
        for _, readings in groupby(shown, lambda reading: reading.player):
            points = [
                (
                    plot.left + plot.width * (each.games - first) / (last - first),
                    plot.bottom - plot.height * gauge.value(each) / top,
                )
                for each in readings
            ]
            self._draw_line(points, getattr(theme, gauge.colour))

    def _draw_line(self, points: list[tuple[float, float]], colour: Colour) -> None:
        width = max(2, round(5 * self._unit))
        for start, end in pairwise(points):
            pygame.draw.line(self._surface, colour, start, end, width)
            pygame.draw.circle(self._surface, colour, start, width / 2)
        sprites.stamp(self._surface, sprites.dot(3 * width, self._theme.text), points[-1])


def _figure(gauge: Gauge, reading: Sequence[Reading]) -> str:
    """Of one reading, or of none yet."""
    return gauge.words(gauge.value(reading[0])) if reading else "…"


def _axis_top(scene: "TrainingScene") -> float:
    """Every axis starts at 0. Its top is a round figure that takes in the readings so far."""
    if scene.target is not None:
        return 1.0
    gauge = scene.charted
    return round_up(max([gauge.least_top, *map(gauge.value, scene.course.readings)]))
