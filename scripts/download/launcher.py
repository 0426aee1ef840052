"""Starts the download: as the game, as a command, or as one of its own child processes."""

import io
import multiprocessing
import os
import runpy
import sys
import traceback
from contextlib import redirect_stderr, suppress
from typing import Any, Final

from preyground.errors import FULL_INSTALL, UserError

# Processors have had these instructions since about 2010. With the name alone, numba would add this one's.
BASELINE_PROCESSOR: Final = {"NUMBA_CPU_NAME": "x86-64-v2", "NUMBA_CPU_FEATURES": ""}
LEFT_OUT: Final = {"scipy": "SciPy", "matplotlib": "matplotlib"}
RUN_MODULE: Final = ["-P", "-m"]  # how the game starts a module in another Python
MOST_LINES_SHOWN: Final = 6


class LeftOutError(UserError, ModuleNotFoundError):
    """A command reports it as a user's error. A library that can do without the module goes on."""


class LeftOutFinder:
    @staticmethod
    def find_spec(name: str, *_: Any, **__: Any) -> None:
        if name in LEFT_OUT:
            raise LeftOutError(f"This needs {LEFT_OUT[name]}, which the download leaves out. {FULL_INSTALL}.")


def main() -> None:
    os.environ.update(BASELINE_PROCESSOR)
    _hide_our_libraries_from_other_programs()
    sys.meta_path.append(LeftOutFinder)
    multiprocessing.freeze_support()  # in a worker, this never returns
    if sys.argv[1:3] == RUN_MODULE:
        del sys.argv[:3]
        runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
    elif sys.stderr is None or (not sys.argv[1:] and not sys.stderr.isatty()):
        sys.exit(run_without_console())
    else:
        _run_command()


def _hide_our_libraries_from_other_programs() -> None:
    """PyInstaller points Linux's loader at them, which would break a program such as ffmpeg."""
    if sys.platform == "linux":
        os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG", "")
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # so our own children set it again


def _run_command() -> None:
    from preyground.cli import main as command_line

    command_line.main()


def run_without_console() -> int:
    """After a double click nobody sees the standard error, so a failure gets a message box and a log."""
    from preyground.cli.output import INTERRUPTED

    status = 0
    with redirect_stderr(io.StringIO()) as errors:
        try:
            _run_command()
        except SystemExit as stop:
            status, cause = int(stop.code or 0), errors.getvalue()
        except Exception as error:
            traceback.print_exc()
            status, cause = 1, "".join(traceback.format_exception_only(error))
    if sys.stderr:
        sys.stderr.write(errors.getvalue())
    if status not in (0, INTERRUPTED):
        last_lines = cause.strip().splitlines()[-MOST_LINES_SHOWN:]
        show_message("\n".join([*last_lines, "", _write_log(errors.getvalue())]))
    return status


def _write_log(text: str) -> str:
    """Returns a sentence that says where it is."""
    from platformdirs import user_log_path

    from preyground import __version__
    from preyground.files import write_text

    path = user_log_path("preyground", appauthor=False) / "last-failure.log"
    try:
        write_text(path, f"preyground {__version__} on {sys.platform}, with {sys.argv[1:]}\n{text}")
    except UserError as error:
        return str(error)
    return f"The details are in {path}"


def show_message(text: str) -> None:
    import textwrap

    import preyground.ui  # noqa: F401 (it silences pygame's greeting)

    # isort: split
    import pygame

    lines = (
        textwrap.fill(line, 100, break_long_words=False, break_on_hyphens=False) for line in text.split("\n")
    )
    with suppress(pygame.error):  # there is no display
        pygame.display.message_box("Preyground has stopped", "\n".join(lines), message_type="error")
