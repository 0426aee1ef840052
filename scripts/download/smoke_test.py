"""Uses a built zip as a player would: with no Python, an empty home and a folder that is read-only."""

import json
import os
import re
import shutil
import stat
import subprocess
import tempfile
import tomllib
from pathlib import Path
from typing import Any, Final
from zipfile import ZipFile

from targets import NEWEST_GLIBC, Target

MOST_MEGABYTES: Final = {"linux": 140, "windows": 105}
GAMES: Final = ("pacman", "mspacman", "deadend")
NOBODY: Final = 65534  # root could write to the folder anyway
SECONDS_FOR_A_COMMAND: Final = 600
PLUG_IN: Final = """
import sqlite3, statistics, numpy.fft

class Bot:
    def __init__(self, seed):
        pass

    def act(self, view):
        view.observe("planes")
        return "left"
"""


class Download:
    def __init__(self, archive: Path, target: Target, work: Path, scratch: Path) -> None:
        self.target, self.home = target, scratch / "home"
        self.folder = _unzip_read_only(archive, scratch / "my café")
        self.home.mkdir()
        self.variables = {
            "PATH": "",
            "HOME": str(self.home),
            "PREYGROUND_HOME": target.path(self.home / "data"),  # Wine's home is in its prefix
            "PREYGROUND_CACHE": target.path(self.home / "cache"),
            "SDL_VIDEODRIVER": "dummy",
            "SDL_AUDIODRIVER": "dummy",
            **target.variables(work),
        }
        self.user: dict[str, Any] = {}
        if target.is_windows:
            self.variables["PATH"] = os.defpath  # for Wine's own scripts; its programs do not see this
        elif os.getuid() == 0:
            self.user = {"user": NOBODY, "group": NOBODY}
            scratch.chmod(0o755)
            os.chown(self.home, NOBODY, NOBODY)

    def run(self, words: str, status: int = 0, program: str = "") -> str:
        """Returns the standard output, or the standard error of a command that is meant to fail."""
        print(f"  preyground {words}", flush=True)
        command = self.target.command(self.folder / (program or self.target.program), *words.split())
        done = subprocess.run(
            command,
            executable=shutil.which(command[0]),
            cwd=self.home,
            env=self.variables,
            input="",
            capture_output=True,
            text=True,
            errors="replace",
            timeout=SECONDS_FOR_A_COMMAND,
            **self.user,
        )
        _check(done.returncode == status, f"it ended with status {done.returncode}:\n{done.stderr}")
        compiled = [path.name for path in self.home.glob("cache/kernels/*/*")]
        _check(not compiled, f"it compiled {compiled}")
        return str(done.stderr if status else done.stdout)


def smoke_test(archive: Path, target: Target, work: Path) -> None:
    print("Testing the zip", flush=True)
    megabytes = archive.stat().st_size / 1e6
    _check(megabytes <= MOST_MEGABYTES[target.name], f"the zip takes {megabytes:.0f} MB")
    with tempfile.TemporaryDirectory() as scratch:
        download = Download(archive, target, work, Path(scratch))
        if target.is_windows:
            _check("preyground" in download.run("--version", program="preyground.com"), "it has no version")
        else:
            _check_glibc(download.folder)
        _use_commands(download)
        _use_windows(download)


def _use_commands(download: Download) -> None:
    (download.home / "bot.py").write_text(PLUG_IN)
    for words in (
        "pacman --games 2 --player panel:Coward --mode outwit",
        "deadend --games 2 --player bot.py:Bot",
        "mspacman --games 2 --learner director",
        "pacman --games 40 --learner off --workers 2",
    ):
        summary = json.loads(download.run(f"run {words} --json"))
        _check(summary["games"] == int(words.split()[2]), f"it played {summary['games']} games")
    download.run("study example --out study --simulate 1")
    _check("full install" in download.run("study example --out study --report", 2), "it gave no remedy")


def _use_windows(download: Download) -> None:
    talk = tomllib.loads(next(download.folder.rglob("talk.toml")).read_text("utf-8"))
    games = [f"play {game} --mode outwit" for game in GAMES]
    scenes = [f"demo --talk --scene {number}" for number, _ in enumerate(talk["scene"], 1)]
    for number, words in enumerate([*games, *scenes]):
        download.run(f"{words} --size 640x360 --frames 20 --screenshot {number}.png")
        _check((download.home / f"{number}.png").exists(), "it drew nothing")


def _check_glibc(folder: Path) -> None:
    binaries = [folder / "preyground", *folder.rglob("*.so"), *folder.rglob("*.so.*")]
    headers = subprocess.check_output(["objdump", "--private-headers", *binaries], text=True)
    newest = max(map(int, re.findall(r"GLIBC_2\.(\d+)", headers)))
    _check(newest <= NEWEST_GLIBC, f"it needs glibc 2.{newest}")


def _unzip_read_only(archive: Path, out: Path) -> Path:
    with ZipFile(archive) as files:
        for member in files.infolist():
            Path(files.extract(member, out)).chmod(stat.S_IMODE(member.external_attr >> 16) & 0o555)
    for folder in out.rglob("*/"):
        folder.chmod(0o555)
    return out / "preyground"


def _check(holds: bool, otherwise: str) -> None:
    if not holds:
        raise SystemExit(f"The download failed its test: {otherwise}")
