"""Scenes that explain, and play no game."""

from abc import ABC
from math import pi, sin
from typing import ClassVar, Final

import pygame
from pygame import Rect, Surface, Vector2

from preyground.errors import UserError
from preyground.ui.demo.board import Board, columns
from preyground.ui.demo.pictures import load_picture
from preyground.ui.demo.scene import Scene
from preyground.ui.demo.tour import Entry
from preyground.ui.layout import cut_bottom, cut_left, cut_right, cut_top, draw_panel, page_of
from preyground.ui.renderers import sprites
from preyground.ui.renderers.chase_animation import draw_chase
from preyground.ui.text import write, write_wrapped
from preyground.ui.theme import Colour
from preyground.worlds.engine.moves import LEFT, RIGHT

BEAT_SECONDS: Final = 7  # when nobody clicks
REHEARSALS_A_SIDE: Final = 3


class Slide(Scene, ABC):
    captions: ClassVar[tuple[str, ...]]  # one a beat

    def __init__(self, entry: Entry) -> None:
        super().__init__(entry)
        self.stops = [BEAT_SECONDS * (beat + 1) for beat in range(len(entry.points or self.captions))]

    def caption(self) -> str:
        return self.captions[min(self.beat, len(self.captions) - 1)]

    def page(self, board: Board) -> Rect:
        """The scene's room, no wider than on a 4:3 projector, so that its lines break alike everywhere."""
        return board.room.clip(page_of(board.surface)).inflate(-32 * board.unit, -16 * board.unit)


class Question(Slide):
    captions = (
        "A game that is too easy is dull. So is one that is too hard.",
        "Most opponents are tuned once, for everybody.",
        "Ours change while you play. Does that work?",
    )

    def draw(self, board: Board) -> None:
        room, unit = self.page(board), board.unit
        draw_chase(board.surface, cut_bottom(room, 170 * unit), self.beat_seconds, board.theme, unit)
        cut_top(room, 90 * unit)
        question = "Can a game's opponents learn to keep it interesting?"
        write_wrapped(board.surface, question, board.bold(60, board.theme.accent), room, centred=True)


class Papers(Slide):
    captions = (
        "The opponents learn during play: on-line learning, or OLL.",
        "The other way round: evolution trains the player.",
    )
    PAPERS: Final = (
        (
            "Georgios N. Yannakakis and John Hallam",
            "A Generic Approach for Obtaining Higher Entertainment in Predator/Prey Games",
            "An interest value, and OLL, in Pac-Man and Dead End",
        ),
        (
            "Tse Guan Tan, Jason Teo and Patricia Anthony",
            "Automating Commercial Video Game Development using Computational Intelligence",
            "An evolution strategy that trains a Ms. Pac-Man player",
        ),
    )

    def draw(self, board: Board) -> None:
        room, unit, theme = self.page(board), board.unit, board.theme
        height = room.height / len(self.PAPERS)
        for number, (authors, title, gist) in enumerate(self.PAPERS[: self.beat + 1]):
            cell = cut_top(room, height).inflate(0, -30 * unit)
            box = board.draw_box(cell, edge=theme.accent if number == self.beat else None)
            box.inflate_ip(-20 * unit, -10 * unit)
            board.write_line(authors, cut_top(box, 60 * unit), 32, theme.accent, "midleft")
            board.write_paragraph(title, box, 34)
            board.write_line(gist, box, 26, theme.muted, "midleft")


class Invitation(Slide):
    captions = ("Two and a half minutes. Can evolution stop your best trick?",)

    def draw(self, board: Board) -> None:
        room, unit = self.page(board), board.unit
        draw_chase(board.surface, cut_bottom(room, 170 * unit), self.beat_seconds, board.theme, unit)
        board.write_line("Who will play?", room, 84, board.theme.accent)


