"""Notes the files that plug-ins read, such as a model's weights, since their results depend on them."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any, Final

from preyground.plugins.modules import LIBRARIES, is_plugin_running

_NOT_INPUTS: Final = (*LIBRARIES, f"{Path(__file__).parents[1]}{os.sep}", "/proc/", "/sys/")
_FILES_READ: Final[ContextVar[set[Path] | None]] = ContextVar("files_read", default=None)


@contextmanager
def noting_files_read() -> Iterator[set[Path]]:
    """It sees every file opened through Python, but none that a library opens from compiled code."""
    _add_audit_hook()
    files: set[Path] = set()
    token = _FILES_READ.set(files)
    try:
        yield files
    finally:
        _FILES_READ.reset(token)


@cache  # an audit hook cannot be removed
def _add_audit_hook() -> None:
    sys.addaudithook(_note)


def _note(event: str, arguments: tuple[Any, ...]) -> None:
    if event != "open" or (files := _FILES_READ.get()) is None or not is_plugin_running():
        return
    file, _, flags = arguments
    if isinstance(file, int) or flags & os.O_WRONLY:
        return
    path = Path(os.fsdecode(file)).absolute()
    if path.parent.name == "__pycache__":
        path = path.parents[1] / f"{path.name.partition('.')[0]}.py"
    if not str(path).startswith(_NOT_INPUTS):
        files.add(path)
