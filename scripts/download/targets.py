"""The systems that a download is built for, and how to run a program for each on Linux."""

import os
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Final

NEWEST_GLIBC: Final = 28  # 2.28: no wheel that needs a later one is taken
# Wine 8's own C runtime lacks functions that NumPy calls, and its XInput crashes a program as SDL unloads it.
WINE_OVERRIDES: Final = "ucrtbase=n,b;mscoree,mshtml,xinput1_4,xinput1_3,xinput9_1_0,winedbg.exe="


@dataclass(frozen=True)
class Target:
    name: str
    conda_platform: str
    wheel_platforms: tuple[str, ...]
    python: str  # within its environment
    program: str

    @property
    def is_windows(self) -> bool:
        return self.name == "windows"

    def path(self, *paths: Path) -> str:
        """One path, or a list of them for a variable, as the target's programs spell it."""
        return ";".join(f"Z:{path}" for path in paths) if self.is_windows else ":".join(map(str, paths))

    def command(self, program: Path, *words: object) -> list[str]:
        return [*["wine"] * self.is_windows, str(program), *map(str, words)]

    def variables(self, work: Path) -> Mapping[str, str]:
        """Those that a program needs to run at all. Wine's prefix is made on first use."""
        if not self.is_windows:
            return {}
        prefix = Path(os.environ.get("WINEPREFIX") or work / "prefix")
        wine = {"WINEPREFIX": str(prefix), "WINEDLLOVERRIDES": WINE_OVERRIDES, "WINEDEBUG": "-all"}
        if not prefix.exists():
            subprocess.run(["winecfg", "-v", "win10"], env=os.environ | wine, check=True)
        return wine | {"LANG": "C.UTF-8"}


def run_piped(command: list[str], **options: Any) -> None:
    """Python under Wine needs its output piped."""
    pipes: Any = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, text=True, errors="replace", **pipes, **options) as process:
        for line in process.stdout or ():
            print(line, end="", flush=True)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)


_MANYLINUX: Final = (
    "manylinux2014_x86_64",
    *(f"manylinux_2_{n}_x86_64" for n in range(17, NEWEST_GLIBC + 1)),
)
TARGETS: Final = {
    "linux": Target("linux", "linux-64", _MANYLINUX, "bin/python3", "preyground"),
    "windows": Target("windows", "win-64", ("win_amd64",), "python.exe", "preyground.exe"),
}
