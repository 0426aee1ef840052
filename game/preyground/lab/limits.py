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
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from math import inf
from pathlib import Path
from time import monotonic, perf_counter, process_time
from typing import BinaryIO, Final, TextIO

import psutil

from preyground.learning.registry import OFF
from preyground.match.build import build_match
from preyground.match.setup import HUMAN, Setup
from preyground.plugins import CALL_TIMER, OPPONENTS, Plugin, TooSlowError
from preyground.worlds.contract.world import World
from preyground.worlds.observations.formats import OBSERVATIONS

LOADING_SECONDS: Final = 20  # for any call but a move: importing a large library takes a while
GRACE_SECONDS: Final = 2  # a call that runs this long past its limit counts as hung
FALLBACK_SECONDS: Final = GRACE_SECONDS + 1  # later, or two tracebacks would be written into each other
SECONDS_BETWEEN_LOOKS: Final = 0.1
# Windows counts processor time in whole ticks of its clock.
CLOCK_TICK_SECONDS: Final = 1 / 64 if sys.platform == "win32" else 0.0
# A move that sleeps or waits takes no processor time. Nor does a quick one that a busy machine has put aside,
# but that does not happen to several in a row.
WAITING_MOVES: Final = 3
WAITING_SHARE: Final = 0.02  # the most of its time that a waiting move spends on the processor
BRIEF_CALL_SECONDS: Final = 0.0002  # a shorter call cannot fill much memory, and measuring would slow it
_OUT_OF_MEMORY: Final = "Out of memory"


def load_kernels(setup: Setup, world: World) -> None:
    """Compiles or loads all that a view can run, so that no plug-in is charged the time or the memory."""
    opponents = "followers" if isinstance(setup.opponents, Plugin) else setup.opponents
    plain = replace(setup, player=HUMAN, opponents=opponents, learner=OFF.name, learner_options=OFF.options())
    match = build_match(plain, world)
    view = world.view(match.state, match.learner.team)
    for kind in OBSERVATIONS:
        view.observe(kind)
    view.simulate(0).step("stay")
    for bot in world.game.bots:
        view.simulate(0).rollout(1, bot)


@dataclass(frozen=True)
class Limits:
    move_ms: float
    memory_mb: int | None = None  # for each plug-in, on top of what the game itself uses

    @contextmanager
    def enforced(self, dump: Path) -> Iterator[None]:
        """A call that hangs ends this whole process, and leaves its traceback in `dump` for `explain`."""
        gc.freeze()  # or a move could be charged for a collection of the compiler's objects
        with dump.open("w", encoding="utf-8") as file, _role_file(dump).open("wb", buffering=0) as role_file:
            watchdog = _Watchdog(self, file, role_file)
            faulthandler.enable(file)
            thread = threading.Thread(target=watchdog.watch, daemon=True)
            thread.start()
            token = CALL_TIMER.set(watchdog.timing)
            gc.callbacks.append(watchdog.time_collection)
            try:
                yield
            finally:
                gc.callbacks.remove(watchdog.time_collection)
                CALL_TIMER.reset(token)
                watchdog.is_done.set()
                thread.join()
                faulthandler.disable()

    def explain(self, dump: Path, setup: Setup) -> str:
        """Why a process ended: which plug-in was running, and the line that it had reached."""
        text = dump.read_text("utf-8", "replace") if dump.exists() else ""
        cause = "ended its process"
        if has_timed_out(dump):
            cause = f"did not return in time (the limit is {self.move_ms:g} ms a move)"
        elif text.startswith(_OUT_OF_MEMORY):
            cause = f"used more than {self.memory_mb:,} MB of memory"
        elif text:
            cause = "crashed its process"
        role = last_role(dump)
        last_called = setup.opponents if role == OPPONENTS.noun else setup.player
        plugins = [each for each in (last_called, *setup.sources().values()) if isinstance(each, Plugin)]
        # The traceback spells a letter outside ASCII as an escape.
        lines = re.findall(r'File "(.*)", line (\d+)', text)
        for plugin in plugins:
            path = str(plugin.path and plugin.path.resolve()).encode("ascii", "backslashreplace").decode()
            if line := next((line for file, line in lines if file == path), None):
                return f"The {plugin.role.noun} '{plugin.path}' {cause}, at line {line}."
        if role and isinstance(last_called, Plugin):
            return f"The {role} '{last_called.path}' {cause}."
        return f"The job {cause}."


def has_timed_out(dump: Path) -> bool:
    return dump.exists() and dump.read_bytes().startswith(b"Timeout")


