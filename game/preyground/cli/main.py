"""The `preyground` command."""

import io
import sys
from importlib import import_module
from importlib.util import find_spec
from typing import Annotated

import typer

from preyground import __version__
from preyground.cli import output
from preyground.errors import UserError

MISTAKE = 2  # the exit status

app = typer.Typer(pretty_exceptions_enable=False, context_settings={"help_option_names": ["-h", "--help"]})
for name in ("play", "demo", "replay", "run", "train", "reproduce", "sweep", "stages", "bench"):
    if find_spec(f"preyground.cli.{name}"):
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
        from preyground.ui.launch import open_title

        open_title()


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a file's name may not fit the terminal's encoding
    try:
        sys.exit(app(prog_name="preyground", standalone_mode=False))
    except UserError as error:
        message = str(error)
    except typer.Abort:
        sys.exit(output.INTERRUPTED)
    except Exception as error:
        # Typer's usage errors have no public class that all its versions share.
        if not hasattr(error, "format_message"):
            raise
        command = getattr(getattr(error, "ctx", None), "command_path", "preyground")
        cause = " ".join(error.format_message().split())
        message = f"{cause}{'' if cause.endswith(('.', '?')) else '.'} See `{command} --help`."
    output.say(f"preyground: {message}")
    sys.exit(MISTAKE)
