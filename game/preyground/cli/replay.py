"""`preyground replay`"""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from preyground.cli import options, output, window
from preyground.errors import UserError
from preyground.files import check_outputs

if TYPE_CHECKING:
    from preyground.match.recording.playback import Playback
    from preyground.ui.export.film_format import Film

SPEEDS = (0.125, 32)
BEST_SECONDS = 10.0


def replay(
    file: Annotated[Path, Argument(metavar="FILE", help="What `--record` wrote.", show_default=False)],
    start: Annotated[
        str, Option(metavar="TIME", help="Where to begin: seconds, or a time such as 2:30.")
    ] = "0",
    best: Annotated[
        bool, Option("--best", help="Film the ten seconds, or the --seconds, that scored the most.")
    ] = False,
    speed: Annotated[float, Option(metavar="X", help="From 0.125 to 32.")] = 1.0,
    export: window.Export = None,
    trace: options.Trace = None,
    seconds: window.Seconds = None,
    as_json: Annotated[
        bool, Option("--json", help="Check every tick with no window, and print what `run --json` printed.")
    ] = False,
    size: window.Size = None,
    fullscreen: window.Fullscreen = None,
    mute: window.Mute = False,
    frames: window.Frames = None,
    screenshot: window.Screenshot = None,
) -> None:
    """Watch a recording, check it, trace it or film it."""
    options.check_range("--speed", speed, SPEEDS)
    if export or as_json or trace:
        needing = {"--frames": frames, "--screenshot": screenshot}
        window.refuse_beside("--export" if export else "--json" if as_json else "--trace", needing)
    if best and (not export or start != "0"):
        raise UserError("--best chooses where a film starts. Give --export FILE with it, and no --start.")
    if best and seconds is None:
        seconds = BEST_SECONDS
    first, pixels = _seconds_of(start), window.window_size(size)
    film = window.film_of(export, pixels, seconds)
    window.check_screenshot(screenshot)
    check_outputs({"--export": export, "--screenshot": screenshot, "--trace": trace}, {"FILE": file})

    from preyground.store.recordings import load_recording

    recording, tapes = load_recording(file)

    def load() -> "Playback":
        from preyground.match.recording.playback import Playback

        playback = Playback(file, recording, tapes)
        if first > (length := playback.ticks / playback.world.ticks_per_second):
            raise UserError(f"'{file}' ends after {length:.1f} s. Give an earlier --start than {start}.")
        return playback

    if film and best:
        from preyground.match.recording.highlight import best_start

        first = best_start(load(), film.seconds * speed)
    if film:
        _export(load(), film, first, speed, is_length_chosen=seconds is not None)
    if as_json or trace:
        _play_headless(load(), as_json, trace)
    if not (film or as_json or trace):
        from preyground.ui.launch.game import Checks
        from preyground.ui.launch.replay import watch
        from preyground.ui.window import WindowOptions

        shape = WindowOptions(pixels, False if size and fullscreen is None else fullscreen, mute)
        is_outwit = any(reel.outwit for reel in recording.reels)
        watch(recording.game, is_outwit, load, first, speed, shape, Checks(frames, screenshot))


def _seconds_of(given: str) -> float:
    if not re.fullmatch(r"(\d{1,6}:){0,2}\d{1,9}(\.\d*)?s?", given.strip()):
        raise UserError(f"--start takes seconds, or a time such as 2:30: '{given}'.")
    parts = reversed(given.strip().removesuffix("s").split(":"))
    return float(sum(float(part) * 60**place for place, part in enumerate(parts)))


def _export(playback: "Playback", film: "Film", start: float, speed: float, is_length_chosen: bool) -> None:
    from preyground.ui.launch.replay import export

    with window.writing_film(film) as report:
        is_whole = export(playback, film, start, speed, report)
    if not is_whole and not is_length_chosen:
        output.say(
            f"It stops after {film.seconds:.0f} s. Choose the part with --start, --seconds and --speed."
        )


def _play_headless(playback: "Playback", as_json: bool, trace: Path | None) -> None:
    from preyground.lab.replay import rerun
    from preyground.match.recording.trace import Tracer

    tracer = trace and Tracer(trace)
    if tracer:
        playback.observers.append(tracer)
    with output.progress("Ticks", playback.ticks) as report:
        summary = rerun(playback, report)
    if tracer:
        output.say(tracer.save() or f"Wrote {trace}.")
    if as_json:
        output.print_json(summary)
