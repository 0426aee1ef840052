"""Explains the interest value's three parts, with made-up games that the real formula scores."""

from functools import cache
from typing import Final, NamedTuple

import numpy as np
from pygame import Rect

from preyground.interest import Interest, Metric, entropy_of_counts, measure
from preyground.ui.demo.board import Board, columns
from preyground.ui.demo.slides import Slide
from preyground.ui.layout import cut_bottom, cut_left, cut_top, draw_bar, draw_panel
from preyground.ui.renderers import sprites
from preyground.ui.text import write
from preyground.ui.theme import mix
from preyground.worlds.engine.moves import RIGHT

METRIC: Final = Metric(t_max=100, t_min=0)
SIDE: Final = 6  # of the small maze, in cells
STEPS_A_SECOND: Final = 30  # of the games, as they are drawn
CELLS_A_SECOND: Final = 9
CHALLENGE, VARIETY, EVENNESS, LOOPHOLE, TOTAL = range(5)
SYMBOLS: Final = "TSH"


class Example(NamedTuple):
    headings: tuple[str, ...]  # one a beat
    lifetimes: tuple[int, ...]
    walk: tuple[int, ...]  # the cells that a ghost visits


_SNAKE: Final = tuple(
    row * SIDE + (SIDE - 1 - x if row % 2 else x) for row in range(SIDE) for x in range(SIDE)
)
DULL: Final = Example(
    ("Hardly ever caught", "All much the same", "Mostly in two cells", "Only two cells", "A dull team"),
    (100, 100, 100, 94, 100, 100, 100, 100),
    (8, 7, 6, *(0, 1) * 16, 2),
)
LIVELY: Final = Example(
    ("Often caught", "Short and long", "Each cell alike", "The whole maze", "An interesting team"),
    (42, 100, 18, 63, 25, 100, 34, 12),
    _SNAKE,
)
ROCKING: Final = DULL._replace(walk=(0, 1) * (SIDE**2 // 2))


@cache
def _scored(example: Example) -> Interest:
    entropy = entropy_of_counts(np.bincount(example.walk), METRIC)
    return measure(example.lifetimes, [entropy] * len(example.lifetimes), METRIC)


def _terms(example: Example) -> tuple[float, ...]:
    scored = _scored(example)
    return scored.challenge, scored.behavior_diversity, scored.spatial_diversity, scored.value


class InterestSlide(Slide):
    captions = (
        "Challenge, T: the ghosts should catch you, but not always.",
        "Variety, S: games should differ in length.",
        "Evenness, H: a ghost should visit its cells equally.",
        "But H ignores how many cells: rocking in two scores as well.",
        "Interest = (T + 2 S + 3 H) / 6, from 0 to 1.",
    )

    def draw(self, board: Board) -> None:
        room, unit, theme = self.page(board), board.unit, board.theme
        words = "Made-up games, scored by the real formula"
        write(board.surface, words, board.small, cut_bottom(room, 34 * unit).midbottom, "midbottom")
        term = self.beat - (self.beat >= LOOPHOLE)  # H has two beats
        for example, cell in zip(
            (ROCKING if self.beat == LOOPHOLE else DULL, LIVELY), columns(room, 2), strict=True
        ):
            box = cell.inflate(-16 * unit, 0)
            draw_panel(board.surface, box, theme, unit)
            inside = box.inflate(-48 * unit, -24 * unit)
            write(
                board.surface,
                example.headings[self.beat],
                board.bold(30),
                cut_top(inside, 56 * unit).center,
                "center",
            )
            figure = f"{(*SYMBOLS, 'Interest')[term]} = {_terms(example)[term]:.2f}"
            write(
                board.surface,
                figure,
                board.bold(44, theme.accent),
                cut_bottom(inside, 76 * unit).center,
                "center",
            )
            drawings = {EVENNESS: self._draw_walk, LOOPHOLE: self._draw_walk, TOTAL: self._draw_terms}
            drawings.get(self.beat, self._draw_games)(board, inside, example)

    def _draw_games(self, board: Board, area: Rect, example: Example) -> None:
        """A bar a game, which grows until a ghost ends it or its time is up."""
        unit, theme, mean = board.unit, board.theme, float(np.mean(example.lifetimes))
        write(board.surface, "Length of each game", board.small, cut_top(area, 34 * unit).topleft)
        scale, height = (area.width - 20 * unit) / METRIC.t_max, area.height / len(example.lifetimes)
        now = self.beat_seconds * STEPS_A_SECOND if self.beat == CHALLENGE else METRIC.t_max
        for number, lifetime in enumerate(example.lifetimes):
            y, end = area.top + (number + 0.5) * height, area.left + min(now, lifetime) * scale
            board.surface.fill(theme.wall, (area.left, y - height / 4, end - area.left, height / 2))
            if self.beat == VARIETY:
                reach = (lifetime - mean) * scale * min(self.beat_seconds, 1)
                gap = Rect(area.left + mean * scale, y - height / 8, reach, height / 4)
                gap.normalize()
                board.surface.fill(theme.accent, gap)
            elif now >= lifetime < METRIC.t_max:
                sprites.stamp(
                    board.surface, sprites.ghost(round(height), theme.opponent(0), 0, RIGHT, 0), (end, y)
                )
            else:
                muncher = sprites.muncher(round(height), theme.player, RIGHT, sprites.chewing(end / height))
                sprites.stamp(board.surface, muncher, (end, y))
        if self.beat == VARIETY:
            board.surface.fill(
                theme.text, (area.left + mean * scale, area.top, max(1, 3 * unit), area.height)
            )

    def _draw_walk(self, board: Board, area: Rect, example: Example) -> None:
        theme, side = board.theme, min(area.size) // SIDE
        maze = Rect(0, 0, SIDE * side, SIDE * side).move_to(center=area.center)
        walked = example.walk[: 1 + int(self.beat_seconds * CELLS_A_SECOND)]
        for cell, visits in enumerate(np.bincount(walked, minlength=SIDE**2).tolist()):
            square = Rect(maze.left + cell % SIDE * side, maze.top + cell // SIDE * side, side, side)
            heat = min(0.3 + visits / 16, 1) if visits else 0
            board.surface.fill(mix(theme.line, theme.accent, heat), square.inflate(-side // 8, -side // 8))
            if cell == walked[-1]:
                sprites.stamp(
                    board.surface, sprites.ghost(side, theme.opponent(0), 0, RIGHT, 0), square.center
                )

    def _draw_terms(self, board: Board, area: Rect, example: Example) -> None:
        unit, grown = board.unit, min(self.beat_seconds, 1)
        for symbol, weight, value in zip(SYMBOLS, METRIC.weights, _terms(example), strict=False):
            row = cut_top(area, 112 * unit)
            write(
                board.surface,
                f"{weight} x {symbol}",
                board.bold(30),
                cut_left(row, 120 * unit).midleft,
                "midleft",
            )
            draw_bar(
                board.surface,
                row.inflate(0, 28 * unit - row.height),
                value * grown,
                board.theme.accent,
                board.theme,
            )