def last_role(dump: Path) -> str:
    """The noun of the plug-in that was called last, which is the one at fault. Empty if none was."""
    return _role_file(dump).read_text("ascii").strip() if _role_file(dump).exists() else ""


def _role_file(dump: Path) -> Path:
    """Holds the role of the plug-in that was called last, since `os._exit` leaves no traceback."""
    return dump.with_suffix(".role")


class _Watchdog:
    """Ends the process when a limit is passed. If compiled code holds the GIL, `faulthandler` does so."""

    def __init__(self, limits: Limits, file: TextIO, role_file: BinaryIO) -> None:
        self._limits, self._file, self._role_file = limits, file, role_file
        self._last_called: Plugin | None = None
        self._deadline = inf
        self._collection_start = self._collection_seconds = 0.0
        self.is_done = threading.Event()
        self._process = psutil.Process()
        self._waiting_moves, self._bytes_taken = Counter[str](), Counter[str]()  # by role
        self._memory_lock = threading.Lock()
        if limits.memory_mb:
            usage, allowed = self._process.memory_info(), limits.memory_mb * 2**20
            self._last_bytes = usage.rss
            if sys.platform == "linux":  # here even one huge request can be refused, before it is filled
                with suppress(OSError, ValueError):
                    self._process.rlimit(psutil.RLIMIT_DATA, (usage.data + 3 * allowed,) * 2)

    @contextmanager
    def timing(self, plugin: Plugin, is_move: bool) -> Iterator[None]:
        """A move is charged its processor time, so that a busy machine disqualifies nobody."""
        if plugin is not self._last_called:
            self._last_called = plugin
            self._role_file.seek(0)
            self._role_file.write(f"{plugin.role.noun:16}".encode())
        allowed = self._limits.move_ms / 1000 if is_move else LOADING_SECONDS
        self._deadline = monotonic() + allowed
        self._collection_seconds = 0.0
        processor_start, start = process_time(), perf_counter()
        try:
            yield
        finally:
            self._deadline = inf
            used, elapsed = process_time() - processor_start, perf_counter() - start
            if elapsed > BRIEF_CALL_SECONDS:
                self._charge_memory()
        if CLOCK_TICK_SECONDS:  # a call is charged a whole tick if one happens to fall inside it
            used = min(used - CLOCK_TICK_SECONDS, elapsed)
        if used - self._collection_seconds > allowed:
            raise TooSlowError(f"took {1000 * used:,.0f} ms, over the limit of {1000 * allowed:,g} ms,")
        if is_move:
            role, has_waited = plugin.role.noun, elapsed > allowed and used < WAITING_SHARE * elapsed
            self._waiting_moves[role] = self._waiting_moves[role] + 1 if has_waited else 0
            if self._waiting_moves[role] == WAITING_MOVES:
                self._waiting_moves[role] = 0
                raise TooSlowError(
                    f"slept or waited over {1000 * allowed:,g} ms, for {WAITING_MOVES} moves in a row,"
                )

    def time_collection(self, phase: str, _: object) -> None:
        """A garbage collection is charged to nobody, since it walks the other plug-in's objects too."""
        if phase == "start":
            self._collection_start = process_time()
        else:
            self._collection_seconds += process_time() - self._collection_start

    def _charge_memory(self) -> None:
        """Charges the process's growth to the plug-in that is running."""
        if not self._limits.memory_mb or not (plugin := self._last_called):
            return
        with self._memory_lock:
            now = self._process.memory_info().rss
            self._bytes_taken[plugin.role.noun] += now - self._last_bytes
            self._last_bytes = now
            if self._bytes_taken[plugin.role.noun] > self._limits.memory_mb * 2**20:
                self._end(_OUT_OF_MEMORY)

    def watch(self) -> None:
        while True:
            if (now := monotonic()) < self._deadline:
                left = self._deadline - now if self._deadline < inf else LOADING_SECONDS
                faulthandler.dump_traceback_later(left + FALLBACK_SECONDS, file=self._file, exit=True)
            elif now > self._deadline + GRACE_SECONDS:
                self._end("Timeout")
            self._charge_memory()
            if self.is_done.wait(SECONDS_BETWEEN_LOOKS):
                faulthandler.cancel_dump_traceback_later()
                return

    def _end(self, cause: str) -> None:
        faulthandler.cancel_dump_traceback_later()  # which waits for it, if it is already writing
        print(cause, file=self._file, flush=True)
        faulthandler.dump_traceback(self._file)
        os._exit(1)
