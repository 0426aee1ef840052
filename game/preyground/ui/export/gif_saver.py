"""Saves the best ten seconds of a recording as a GIF, in another process so that the window plays on."""

import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from preyground.files import unused_path
from preyground.store.personal import shared_folder


class GifSaver:
    """One at a time. A GIF that is under way when the window closes is still finished."""

    def __init__(self, say: Callable[[str], None]) -> None:
        self._say, self._path = say, Path()
        self._process: subprocess.Popen[bytes] | None = None

    def start(self, recording: Path | None) -> None:
        if recording is None:
            self._say("This run has no replay to make a GIF of.")
            return
        if not self._process:
            self._path = unused_path(shared_folder() / f"{recording.stem}.gif")
            self._errors = tempfile.TemporaryFile()  # noqa: SIM115 (`update` closes it)
            words = ["replay", "--best", "--export", str(self._path), "--", str(recording)]
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "preyground", *words],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=self._errors,
            )
        self._say(f"Making a GIF of the best ten seconds. It will be {self._path}")

    def update(self) -> None:
        """Call once a frame. It says when the GIF is done."""
        if self._process is None or (status := self._process.poll()) is None:
            return
        with self._errors as errors:
            errors.seek(0)
            cause = errors.read().decode(errors="replace").strip().rpartition("\n")[2]
        self._process = None
        self._say(f"The GIF was not saved. {cause}" if status else f"Saved the GIF as {self._path}")