class Points(Slide):
    """The speaker's own lines, one more with each beat, or their image, or both side by side."""

    captions = ("",)

    def __init__(self, entry: Entry) -> None:
        super().__init__(entry)
        self._picture: Surface | None = None
        self._scaled, self._failure = Surface((0, 0)), ""
        try:
            self._picture = load_picture(entry.image) if entry.image else None
        except UserError as error:  # it has gone since the tour was read
            self._failure = str(error)

    def draw(self, board: Board) -> None:
        room, unit, units = self.page(board), board.unit, 32
        if self._failure:
            board.write_paragraph(self._failure, room, 24, board.theme.bad)
        if self._picture and self.entry.points:
            room, units = board.room.inflate(-32 * unit, -16 * unit), 24
            self._draw_picture(board, self._picture, cut_right(room, 0.42 * room.width))
            cut_right(room, 16 * unit)
        elif self._picture:
            self._draw_picture(board, self._picture, board.room)
        cut_top(room, 24 * unit)
        for point in self.entry.points[: self.beat + 1]:
            _draw_point(board, cut_top(room, 104 * unit), point, board.theme.player, units)

    def _draw_picture(self, board: Board, picture: Surface, area: Rect) -> None:
        place = picture.get_rect().fit(area)
        if self._scaled.size != place.size:
            self._scaled = pygame.transform.smoothscale(picture, place.size)
        board.surface.blit(self._scaled, place)


class Summary(Slide):
    captions = (
        "Opponents can learn in play, and answer a habit in minutes.",
        "Not all of the papers' claims held in our mazes.",
        "Whether people enjoy it more is still to be tested.",
    )
    GROUPS: Final = (
        (
            "WHAT HELD",
            "good",
            (
                "On-line learning makes a dull team more interesting.",
                "Outwit's ghosts evolve a counter to a bot's habit.",
                "The director nears its aim in a few games.",
            ),
        ),
        (
            "WHAT DID NOT REPRODUCE",
            "bad",
            (
                "In Pac-Man, OLL does not keep a good team good.",
                "It copes with a new player no better than no learning.",
                "The evolved player loses to random search.",
            ),
        ),
        ("NOT YET KNOWN", "player", ("Blind ghosts fool the formula. Do they fool people?",)),
    )

    def draw(self, board: Board) -> None:
        room, unit = self.page(board), board.unit
        for heading, shade, points in self.GROUPS[: self.beat + 1]:
            colour = getattr(board.theme, shade)
            write(board.surface, heading, board.bold(28, colour), cut_top(room, 64 * unit).midleft, "topleft")
            cut_top(room, 10 * unit)
            for point in points:
                _draw_point(board, cut_top(room, 44 * unit), point, colour, 27)


def _draw_point(board: Board, row: Rect, words: str, colour: Colour, units: float) -> None:
    style, margin = board.bold(units), cut_left(row, 36 * board.unit)
    bullet = sprites.dot(round(14 * board.unit), colour)
    sprites.stamp(board.surface, bullet, (margin.left + 10 * board.unit, row.top + style.line_height / 2))
    write_wrapped(board.surface, words, style, row)


