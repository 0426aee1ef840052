"""Limits on a plug-in's time and memory, kept inside the process that runs it.

They stop honest mistakes from holding up others' work. They are no security sandbox: a plug-in can do
whatever its user can.
"""

import faulthandler
import gc
import os
import re
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from math import inf
from pathlib import Path
from time import monotonic, process_time
from typing import Final, TextIO

import psutil

from preyground.plugins import CALL_TIMER, TooSlowError

LOADING_SECONDS: Final = 20  # for any call but a move: importing a large library takes a while
GRACE_SECONDS: Final = 2  # past its limit, after which a call is taken never to return
FALLBACK_SECONDS: Final = GRACE_SECONDS + 1  # later, or two tracebacks would be written into each other
SECONDS_BETWEEN_LOOKS: Final = 0.1
_OUT_OF_MEMORY: Final = "Out of memory"


@dataclass(frozen=True)
class Limits:
    move_ms: float
    memory_mb: int | None = None  # on top of what the game itself uses

    @contextmanager
    def enforced(self, dump: Path) -> Iterator[None]:
        """A call that hangs ends this whole process, and leaves its traceback in `dump` for `explain`."""
        gc.freeze()  # or a move could be charged for a collection of the compiler's objects
        with dump.open("w", encoding="utf-8") as file:
            watchdog = _Watchdog(self, file)
            faulthandler.enable(file)
            thread = threading.Thread(target=watchdog.watch, daemon=True)
            thread.start()
            token = CALL_TIMER.set(watchdog.timing)
            try:
                yield
            finally:
                CALL_TIMER.reset(token)
                watchdog.is_done.set()
                thread.join()
                faulthandler.disable()

    def explain(self, dump: Path, sources: list[Path]) -> str:
        """Why a process ended, with the line of these files that it had reached."""
        text = dump.read_text("utf-8", "replace") if dump.exists() else ""
        cause = "ended its process"
        if text.startswith("Timeout"):
            cause = f"did not return in time (the limit is {self.move_ms:g} ms a move)"
        elif text.startswith(_OUT_OF_MEMORY):
            cause = f"used more than {self.memory_mb:,} MB of memory"
        elif text:
            cause = "crashed its process"
        # The traceback spells a letter outside ASCII as an escape.
        names = {source.name.encode("ascii", "backslashreplace").decode(): source for source in sources}
        for file, line in re.findall(r'File "(.*)", line (\d+)', text):
            if source := next((path for name, path in names.items() if file.endswith(os.sep + name)), None):
                return f"'{source}' {cause}, at line {line}."
        return f"{' or '.join(f'{str(source)!r}' for source in sources) or 'The job'} {cause}."


class _Watchdog:
    """Ends the process. While compiled code holds the interpreter it cannot, and the fault handler does."""

    def __init__(self, limits: Limits, file: TextIO) -> None:
        self._limits, self._file = limits, file
        self._deadline = inf
        self.is_done = threading.Event()
        self._process = psutil.Process()
        self._most_bytes = inf
        if limits.memory_mb:
            usage, allowed = self._process.memory_info(), limits.memory_mb * 2**20
            self._most_bytes = usage.rss + allowed
            if sys.platform == "linux":  # here even one huge request can be refused, before it is filled
                with suppress(OSError, ValueError):
                    self._process.rlimit(psutil.RLIMIT_DATA, (usage.data + 2 * allowed,) * 2)

    @contextmanager
    def timing(self, is_move: bool) -> Iterator[None]:
        """A move is charged its processor time, so that a busy machine disqualifies nobody."""
        started, allowed = process_time(), self._limits.move_ms / 1000 if is_move else LOADING_SECONDS
        self._deadline = monotonic() + allowed
        try:
            yield
        finally:
            self._deadline = inf
        if (used := process_time() - started) > allowed:
            raise TooSlowError(f"took {1000 * used:,.0f} ms, over the limit of {1000 * allowed:,g} ms,")

    def watch(self) -> None:
        while True:
            if (now := monotonic()) < self._deadline:
                left = self._deadline - now if self._deadline < inf else LOADING_SECONDS
                faulthandler.dump_traceback_later(left + FALLBACK_SECONDS, file=self._file, exit=True)
            elif now > self._deadline + GRACE_SECONDS:
                self._end("Timeout")
            if self._process.memory_info().rss > self._most_bytes:
                self._end(_OUT_OF_MEMORY)
            if self.is_done.wait(SECONDS_BETWEEN_LOOKS):
                faulthandler.cancel_dump_traceback_later()
                return

    def _end(self, cause: str) -> None:
        faulthandler.cancel_dump_traceback_later()  # which waits for it, if it is already writing
        print(cause, file=self._file, flush=True)
        faulthandler.dump_traceback(self._file)
        os._exit(1)
