"""The maze editor: its brushes, its faults, its files, and its screen under a mouse, keys and a pad."""

import shutil
from pathlib import Path
from random import Random

import pygame
import pytest

from preyground.match.warmup import first_parts
from preyground.store.mazes import maze_path, mazes_folder, own_mazes
from preyground.store.personal import home
from preyground.store.settings import Choices
from preyground.ui.editor.cursor import Cursor
from preyground.ui.editor.document import generated_drawing
from preyground.ui.editor.drawing import Brush, Drawing
from preyground.ui.editor.faults import find_fault
from preyground.ui.screens.editor import Editor
from preyground.ui.screens.lobby import Chooser
from preyground.ui.screens.play import Play
from preyground.ui.screens.title import Title
from preyground.ui.screens.toolkit.confirm import Confirm
from preyground.worlds.maze.text import parse_layout
from preyground.worlds.registry import GAMES
from ui.driver import SCANCODES
from ui.page import Page

ROOM = Drawing(("%%%%%%%", "%G...G%", "%.....%", "%..P..%", "%%%%%%%"))


@pytest.fixture
def editor(driver):
    driver.app.push(Title(driver.app))
    driver.choose("Maze editor")
    driver.screen.document.begin(ROOM)
    driver.wait(0.05)
    return driver.screen


def rows(editor):
    return editor.document.drawing.rows


def drag(driver, *cells, button=pygame.BUTTON_LEFT):
    first, *rest = (driver.screen.canvas.square(cell).center for cell in cells)
    driver.send(pygame.MOUSEBUTTONDOWN, pos=first, button=button)
    for place in rest:
        driver.send(pygame.MOUSEMOTION, pos=place)
    driver.send(pygame.MOUSEBUTTONUP, pos=first, button=button)


def press_with_ctrl(driver, letter, shift=0):
    driver.send(pygame.KEYDOWN, scancode=SCANCODES[letter], key=ord(letter), mod=pygame.KMOD_LCTRL | shift)


def save_as(driver, name):
    press_with_ctrl(driver, "s")
    driver.send(pygame.TEXTINPUT, text=name)
    driver.tap("return")


@pytest.mark.parametrize(
    ("brush", "cell", "middle_rows"),
    [
        (Brush.WALLS, (1, 2), ("%G...G%", "%%...%%", "%..P..%")),
        (Brush.POWER_PILLS, (2, 1), ("%Go.oG%", "%.....%", "%..P..%")),
        (Brush.ERASER, (1, 1), ("% ... %", "%.....%", "%..P..%")),
        (Brush.PLAYERS_START, (1, 2), ("%G...G%", "%P....%", "%.. ..%")),
        (Brush.GHOSTS_START, (2, 2), ("%G...G%", "%.G.G.%", "%..P..%")),
        (Brush.TUNNELS, (0, 2), ("%G...G%", " ..... ", "%..P..%")),
        (Brush.PELLETS, (3, 3), ROOM.rows[1:4]),  # a start is not painted over
        (Brush.ERASER, (0, 2), ROOM.rows[1:4]),  # nor is the outer wall
    ],
)
def test_what_each_brush_draws_with_the_mirror_on(brush, cell, middle_rows):
    assert ROOM.painted(brush, cell, is_mirrored=True).rows[1:4] == middle_rows


@pytest.mark.parametrize("mouth", [(0, 2), (3, 0)])
def test_a_tunnel_opens_and_closes_at_both_ends(mouth):
    dug = ROOM.painted(Brush.TUNNELS, mouth, is_mirrored=False)
    assert len(parse_layout(dug.text).neighbours(mouth)) == 2
    assert dug.painted(Brush.WALLS, mouth, is_mirrored=False) == ROOM


def test_whatever_is_drawn_the_stage_reader_sees_the_same_maze():
    sound = 0
    for seed in range(60):
        rng, drawing = Random(seed), ROOM
        for _ in range(25):
            brush = rng.choice([*Brush, Brush.ERASER, Brush.ERASER])
            drawing = drawing.painted(brush, (rng.randrange(7), rng.randrange(5)), rng.random() < 0.7)
            if find_fault(drawing) is None:
                sound += 1
                read = Drawing.from_text(drawing.text)
                assert read.ghosts() == drawing.ghosts()
                assert all(read.cells(each) == drawing.cells(each) for each in "% .oP-")
    assert sound > 300


@pytest.mark.parametrize(
    ("row", "words", "cells"),
    [
        ("%..G%", "nowhere to start", ()),
        ("%P..%", "Place a ghost", ()),
        ("%P G%", "nothing to eat", ()),
        ("%PG.%.o%", "cannot reach", ((5, 1), (6, 1))),
        (f"%P.{'G' * 33}%", "at most 32", ((35, 1),)),
    ],
)
def test_each_fault_has_a_players_words_and_its_cells(row, words, cells):
    fault = find_fault(Drawing(("%" * len(row), row, "%" * len(row))))
    assert words in fault.reason
    assert fault.cells == cells


@pytest.mark.parametrize("game", ["pacman", "mspacman"])
def test_a_generated_maze_is_sound(game):
    assert find_fault(generated_drawing(game)) is None


def test_a_quick_diagonal_stroke_leaves_no_gaps():
    assert Cursor((0, 0)).walk_to((2, -2)) == [(1, 0), (1, -1), (2, -1), (2, -2)]


