"""The maze editor's commands that open another screen: its menu, Test, Save, Open and New."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from secrets import randbelow
from typing import TYPE_CHECKING

from preyground.errors import UserError
from preyground.match.generated.stages import SMALLER_MAZES_GAME, with_generated_limits
from preyground.match.live.budget import DEFAULT_BUDGET_MS
from preyground.match.mode_kind import OUTWIT
from preyground.match.modes.outwit import HEADLINE_GAME
from preyground.match.options import parse_setup
from preyground.match.setup import HUMAN, SHORT_SEEDS
from preyground.store.mazes import maze_path, own_mazes
from preyground.ui.audio import tunes
from preyground.ui.editor.buttons import Button
from preyground.ui.editor.document import MazeDocument, generated_drawing
from preyground.ui.editor.drawing import Drawing
from preyground.ui.editor.faults import find_fault
from preyground.ui.screens.toolkit.base import Screen
from preyground.ui.screens.toolkit.confirm import Confirm
from preyground.ui.screens.toolkit.loading import Loading
from preyground.ui.screens.toolkit.menu import Item, Submenu
from preyground.ui.screens.toolkit.name_entry import NameEntry
from preyground.worlds.engine.stage import Stage

if TYPE_CHECKING:
    from preyground.ui.screens.app import App


def open_menu(app: "App", buttons: Sequence[Button]) -> None:
    """The buttons as a list, for a pad."""
    _choose(app, "Maze editor", [(each.label, each.note, each.press) for each in buttons])


def try_maze(app: "App", document: MazeDocument) -> None:
    """A run of Outwit that sets no score and changes no profile. It needs the title screen's kernel only."""
    if not _is_sound(app, document, "test"):
        return
    stage = Stage.from_text(document.drawing.text, f"Testing {document.origin.name or 'your maze'}")
    stage = with_generated_limits(HEADLINE_GAME, stage)
    setup = parse_setup(HEADLINE_GAME, mode=OUTWIT, player=HUMAN, stage=stage, seed=randbelow(SHORT_SEEDS))

    def play() -> Screen:
        # These load numba, which the menus do without.
        from preyground.match.modes.base import open_mode
        from preyground.ui.screens.play import Play

        return Play(app, open_mode(setup), DEFAULT_BUDGET_MS, open_menu=app.pop)

    app.push(Loading(app, setup, play))


def save_maze(app: "App", document: MazeDocument) -> None:
    def save(path: Path) -> None:
        document.save(path)
        app.notices.show(f"Saved. Choose {path.stem} as the stage in Pac-Man or Ms. Pac-Man.")

    def take_name(name: str) -> None:
        path = maze_path(name)
        if document.would_overwrite(path):
            consequence = f"You already have another maze called {path.stem}. It would be lost."
            app.push(Confirm(app, "Replace it", consequence, partial(_warning_of_errors, app, save, path)))
        else:
            save(path)

    if _is_sound(app, document, "save"):
        app.push(
            NameEntry(
                app, "Name your maze", partial(_warning_of_errors, app, take_name), document.origin.name
            )
        )


def open_maze(app: "App", document: MazeDocument) -> None:
    def choice(path: Path) -> tuple[str, str, Callable[[], object]]:
        read = partial(_warning_of_errors, app, document.open, path)
        return path.stem[:24], str(path), partial(_replace_drawing, app, document, read)

    if paths := own_mazes():
        _choose(app, "Open a maze", list(map(choice, paths)))
    else:
        app.notices.show("You have not saved a maze yet.")


def new_maze(app: "App", document: MazeDocument) -> None:
    def start_from(make: Callable[[], Drawing]) -> Callable[[], object]:
        return partial(_replace_drawing, app, document, lambda: document.begin(make()))

    choices = [
        ("Generated maze", "With a ghost house and power pills", start_from(generated_drawing)),
        (
            "Smaller maze",
            "Generated as for Pac-Man",
            start_from(partial(generated_drawing, SMALLER_MAZES_GAME)),
        ),
        ("Large room", "29 x 27 cells, with no walls inside", start_from(partial(Drawing.room, 29, 27))),
        ("Small room", "17 x 15 cells, with no walls inside", start_from(partial(Drawing.room, 17, 15))),
    ]
    _choose(app, "New maze", choices)


def _choose(app: "App", heading: str, choices: Sequence[tuple[str, str, Callable[[], object]]]) -> None:
    """A menu that closes before its choice is carried out."""

    def close_and(carry_out: Callable[[], object]) -> None:
        app.pop()
        carry_out()

    app.push(
        Submenu(app, heading, [Item(label, note, partial(close_and, then)) for label, note, then in choices])
    )


def _replace_drawing(app: "App", document: MazeDocument, replace: Callable[[], object]) -> None:
    if document.has_unsaved_changes:
        app.push(
            Confirm(app, "Discard changes", "You have not saved the maze that you are drawing.", replace)
        )
    else:
        replace()


def _is_sound(app: "App", document: MazeDocument, verb: str) -> bool:
    """If it is not, the editor is already showing why."""
    if fault := find_fault(document.drawing):
        app.speaker.play([tunes.NOT_READY])
        app.notices.show(f"Mend the fault before you {verb} it. Your drawing is kept as a draft.")
    return fault is None


def _warning_of_errors(app: "App", work: Callable[..., object], *arguments: object) -> None:
    try:
        work(*arguments)
    except UserError as error:
        app.warn(str(error))
