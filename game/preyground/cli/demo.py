"""`preyground demo`"""

from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from preyground.cli import output, window
from preyground.errors import UserError
from preyground.files import check_outputs, user_path
from preyground.match.setup import MAX_SEED
from preyground.worlds.registry import GAMES

if TYPE_CHECKING:
    from preyground.ui.demo.tour import Staging
    from preyground.ui.window import WindowOptions


def demo(
    talk: Annotated[
        bool, Option("--talk", help="The twenty-minute talk, in place of the two-minute loop.")
    ] = False,
    tour_file: Annotated[
        Path | None,
        Option("--tour", metavar="FILE.toml", help="Scenes of your own choosing.", show_default=False),
    ] = None,
    notes: Annotated[
        bool, Option("--notes", help="Print the speaker's notes and timings, and stop.")
    ] = False,
    check: Annotated[
        bool, Option("--check", help="Compile everything, and report displays, pads, sound and frame rate.")
    ] = False,
    display: Annotated[int, Option(min=0, metavar="N", help="The display to use, counted from 0.")] = 0,
    windowed: Annotated[bool, Option("--windowed", help="Use a window, not the whole display.")] = False,
    size: Annotated[str | None, Option(metavar="WxH", help="Use a window of this size.")] = None,
    sound: Annotated[bool, Option("--sound/--mute", help="It is muted unless asked.")] = False,
    seed: Annotated[
        int | None,
        Option(min=0, max=MAX_SEED, metavar="N", help="Default: one whose opponents learn quickly."),
    ] = None,
    scene: Annotated[int, Option(min=1, metavar="N", help="The scene to begin with.")] = 1,
    manual: Annotated[bool, Option("--manual", help="Every beat waits for the clicker.")] = False,
    arrow_clicker: Annotated[
        bool, Option("--arrow-clicker", help="Arrow keys change the scene; a volunteer uses W A S D.")
    ] = False,
    export: window.Export = None,
    seconds: window.Seconds = None,
    frames: window.Frames = None,
    screenshot: window.Screenshot = None,
    frame_log: window.FrameLog = None,
) -> None:
    """Show an audience a loop or a talk, computed live. Page Down and Page Up move; V calls a volunteer."""
    outputs = {"--screenshot": screenshot, "--frame-log": frame_log}
    if talk and tour_file:
        raise UserError("--talk and --tour each choose the scenes. Leave out one.")
    if export:
        window.refuse_beside("--export", {"--frames": frames, "--check": check, **outputs})
    pixels = window.window_size(size)
    film = window.film_of(export, pixels, seconds)
    window.check_screenshot(screenshot)
    check_outputs(outputs)

    from preyground.ui.demo.tour import LOOP, TALK, Staging, read_tour
    from preyground.ui.launch import demo as launch
    from preyground.ui.launch.game import Checks
    from preyground.ui.window import WindowOptions

    tour = read_tour(
        user_path(str(tour_file)) if tour_file else TALK if talk or (notes and not tour_file) else LOOP
    )
    tour = replace(tour, seed=tour.seed if seed is None else seed, is_manual=manual or tour.is_manual)
    if scene > len(tour.entries):
        raise UserError(f"--scene takes 1 to {len(tour.entries)} in this tour, not {scene}.")
    for warning in tour.warnings():
        output.say(warning)
    staging = Staging(tour, scene - 1, arrow_clicker)
    shape = WindowOptions(pixels, not (windowed or size), not sound, display)
    if notes:
        for line in chain.from_iterable(map(tour.notes_on, range(len(tour.entries)))):
            output.print_line(line)
        return
    if check:
        _check_laptop(staging, shape)
        return
    if film is None:
        launch.present(staging, shape, Checks(frames, screenshot, frame_log))
        return
    with window.writing_film(film) as report:
        is_whole = launch.export(staging, film, report)
    if not is_whole and seconds is None:
        output.say(f"It stops after {film.seconds:.0f} s. Choose the part with --scene and --seconds.")


def _check_laptop(staging: "Staging", shape: "WindowOptions") -> None:
    from preyground.ui.launch.laptop_check import check_laptop

    with output.progress("Compiling games", len(GAMES)) as report:
        findings = check_laptop(staging, shape, report)
    output.print_table("This laptop", findings, ("Check", "Found", "Needs attention"))