def test_a_drag_is_one_step_to_undo_and_redo(driver, editor):
    drag(driver, (2, 1), (2, 2))
    drawn = ("%G%.%G%", "%.%.%.%")
    assert rows(editor)[1:3] == drawn
    press_with_ctrl(driver, "z")
    assert rows(editor) == ROOM.rows
    press_with_ctrl(driver, "z", pygame.KMOD_LSHIFT)
    assert rows(editor)[1:3] == drawn
    driver.tap("m")
    drag(driver, (2, 2), button=pygame.BUTTON_RIGHT)
    assert (rows(editor)[2], driver.screen) == ("%. .%.%", editor)


def test_held_keys_draw_a_line(driver, editor):
    editor.cursor.cell = (1, 2)
    driver.tap("m", "3", "1")
    driver.hold("space")
    driver.hold("right")
    driver.wait(1)
    assert rows(editor)[2] == "%%%%%%%"
    assert Page(driver.app, (1024, 768)).find(find_fault(editor.document.drawing).reason)


def test_a_pad_draws_changes_the_brush_and_reaches_every_command(driver, editor):
    def press(button):
        for kind in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP):
            driver.send(kind, instance_id=3, button=button)

    editor.cursor.cell = (1, 1)
    for value in ((0, -1), (0, 0)):
        driver.send(pygame.JOYHATMOTION, instance_id=3, value=value)
    for button in (2, 2, 0):
        press(button)
    assert rows(editor)[2] == "%o...o%"
    press(1)
    assert {"Test", "Save", "Open", "New", "Leave editor"} < {item.label for item in driver.screen.items()}
    driver.choose("Undo")
    assert (rows(editor), driver.screen) == (ROOM.rows, editor)


def test_one_key_tests_the_maze_and_another_comes_back(driver, editor):
    driver.tap("t")
    driver.wait(0.15)
    assert isinstance(driver.screen, Play)
    mode = driver.screen.mode
    assert (mode.name, mode.world.layout.width) == ("outwit", ROOM.width)
    assert first_parts(mode.setup) == first_parts(driver.app.screens[0]._outwit)
    driver.hold("left")
    driver.wait(2.5)
    assert mode.points
    driver.tap("escape")
    assert driver.screen is editor
    assert not (home() / "scores.json").exists()


def test_an_unsound_maze_is_neither_tested_nor_saved_but_outlives_the_window(driver, editor):
    drag(driver, (3, 3))
    unsound = rows(editor)
    driver.tap("t")
    press_with_ctrl(driver, "s")
    assert driver.screen is editor
    driver.send(pygame.QUIT)
    assert Editor(driver.app).document.drawing.rows == unsound != ROOM.rows
    assert own_mazes() == []


def test_a_draft_of_format_1_opens(driver):
    home().mkdir(parents=True, exist_ok=True)
    shutil.copy(Path(__file__).parents[1] / "samples" / "draft-1.json", home() / "draft.json")
    document = Editor(driver.app).document
    assert (document.drawing.rows[1], document.origin.name) == ("%P.%.G%", "Walled in")
    assert document.has_unsaved_changes


def test_saving_asks_only_before_it_replaces_another_maze(driver, editor):
    save_as(driver, "Yard")
    drag(driver, (1, 2))
    save_as(driver, "")
    path = mazes_folder() / "Yard.lay"
    saved = path.read_text()
    assert driver.screen is editor
    assert parse_layout(saved).walls[2, 1]

    editor.document.begin(ROOM)
    save_as(driver, "yard")
    assert isinstance(driver.screen, Confirm)
    driver.choose("Cancel")
    assert path.read_text() == saved
    save_as(driver, "yard")
    driver.choose("Replace it")
    assert own_mazes() == [path]
    assert not parse_layout(path.read_text()).walls[2, 1]

    path.write_text(saved)  # as another window might
    save_as(driver, "")
    assert isinstance(driver.screen, Confirm)


@pytest.mark.parametrize(("name", "stem"), [("../up?", "up"), ("CON", "CON maze"), ("Été 2", "Été 2")])
def test_any_name_gives_a_file_in_the_mazes_folder(name, stem):
    assert maze_path(name) == mazes_folder() / f"{stem}.lay"


def test_opening_asks_before_it_discards_changes_and_reports_a_broken_file(driver, editor):
    save_as(driver, "Yard")
    saved = rows(editor)
    (mazes_folder() / "Broken.lay").write_text("%%%\n%?%\n")
    driver.tap("o")
    driver.choose("Broken")
    assert "Broken.lay, line 2" in driver.app.notices.message
    drag(driver, (1, 2))
    changed = rows(editor)
    driver.tap("o")
    driver.choose("Yard")
    driver.choose("Discard changes")
    assert rows(editor) == saved
    driver.tap("u")
    assert rows(editor) == changed


@pytest.mark.parametrize("mode", ["outwit", "classic"])
@pytest.mark.parametrize("game", ["pacman", "mspacman"])
def test_the_lobby_offers_a_saved_maze(driver, editor, game, mode):
    save_as(driver, "Yard")
    chooser = Chooser(GAMES[game], Choices(mode=mode))
    assert not chooser.setup().input_files()
    while Path(chooser["stage"]).stem != "Yard":
        chooser.turn("stage", 1)
    assert chooser.setup().stage.texts == (editor.document.drawing.text,)
    assert not any("Yard" in name for name in Chooser(GAMES["deadend"], Choices()).options("stage"))


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080)])
def test_the_screen_fits(driver, editor, size):
    editor.document.begin(generated_drawing(), "W" * 16)
    assert Page(driver.app, size).faults() == []
