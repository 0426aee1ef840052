"""Runs the command that each shipped team of a game records, and checks that it makes that team again.

python -m benchmarks.shipped_teams pacman
"""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from preyground.cli import options
from preyground.files import ASSETS


def is_reproduced(path: Path) -> bool:
    team = json.loads(path.read_text(encoding="utf-8"))
    program, *arguments = shlex.split(team["command"])
    with TemporaryDirectory() as folder:
        saved = Path(folder) / path.name
        words = [os.fspath(saved) if Path(word).name == path.name else word for word in arguments]
        subprocess.run([sys.executable, "-m", program, *words], check=True, stdout=subprocess.DEVNULL)
        return bool(json.loads(saved.read_text(encoding="utf-8"))["members"] == team["members"])


def main(game: options.GameName) -> None:
    all_same = True
    for path in sorted((ASSETS / "teams" / game).rglob("*.json")):
        same = is_reproduced(path)
        print(f"{path.relative_to(ASSETS)}: {'reproduced' if same else 'DIFFERENT'}", flush=True)
        all_same &= same
    raise typer.Exit(0 if all_same else 1)


if __name__ == "__main__":
    typer.run(main)
