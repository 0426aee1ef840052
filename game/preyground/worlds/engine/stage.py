"""A stage as a value: read once from a file or made in memory, and the same wherever it is passed."""

from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import ClassVar

from preyground.errors import UserError
from preyground.files import write_text


@dataclass(frozen=True)
class Stage:
    name: str
    texts: tuple[str, ...] = field(repr=False)  # one, unless the stage is a series of mazes
    is_shipped: bool = False
    path: Path | None = None  # of the user's file that it was read from
    limits: tuple[int, int] | None = None  # t_max and t_min, where trial games need not find them
    is_generated: ClassVar[bool] = False  # if so, its observations have the size of all its kind's

    @classmethod
    def from_text(cls, text: str, name: str = "stage") -> "Stage":
        """`text` is what a maze's or an arena's file would hold."""
        return cls(name, (text,))

    @property
    def parts(self) -> list[tuple[str, str]]:
        """Each text, with the name that an error in it should give."""
        return [(text, str(self.path or self.name)) for text in self.texts]

    def write(self, path: str | PathLike[str]) -> None:
        if len(self.texts) > 1:
            raise UserError(f"The stage '{self.name}' is a series of mazes, and a file holds one.")
        write_text(Path(path), self.texts[0])
