"""Options of the commands that draw."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from preyground.cli import output
from preyground.cli.options import path_option
from preyground.errors import UserError
from preyground.store.settings import LARGEST_WINDOW, SMALLEST_WINDOW

if TYPE_CHECKING:
    from preyground.ui.export.film_format import Film

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp")
CHECKS = "For checks"
_EXPORT = "Export, with no display"

Size = Annotated[str | None, Option(metavar="WxH", help="The window's size. Default: as it was left.")]
Fullscreen = Annotated[
    bool | None, Option("--fullscreen/--windowed", help="Default: as it was left.", show_default=False)
]
Mute = Annotated[bool, Option("--mute", help="Play without sound.")]
Frames = Annotated[
    int | None, Option(min=1, metavar="N", help="Quit after N frames of play.", rich_help_panel=CHECKS)
]
Screenshot = Annotated[Path | None, path_option("Save the last frame.", rich_help_panel=CHECKS)]
FrameLog = Annotated[Path | None, path_option("Write each frame's times as CSV.", rich_help_panel=CHECKS)]
Export = Annotated[
    Path | None,
    path_option("Write a film of --size. MP4 needs ffmpeg.", "FILE.gif|.mp4", rich_help_panel=_EXPORT),
]
Seconds = Annotated[
    float | None,
    Option(
        metavar="S",
        help="The film's length. Default: 30, or a whole tour or recording as MP4.",
        rich_help_panel=_EXPORT,
    ),
]


def window_size(given: str | None) -> tuple[int, int] | None:
    if given is None:
        return None
    found = re.fullmatch(r"\s*(\d{1,9})\s*[xX\N{MULTIPLICATION SIGN}]\s*(\d{1,9})\s*", given)
    size = (int(found[1]), int(found[2])) if found else (0, 0)
    if not all(
        least <= side <= most for least, side, most in zip(SMALLEST_WINDOW, size, LARGEST_WINDOW, strict=True)
    ):
        limits = " to ".join(f"{width}x{height}" for width, height in (SMALLEST_WINDOW, LARGEST_WINDOW))
        raise UserError(f"--size takes a width and a height such as 1280x720, from {limits}: '{given}'.")
    return size


def check_screenshot(path: Path | None) -> None:
    if path and path.suffix.lower() not in PICTURE_SUFFIXES:
        raise UserError(f"Cannot tell the format of '{path}'. End it in {', '.join(PICTURE_SUFFIXES)}.")


def film_of(export: Path | None, size: tuple[int, int] | None, seconds: float | None) -> "Film | None":
    if export is None:
        if seconds is not None:
            raise UserError("--seconds is the length of a film. Add --export FILE, or leave it out.")
        return None
    from preyground.ui.export.film_format import plan_film

    return plan_film(export, size, seconds)


@contextmanager
def writing_film(film: "Film") -> Iterator[output.ProgressBar]:
    """Shows the progress, in percent, and then what became of the file."""
    stopped = f"Stopped. The film was not whole, so {film.path} was not written."
    with output.if_stopped(stopped), output.progress("Percent of the film", 100) as report:
        yield report
    output.say(f"Wrote {film.path}.")


def refuse_beside(option: str, given: Mapping[str, object]) -> None:
    """`option` opens no window, so it refuses those of `given` that have a value."""
    if idle := [name for name, value in given.items() if value]:
        raise UserError(f"{option} opens no window, which {idle[0]} needs. Leave out one of them.")
