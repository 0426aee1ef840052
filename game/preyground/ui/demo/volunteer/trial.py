"""One generation of a volunteer's run, shown again: every child on the same escape, and then the winner."""

from typing import Final, NamedTuple, cast

import pygame
from pygame import Rect

from preyground.learning.trait_oll.encounters import replay, would_catch
from preyground.match.modes.outwit.wording import birth_headline, evidence
from preyground.match.modes.volunteer.mode import Generation
from preyground.ui.demo.board import Board, columns
from preyground.ui.layout import cut_bottom, cut_left, cut_top
from preyground.ui.renderers import open_renderer, sprites
from preyground.ui.renderers.outwit.renderer import OutwitRenderer
from preyground.ui.replay.clip import Clip
from preyground.ui.theme import Colour, Theme
from preyground.worlds.engine.state import CAUGHT
from preyground.worlds.outwit.tables.tactics import TACTICS
from preyground.worlds.outwit.tables.traits import TRAITS
from preyground.worlds.outwit.world.base import OutwitWorld

ZOOM: Final = 2.6
SLOW_MOTION: Final = 0.5
CHILDREN_A_ROW: Final = 3


class Take(NamedTuple):
    """The escape with one child standing in, or as it really went."""

    clip: Clip
    ending: str
    colour: Colour


class TrialReplay:
    def __init__(self, world: OutwitWorld, generation: Generation, theme: Theme) -> None:
        self._world, self._generation, escape = world, generation, generation.escape
        self._renderer = cast(OutwitRenderer, open_renderer(world, theme))
        replays = {trait: list(replay(world, escape, trait)) for trait in (None, *world.trait_choices)}
        length = max(map(len, replays.values()))
        self.takes: dict[int | None, Take] = {}
        for trait, states in replays.items():
            # All are made equally long, so that they start again together.
            clip = Clip(world, states + states[-1:] * (length - len(states)), theme, ZOOM)
            if trait is not None and would_catch(world, escape, trait):
                self.takes[trait] = Take(clip, "CAUGHT", theme.bad)
            elif states[-1].clock["outcome"].item() == CAUGHT:  # but not by countering the tactic
                self.takes[trait] = Take(clip, "Caught by luck", theme.muted)
            else:
                self.takes[trait] = Take(clip, "Escaped", theme.good)

    def rewind(self) -> None:
        for take in self.takes.values():
            take.clip.rewind()
            take.clip.showings = 0

    def update(self, seconds: float) -> None:
        for take in self.takes.values():
            take.clip.update(seconds * SLOW_MOTION)

    def draw_trial(self, board: Board) -> None:
        birth, unit, traits = self._generation.birth, board.unit, self._world.trait_choices
        means = TACTICS[birth.tactic].title.lower()
        hint = "The ring marks the child"
        board.draw_frame(
            "The children's trial", hint, f"One escape by {means}, replayed with each child.", []
        )
        ended = {trial.trait: trial.ended for trial in self._generation.trials}
        rows = [traits[first : first + CHILDREN_A_ROW] for first in range(0, len(traits), CHILDREN_A_ROW)]
        height = board.room.height / len(rows)
        for row in rows:
            for trait, cell in zip(row, columns(cut_top(board.room, height), CHILDREN_A_ROW), strict=False):
                room = cell.inflate(-16 * unit, -6 * unit)
                total = f"Escapes ended in all: {ended[trait]}"
                colour = board.theme.accent if trait == birth.child.trait else board.theme.muted
                board.write_line(total, cut_bottom(room, 30 * unit), 20, colour, "midleft")
                self._draw_take(board, room, TRAITS[trait].name.title(), self.takes[trait], 22)

    def draw_birth(self, board: Board) -> None:
        birth, unit, room, game = self._generation.birth, board.unit, board.room, self._world.game
        board.draw_frame("The birth", "", f"{birth_headline(game, birth)}.", [])
        trait, colour = TRAITS[birth.child.trait], board.theme.opponent(birth.child.seat)
        words = board.draw_box(cut_bottom(room, 190 * unit).inflate(-16 * unit, 0), edge=colour)
        stand = cut_left(words, words.height)
        portrait = self._renderer.trait_portrait(birth.child.seat, birth.child.trait, stand.height)
        sprites.stamp(board.surface, portrait, stand.center)
        cut_left(words, 16 * unit)
        board.write_line(trait.name.upper(), cut_top(words, 70 * unit), 52, colour, "midleft")
        board.write_paragraph(evidence(game, birth), words, 26)
        cut_bottom(room, 16 * unit)
        labels = {None: "What happened", birth.child.trait: "With the child"}
        for (each, label), cell in zip(labels.items(), columns(room, 2), strict=True):
            self._draw_take(board, cell.inflate(-16 * unit, 0), label, self.takes[each], 28)

    def _draw_take(self, board: Board, room: Rect, label: str, take: Take, units: float) -> None:
        head = cut_top(room, 1.5 * units * board.unit)
        board.write_line(label, head, units, anchor="midleft")
        take.clip.draw(board.surface, room, self._generation.escape.opponent, board.unit)
        has_ended = take.clip.is_at_end or take.clip.showings
        if has_ended:
            board.write_line(take.ending, head, units - 2, take.colour, "midright")
        edge = take.colour if has_ended else board.theme.line
        pygame.draw.rect(board.surface, edge, room, max(1, round(3 * board.unit)))
