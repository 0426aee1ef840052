"""The maze editor's screen. It turns the mouse, keys and a pad into strokes and commands."""

from functools import partial
from typing import TYPE_CHECKING, Final

import pygame
from pygame import Rect, Surface, Vector2

from preyground.errors import counted
from preyground.ui.audio import tunes
from preyground.ui.editor.buttons import Button, ButtonColumn
from preyground.ui.editor.canvas import Canvas
from preyground.ui.editor.cursor import Cursor
from preyground.ui.editor.document import MazeDocument
from preyground.ui.editor.drawing import PELLET, POWER_PILL, Brush
from preyground.ui.editor.faults import find_fault
from preyground.ui.input.actions import DIRECTIONS, PADS, Action
from preyground.ui.input.keyboard import KEY_NAMES
from preyground.ui.layout import SMALL_TEXT, cut_bottom, cut_left, cut_right, cut_top
from preyground.ui.screens import editor_commands as commands
from preyground.ui.screens.toolkit.menu import Page, after
from preyground.ui.text import Face, Style, write
from preyground.ui.theme import mix
from preyground.worlds.maze.layout import Point

if TYPE_CHECKING:
    from preyground.ui.screens.app import App

SIDE_UNITS: Final = 176  # wide
SECONDS_BETWEEN_DRAFTS: Final = 2.0  # so that even a crash loses little
KEY_HINTS: Final = "Drag to draw, right button to erase   Arrows move, Space draws, Delete erases   Esc menu"
PAD_HINTS: Final = "Stick moves   Hold A to draw   Shoulder buttons change the brush   B menu"
NOWHERE: Final = (-1, -1)