class RehearsalLoop(Slide):
    """The director's loop of model, rehearse and field."""

    captions = (
        "Model: learn which move this player makes, and when.",
        "Rehearse: try many teams on the model, in spare time.",
        "Field: the best match for the player goes next. Repeat.",
    )
    STEPS: Final = (
        ("1 MODEL", "the player, from their moves"),
        ("2 REHEARSE", "thousands of games against the model"),
        ("3 FIELD", "the team nearest an even game"),
    )

    def draw(self, board: Board) -> None:
        room, unit, theme = self.page(board), board.unit, board.theme
        cut_top(room, 30 * unit)
        way_back = cut_bottom(room, 110 * unit)
        boxes = [cell.inflate(-44 * unit, 0) for cell in columns(room, len(self.STEPS))]
        pictures = (self._draw_model, self._draw_rehearsals, self._draw_field)
        for step, (box, (name, words)) in enumerate(zip(boxes[: self.beat + 1], self.STEPS, strict=False)):
            is_now = step == self.beat
            draw_panel(board.surface, box, theme, unit, theme.accent if is_now else None)
            if step:
                write(
                    board.surface,
                    "▶",
                    board.bold(30, theme.accent),
                    (box.left - 22 * unit, box.centery),
                    "center",
                )
            inside = box.inflate(-28 * unit, -28 * unit)
            style = board.bold(36, theme.accent if is_now else theme.text)
            write(board.surface, name, style, cut_top(inside, 56 * unit).center, "center")
            write_wrapped(board.surface, words, board.bold(22), cut_bottom(inside, 64 * unit), centred=True)
            pictures[step](board, inside.inflate(0, -24 * unit))
        if self.is_last_beat:
            y, start, end = way_back.top + 50 * unit, boxes[-1], boxes[0]
            path = [
                start.midbottom,
                (start.centerx, y),
                (end.centerx, y),
                (end.centerx, end.bottom + 16 * unit),
            ]
            pygame.draw.lines(board.surface, theme.accent, False, path, max(2, round(4 * unit)))
            write(board.surface, "▲", board.bold(30, theme.accent), path[-1], "center")
            write(
                board.surface, "after every round", board.bold(24), (way_back.centerx, y + 8 * unit), "midtop"
            )

    def _draw_model(self, board: Board, area: Rect) -> None:
        """A player at a junction, with the chance of each way. The model sharpens them."""
        unit, centre = board.unit, Vector2(area.center) + Vector2(-50 * board.unit, 0)
        known = min(self.beat_seconds / 4, 1) if self.beat == 0 else 1
        for arrow, way, chance in (("▲", (0, -1), 0.15), ("▶", (1, 0), 0.75), ("▼", (0, 1), 0.1)):
            share, at = 1 / 3 + known * (chance - 1 / 3), centre + Vector2(way) * 76 * unit
            style = board.bold(round(24 + 56 * share), board.theme.accent)
            taken = write(board.surface, arrow, style, (at.x, at.y), "center")
            write(board.surface, f"{share:.0%}", board.bold(24), (taken.right + 8 * unit, at.y), "midleft")
        gape = sprites.chewing(self.beat_seconds * 2)
        sprites.stamp(
            board.surface, sprites.muncher(round(72 * unit), board.theme.player, RIGHT, gape), centre
        )

    def _draw_rehearsals(self, board: Board, area: Rect) -> None:
        """Small chases, each at its own fast pace."""
        side, theme = min(area.size) / REHEARSALS_A_SIDE, board.theme
        for number in range(REHEARSALS_A_SIDE**2):
            row, column = divmod(number, REHEARSALS_A_SIDE)
            centre = Vector2(area.center) + side * Vector2(column - 1, row - 1)
            pygame.draw.circle(board.surface, theme.line, centre, 0.33 * side, max(1, round(2 * board.unit)))
            angle = self.beat_seconds * (200 + 23 * number)
            ghost = sprites.ghost(round(0.34 * side), theme.opponent(number), number, RIGHT, 0)
            for lag, sprite in ((0, sprites.dot(round(0.22 * side), theme.player)), (80, ghost)):
                sprites.stamp(board.surface, sprite, centre + Vector2(0.33 * side, 0).rotate(angle - lag))

    def _draw_field(self, board: Board, area: Rect) -> None:
        unit, centre = board.unit, Vector2(area.center)
        sprites.stamp(board.surface, sprites.muncher(round(60 * unit), board.theme.player, RIGHT, 30), centre)
        for seat in range(4):
            offset = Vector2((92 + 10 * sin(pi * self.beat_seconds)) * unit, 0).rotate(45 + 90 * seat)
            ghost = sprites.ghost(
                round(60 * unit), board.theme.opponent(seat), seat, LEFT if offset.x > 0 else RIGHT, 0
            )
            sprites.stamp(board.surface, ghost, centre + offset)
