"""The `preyground` command."""

import errno
import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from preyground import __version__
from preyground.cli import output
from preyground.errors import UserError
from preyground.processes import print_any_letter, signals_as_interrupts

MISTAKE, PIPE_CLOSED = 2, 1  # exit statuses
LONGEST_LINE = 1000  # of a message, which may quote a user's file

app = typer.Typer(
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # loading rich would double the time that help takes
    context_settings={"help_option_names": ["-h", "--help"]},
)
for name in (
    "play",
    "demo",
    "replay",
    "run",
    "train",
    "reproduce",
    "sweep",
    "tournament",
    "study",
    "fit",
    "stages",
    "bench",
):
    app.command()(getattr(import_module(f"preyground.cli.{name}"), name))


@app.callback(invoke_without_command=True)
def title_screen(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """A game whose opponents learn while you play. With no command, it opens the title screen."""
    if version:
        print(f"preyground {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from preyground.ui.launch.game import open_title

        open_title()


def main() -> None:
    _ready_streams()
    try:
        with signals_as_interrupts():
            status = _run_command()
        sys.stdout.flush()
    except (typer.Abort, KeyboardInterrupt):
        status = output.INTERRUPTED
    except BrokenPipeError:
        output.discard(sys.stdout)
        status = PIPE_CLOSED
    except Exception as error:
        if (message := _explained(error)) is None:
            raise
        output.say("\n".join(map(_shortened, f"preyground: {message}".split("\n"))))
        status = MISTAKE
        try:
            sys.stdout.flush()
        except OSError:
            output.discard(sys.stdout)
    sys.exit(status)


def _run_command() -> int | None:
    try:
        # On Windows, Typer would expand *, ? and %NAME% in any argument, even in a person's name or code.
        status: int | None = app(prog_name="preyground", standalone_mode=False, windows_expand_args=False)
    except typer.Abort as abort:
        if isinstance(abort.__cause__, EOFError):  # Typer takes it for the end of a prompt, and we have none
            raise abort.__cause__ from None
        raise
    return status


def _ready_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed by the caller; in this order each gets its usual number
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
    print_any_letter()


def _explained(error: Exception) -> str | None:
    """The message for what a user can put right. A fault of ours keeps its traceback."""
    if isinstance(error, UserError):
        return str(error)
    if isinstance(error, MemoryError):
        return "There is not enough memory. Ask for fewer games or workers, or a smaller stage."
    if isinstance(error, OSError) and error.strerror:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            return f"Cannot write {error.filename or 'the output or the cache'}: {error.strerror}. Make room."
        return f"The system refused{f' {error.filename}' if error.filename else ''}: {error.strerror}."
    # Typer's usage errors have no public class that all its versions share.
    if hasattr(error, "format_message"):
        command = getattr(getattr(error, "ctx", None), "command_path", "preyground")
        cause = " ".join(error.format_message().split())
        return f"{cause}{'' if cause.endswith(('.', '?')) else '.'} See `{command} --help`."
    return None


def _shortened(line: str) -> str:
    if len(line) > LONGEST_LINE:
        return f"{line[: LONGEST_LINE // 2]} ... {line[-LONGEST_LINE // 2 :]}"
    return line
