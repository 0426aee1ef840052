"""A surface that notes the words drawn on it, so that a test can read a screen."""

from itertools import combinations
from typing import NamedTuple

import pygame
import pytest

from preyground.ui import text

SIZES = ((1024, 768), (1920, 1080))


class Words(NamedTuple):
    words: str
    pixels: int  # the type's size
    ink: pygame.Rect | None  # None where they went on a panel's own surface


class Page(pygame.Surface):
    def __init__(self, app, size):
        super().__init__(size)
        self.written, self._latest, render = [], None, text._rendered

        def noting(words, face, pixels, colour):
            self._latest = render(words, face, pixels, colour)
            self.written.append(Words(words, pixels, None))
            return self._latest

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(text, "_rendered", noting)
            app.draw(self)

    def blit(self, image, place=(0, 0), *rest, **options):
        if image is self._latest:
            self.written[-1] = self.written[-1]._replace(ink=image.get_bounding_rect().move(place.topleft))
        return super().blit(image, place, *rest, **options)

    def find(self, words):
        return next(each for each in self.written if each.words == words)

    def faults(self):
        """Words that are cut short, over the edge or over other words. A drop shadow is not a fault."""
        placed = [each for each in self.written if each.ink]
        is_cut = [each for each in self.written if each.words.endswith("…") and not is_waiting(each.words)]
        outside = [each for each in placed if not self.get_rect().contains(each.ink)]
        pairs = combinations(placed, 2)
        return [
            *is_cut,
            *outside,
            *((a, b) for a, b in pairs if a.words != b.words and a.ink.colliderect(b.ink)),
        ]


def read_lines(app, sizes=SIZES):
    """Each line on the screen, at the first size. It fails unless they fit at every size."""
    pages = [Page(app, size) for size in sizes]
    faults = [fault for page in pages for fault in page.faults()]
    assert not faults, faults
    return [each.words for each in pages[0].written]


def words_on(driver, sizes=SIZES):
    return " ".join(read_lines(driver.app, sizes))


def is_waiting(words):
    return words.endswith(("ready…", "Loading…", "games…", "learning…")) or words == "…"
