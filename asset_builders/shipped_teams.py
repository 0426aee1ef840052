"""Runs the command that each shipped team or agent of a game records, and checks that it makes it again.

python -m asset_builders.shipped_teams pacman
"""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import typer

from preyground.cli import options
from preyground.files import ASSETS

TOLERANCE = 1e-12  # a power or a logarithm may differ in its last bit from one processor to another


def read(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def is_reproduced(path: Path) -> bool:
    shipped = read(path)
    program, *arguments = shlex.split(shipped["command"])
    if shipped["kind"] == "agent":
        arguments += ["--out", path.name]
    with TemporaryDirectory() as folder:
        saved = Path(folder) / path.name
        words = [os.fspath(saved) if Path(word).name == path.name else word for word in arguments]
        subprocess.run([sys.executable, "-m", program, *words], check=True, stdout=subprocess.DEVNULL)
        made = read(saved)
    key = "weights" if shipped["kind"] == "agent" else "members"
    return np.allclose(made[key], shipped[key], rtol=0, atol=TOLERANCE)


def main(game: options.GameName) -> None:
    agents = [path for path in (ASSETS / "agents").glob("*.json") if read(path)["game"] == game]
    all_same = True
    for path in sorted([*(ASSETS / "teams" / game).rglob("*.json"), *agents]):
        same = is_reproduced(path)
        print(f"{path.relative_to(ASSETS)}: {'reproduced' if same else 'DIFFERENT'}", flush=True)
        all_same &= same
    raise typer.Exit(0 if all_same else 1)


if __name__ == "__main__":
    typer.run(main)
