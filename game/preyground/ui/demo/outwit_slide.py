"""Explains how Outwit's opponents evolve, before a volunteer meets them."""

from typing import Final

from pygame import Rect

from preyground.ui.demo.board import Board, columns
from preyground.ui.demo.slides import Slide
from preyground.ui.demo.tour import Entry
from preyground.ui.layout import cut_bottom, cut_left, cut_top
from preyground.ui.renderers import open_renderer, sprites
from preyground.ui.renderers.outwit.renderer import OutwitRenderer
from preyground.ui.theme import Theme
from preyground.worlds.contract.world import World
from preyground.worlds.outwit.tables.tactics import TACTICS
from preyground.worlds.outwit.tables.traits import TRAITS

STEPS: Final = (
    ("1 BREED", "The best ghost has a child with each trait."),
    ("2 REPLAY", "Each child is tried on your last escapes."),
    ("3 REPLACE", "The best child takes the worst ghost's place."),
)


class OutwitLoop(Slide):
    captions = (
        "Outwit is OLL again, but it evolves traits, not networks.",
        "No model of you is needed: your own moves are replayed.",
        "The learner is never told which trait stops which trick.",
    )

    def __init__(self, entry: Entry, world: World, theme: Theme) -> None:
        super().__init__(entry)
        renderer = open_renderer(world, theme)
        assert isinstance(renderer, OutwitRenderer)
        self._renderer = renderer

    def draw(self, board: Board) -> None:
        room, unit, theme = self.page(board), board.unit, board.theme
        self._draw_traits(board, cut_top(room, 250 * unit))
        for step, (name, words) in enumerate(STEPS[: self.beat + 1]):
            is_now, cell = step == self.beat, cut_top(room, 104 * unit).inflate(0, -16 * unit)
            row = board.draw_box(cell, edge=theme.accent if is_now else None)
            board.write_line(name, cut_left(row, 220 * unit), 34, theme.accent if is_now else None, "midleft")
            board.write_line(words, row, 26, anchor="midleft")

    def _draw_traits(self, board: Board, strip: Rect) -> None:
        traits, unit = self._renderer.world.trait_choices, board.unit
        cut_bottom(strip, 20 * unit)
        for number, (trait, cell) in enumerate(zip(traits, columns(strip, len(traits)), strict=True)):
            seat = number % self._renderer.world.opponent_count
            trick = TACTICS[TRAITS[trait].resists].title.lower()
            board.write_line(trick, cut_bottom(cell, 28 * unit), 20)
            board.write_line("resists", cut_bottom(cell, 26 * unit), 20, board.theme.muted)
            name = TRAITS[trait].name.title()
            board.write_line(name, cut_bottom(cell, 34 * unit), 24, board.theme.opponent(seat))
            sprites.stamp(board.surface, self._renderer.trait_portrait(seat, trait, cell.height), cell.center)
