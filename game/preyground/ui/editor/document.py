"""The maze that the editor has open: its history, its file, and the draft that outlives the window."""

from dataclasses import dataclass
from pathlib import Path
from secrets import randbelow
from typing import Final, NamedTuple

from preyground.errors import UserError
from preyground.files import read_text, write_text
from preyground.match.generated.stages import generate_stage
from preyground.match.modes.outwit import HEADLINE_GAME
from preyground.match.setup import SHORT_SEEDS
from preyground.store.mazes import draft_file
from preyground.store.personal import Warn
from preyground.ui.editor.drawing import Drawing

MOST_UNDO_STEPS: Final = 1000


def generated_drawing(game: str = HEADLINE_GAME) -> Drawing:
    return Drawing.from_text(generate_stage(game, randbelow(SHORT_SEEDS)).texts[0])


@dataclass
class Origin:
    """Where a maze came from. All its steps in the history share this, so undo does not undo a save."""

    name: str  # empty until it is saved
    text: str  # as it was when last opened, saved or generated


class _Step(NamedTuple):
    drawing: Drawing
    origin: Origin


class MazeDocument:
    """It begins as the draft was left, or else with a generated maze."""

    def __init__(self, warn: Warn) -> None:
        self._draft_file = draft_file(warn)
        draft = self._draft_file.load()
        self.drawing = Drawing(draft.rows, draft.comments) if draft.rows else generated_drawing()
        self.origin = Origin(draft.name, draft.original if draft.rows else self.drawing.text)
        self._undoable: list[_Step] = []
        self._redoable: list[_Step] = []
        self._is_in_stroke = False
        self._drafted = self._contents() if draft.rows else None

    @property
    def has_unsaved_changes(self) -> bool:
        return self.drawing.text != self.origin.text

    @property
    def can_undo(self) -> bool:
        return bool(self._undoable)

    @property
    def can_redo(self) -> bool:
        return bool(self._redoable)

    def change(self, drawing: Drawing) -> None:
        """All changes until `end_stroke` are undone together."""
        if drawing != self.drawing:
            if not self._is_in_stroke:
                self._remember()
            self.drawing, self._is_in_stroke = drawing, True

    def end_stroke(self) -> None:
        self._is_in_stroke = False

    def undo(self) -> None:
        self._travel(self._undoable, self._redoable)

    def redo(self) -> None:
        self._travel(self._redoable, self._undoable)

    def begin(self, drawing: Drawing, name: str = "") -> None:
        """Takes up another maze. Undo brings the last one back."""
        self._remember()
        self.drawing, self.origin, self._is_in_stroke = drawing, Origin(name, drawing.text), False

    def open(self, path: Path) -> None:
        self.begin(_read(path), path.stem)

    def would_overwrite(self, path: Path) -> bool:
        """Whether the file holds anything but the maze that this one was opened from or last saved as."""
        try:
            return path.exists() and Origin(path.stem, _read(path).text) != self.origin
        except (UserError, OSError):
            return True

    def save(self, path: Path) -> None:
        """The maze must be sound."""
        self.drawing = Drawing.from_text(self.drawing.text)  # as it will be read back, with numbered ghosts
        write_text(path, self.drawing.text)
        self.origin.name, self.origin.text = path.stem, self.drawing.text
        self.keep_draft()

    def keep_draft(self) -> None:
        if self._drafted != (contents := self._contents()):
            with self._draft_file.editing() as draft:
                draft.rows, draft.comments, draft.name, draft.original = self._drafted = contents

    def _contents(self) -> tuple[tuple[str, ...], tuple[str, ...], str, str]:
        return self.drawing.rows, self.drawing.comments, self.origin.name, self.origin.text

    def _remember(self) -> None:
        self._undoable.append(_Step(self.drawing, self.origin))
        del self._undoable[:-MOST_UNDO_STEPS]
        self._redoable.clear()

    def _travel(self, source: list[_Step], destination: list[_Step]) -> None:
        if source:
            destination.append(_Step(self.drawing, self.origin))
            self.drawing, self.origin = source.pop()
            self._is_in_stroke = False


def _read(path: Path) -> Drawing:
    return Drawing.from_text(read_text(path, "stage"), path.name)