class Editor(Page):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.document = MazeDocument(app.warn)
        self.brush, self.is_mirrored = Brush.WALLS, True
        self.canvas, drawing = Canvas(), self.document.drawing
        self.cursor = Cursor((drawing.width // 4, drawing.height // 2))
        self.columns = ButtonColumn(self._brush_buttons), ButtonColumn(self.command_buttons)
        self._stroke: Brush | None = None  # the brush that is down
        self._pointer = Vector2(NOWHERE)
        self._seconds_since_draft = 0.0

    def command_buttons(self) -> list[Button]:
        app, document = self.app, self.document
        return [
            Button("Test", "Play it in Outwit now. Esc comes back.", self._test, "T", "Start"),
            Button("Undo", "Takes back a stroke.", document.undo, "U", "Y", is_enabled=document.can_undo),
            Button("Redo", "Puts back what you undid.", document.redo, "R", is_enabled=document.can_redo),
            Button(
                f"Mirror: {'on' if self.is_mirrored else 'off'}",
                "Draws each stroke on both halves of the maze.",
                self._toggle_mirror,
                "M",
                is_lit=self.is_mirrored,
            ),
            Button("Save", "Adds it to the stages of both maze games.", self._save, "Ctrl+S"),
            Button("Open", "One of your saved mazes.", partial(commands.open_maze, app, document), "O"),
            Button(
                "New", "A generated maze, or a bare room.", partial(commands.new_maze, app, document), "N"
            ),
            Button("Leave editor", "Your drawing will be here when you come back.", app.pop),
        ]

    def _brush_buttons(self) -> list[Button]:
        return [
            Button(
                brush.title,
                brush.description,
                partial(setattr, self, "brush", brush),
                str(number),
                is_lit=brush is self.brush,
                brush=brush,
            )
            for number, brush in enumerate(Brush, start=1)
        ]

    # Keys and pads.

    def takes_key(self, scancode: int) -> bool:
        if self.app.keyboard.action(scancode) in DIRECTIONS:
            return False
        name = KEY_NAMES.get(scancode, "").upper()
        if name in ("DELETE", "BACKSPACE"):
            self._begin_stroke(Brush.ERASER)
            self._end_stroke()
            return True
        button = next(
            (each for column in self.columns for each in column.buttons() if each.key == name), None
        )
        if name and button:
            self._press(button)
        return bool(name and button)

    def shortcut(self, key: int, has_shift: bool) -> None:
        self._end_stroke()
        if key == pygame.K_y or (key == pygame.K_z and has_shift):
            self.document.redo()
        elif key == pygame.K_z:
            self.document.undo()
        elif key == pygame.K_s:
            self._save()

    def act(self, action: Action) -> None:
        self._pointer.update(NOWHERE)
        if action in DIRECTIONS:
            self._move_to(self.cursor.press(DIRECTIONS.index(action)))
        elif action is Action.CONFIRM:
            self._begin_stroke(self.brush)
        elif action in (Action.FIRST_TOOL, Action.SECOND_TOOL):
            self.scroll(-1 if action is Action.FIRST_TOOL else 1)
        elif action is Action.PANEL and self.app.last_source in PADS:
            self.document.undo()
        elif action is Action.PAUSE:
            self._test()
        elif action is Action.BACK:
            commands.open_menu(self.app, self.command_buttons())

    def release(self, action: Action) -> None:
        if action in DIRECTIONS:
            self.cursor.release(DIRECTIONS.index(action))
        elif action is Action.CONFIRM:
            self._end_stroke()

    # The mouse.

    def point(self, at: Vector2) -> None:
        self._pointer = at
        if cell := self.canvas.cell_at(at):
            self._move_to(cell)

    def click(self, at: Vector2) -> None:
        if button := self._button_at(at):
            self._press(button)
        else:
            self._begin_stroke_at(at, self.brush)

    def right_click(self, at: Vector2) -> None:
        self._begin_stroke_at(at, Brush.ERASER)

    def end_click(self) -> None:
        self._end_stroke()

    def scroll(self, rows: int) -> None:
        self.app.speaker.play([tunes.MENU_MOVE])
        self.brush = after(list(Brush), self.brush, rows)

    # Time.

    def update(self, seconds: float) -> None:
        if cell := self.cursor.repeat(seconds):
            self._move_to(cell)
        self._seconds_since_draft += seconds
        if self._seconds_since_draft >= SECONDS_BETWEEN_DRAFTS and not self._stroke:
            self._seconds_since_draft = 0.0
            self.document.keep_draft()

    def interrupt(self) -> None:
        self._end_stroke()
        self.cursor.release_all()
        self.document.keep_draft()

    def close(self) -> None:
        self.document.keep_draft()

    # Strokes and commands.

    def _begin_stroke_at(self, at: Vector2, brush: Brush) -> None:
        self._end_stroke()
        if cell := self.canvas.cell_at(at):
            self._move_to(cell)
            self._begin_stroke(brush)

    def _begin_stroke(self, brush: Brush) -> None:
        self._paint(brush, self._inside(self.cursor.cell))
        self._stroke = brush

    def _end_stroke(self) -> None:
        self._stroke = None
        self.document.end_stroke()

    def _move_to(self, goal: Point) -> None:
        self.cursor.cell = self._inside(self.cursor.cell)
        cells = self.cursor.walk_to(self._inside(goal))
        if self._stroke in (Brush.WALLS, Brush.PELLETS, Brush.ERASER, Brush.DOORS):  # the rest go one a press
            for cell in cells:
                self._paint(self._stroke, cell)

    def _paint(self, brush: Brush, cell: Point) -> None:
        self.document.change(self.document.drawing.painted(brush, cell, self.is_mirrored))

    def _inside(self, cell: Point) -> Point:
        """The nearest cell of the maze. The cursor may have been left outside by a larger one."""
        drawing = self.document.drawing
        return min(max(cell[0], 0), drawing.width - 1), min(max(cell[1], 0), drawing.height - 1)

    def _button_at(self, at: Vector2) -> Button | None:
        return next(filter(None, (column.button_at(at) for column in self.columns)), None)

    def _press(self, button: Button) -> None:
        self._end_stroke()
        self.app.speaker.play([tunes.MENU_MOVE if button.is_enabled else tunes.NOT_READY])
        button.press()

    def _toggle_mirror(self) -> None:
        self.is_mirrored = not self.is_mirrored

    def _test(self) -> None:
        commands.try_maze(self.app, self.document)

    def _save(self) -> None:
        commands.save_maze(self.app, self.document)

    # Drawing the screen.

    def draw_heading(self, surface: Surface, room: Rect, unit: float) -> None:
        document, theme = self.document, self.theme
        self.hints = PAD_HINTS if self.app.last_source in PADS else KEY_HINTS
        strip = cut_top(room, 44 * unit).inflate(-24 * unit, -8 * unit).move(0, 4 * unit)
        write(surface, "MAZE EDITOR", Style(16 * unit, theme.player, Face.ARCADE), strip.midleft, "midleft")
        name = document.origin.name or "Untitled"
        write(surface, name, Style(22 * unit, theme.text, Face.BOLD), strip.center, "center", 560 * unit)
        is_saved = document.origin.name and not document.has_unsaved_changes
        style = Style(SMALL_TEXT * unit, theme.good if is_saved else theme.muted)
        write(surface, "Saved" if is_saved else "Kept as a draft", style, strip.midright, "midright")

    def draw_body(self, surface: Surface, room: Rect, unit: float) -> None:
        theme, drawing = self.theme, self.document.drawing
        room.inflate_ip(-24 * unit, 0)
        self._draw_status(surface, cut_bottom(room, 44 * unit), unit)
        for column, cut in zip(self.columns, (cut_left, cut_right), strict=True):
            area = cut(room, SIDE_UNITS * unit)
            column.draw(surface, area, theme, unit, self._pointer, self.app.last_source in PADS)
        self.canvas.draw(surface, room.inflate(-24 * unit, 0), drawing, theme, self.is_mirrored)
        cell = self._inside(self.cursor.cell)
        targets = drawing.targets(self.brush, cell, self.is_mirrored)
        self.canvas.outline(surface, targets, mix(theme.background, theme.text, 0.45))
        self.canvas.outline(surface, [cell], theme.text)

    def _draw_status(self, surface: Surface, area: Rect, unit: float) -> None:
        """Whether the maze can be played, and under that what the brush or a button does."""
        theme, drawing = self.theme, self.document.drawing
        if fault := find_fault(drawing):
            words, colour = fault.reason, theme.bad
        else:
            food, ghosts = len(drawing.cells(PELLET + POWER_PILL)), len(drawing.ghosts())
            counts = f"{counted(food, 'pellet')} and {counted(ghosts, 'ghost')}"
            words, colour = f"Ready to play, with {counts}.", theme.good
        write(
            surface, words, Style(18 * unit, colour, Face.BOLD), (area.centerx, area.top + 6 * unit), "midtop"
        )
        button = self._button_at(self._pointer)
        note = button.note if button else self.brush.description
        at = (area.centerx, area.top + 32 * unit)
        write(surface, note, Style(SMALL_TEXT * unit, theme.accent), at, "midtop")
