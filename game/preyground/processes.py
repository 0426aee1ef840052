"""Stopping cleanly: a signal acts like Ctrl-C, and a child process ends when its parent does."""

import ctypes
import io
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from time import monotonic, sleep
from types import FrameType
from typing import Final

# SIGBREAK is Windows' Ctrl-Break. Windows has no SIGHUP.
STOP_SIGNALS: Final = tuple(
    getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)
)
SECONDS_TO_SAVE: Final = 2.0  # `timeout` and systemd send two signals at once, and one must be enough
SECONDS_BETWEEN_LOOKS: Final = 0.25
_PR_SET_PDEATHSIG: Final = 1  # from <linux/prctl.h>


@contextmanager
def signals_as_interrupts() -> Iterator[None]:
    """Makes a request to stop raise KeyboardInterrupt, so that finished work is saved as after Ctrl-C."""
    terminals = [descriptor for descriptor in (1, 2) if os.isatty(descriptor)]
    deaf_until = 0.0

    def interrupt(number: int, _: FrameType | None) -> None:
        nonlocal deaf_until
        for descriptor in terminals:
            if not os.isatty(descriptor):  # it has hung up, and writing to it would raise
                os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
        if monotonic() >= deaf_until:
            deaf_until = monotonic() + SECONDS_TO_SAVE
            raise KeyboardInterrupt

    is_main_thread = threading.current_thread() is threading.main_thread()
    # One that is ignored stays so, as `nohup` asks.
    taken = [each for each in STOP_SIGNALS if is_main_thread and signal.getsignal(each) == signal.SIG_DFL]
    for each in taken:
        signal.signal(each, interrupt)
    try:
        yield
    finally:
        for each in taken:
            signal.signal(each, signal.SIG_DFL)


def end_with_parent(parent_id: int) -> None:
    """Call it first in a child process. The child leaves Ctrl-C to its parent, and ends when that does."""
    import psutil

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            parent = psutil.Process(parent_id)
            while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
                sleep(SECONDS_BETWEEN_LOOKS)
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
    if sys.platform == "linux":  # this works even while compiled code keeps that thread from running
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def print_any_letter() -> None:
    """A file's name, or what a plug-in prints, may have letters that the output's encoding lacks."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
