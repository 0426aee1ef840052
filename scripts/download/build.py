"""Builds the download, and tests it. docs/download.md describes what it holds.

Each step's result is kept in the work folder with a digest of what it was made from, so that a later build
repeats only the steps whose inputs have changed.
"""

import argparse
import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Final
from zipfile import ZIP_DEFLATED, ZipFile

import licences
from smoke_test import smoke_test
from targets import TARGETS, Target, run_piped

HERE: Final = Path(__file__).resolve().parent
ROOT: Final = HERE.parents[1]
LINUX: Final = TARGETS["linux"]
INTERNAL: Final = "_internal"  # PyInstaller's folder beside the program, which is on `sys.path`
PYTHON_VERSION: Final = "3.11.16"  # as in the two locks of Python
NOT_RUN: Final = ("tests", "docs", "examples", "include", "bin", "__pycache__", "RECORD", "direct_url.json")
FOR_COMPILERS: Final = ("*.pyi", "*.pxd", "*.pyx", "*.h", "*.c", "*.cpp", "*.a", "*.lib")


class Build:
    def __init__(self, target: Target, work: Path) -> None:
        self.target, self.work = target, work
        self.locks = [HERE / f"python-{target.name}.lock", HERE / "libraries.lock", HERE / "tools.lock"]
        self.python, self.tools, self.libraries = work / "python", work / "tools", work / "libraries"
        self.game = work / "game"
        # Bytecode is the same for every system, and writing it under Wine is slow.
        self.own_python = work / "linux-python" if target.is_windows else self.python

    def make(self) -> Path:
        self.prepare()
        self.compile_game()
        return self.pack()

    def prepare(self) -> None:
        """All that changes only with the locks, the recipe or the icon."""
        _fresh(self.game)
        self._copy_game(self.game / INTERNAL)
        python_lock, libraries_lock, tools_lock = self.locks
        self._step(self.python, [python_lock], partial(_install_python, self.target))
        self._step(self.own_python, [HERE / "python-linux.lock"], partial(_install_python, LINUX))
        self._step(self.tools, [tools_lock], lambda out: self._pip(tools_lock, out))
        self._step(self.libraries, [python_lock, libraries_lock], self._install_libraries)

    def compile_game(self) -> None:
        package = self.game / INTERNAL / "preyground"
        print("Compiling the kernels that earlier builds have not", flush=True)
        self._run_python(self.target.path(HERE / "kernels.py"), self.target.path(self.game / "kernels"))
        (self.game / "kernels").rename(package / "kernels")

    def pack(self) -> Path:
        self._run_python(self.target.path(HERE / "icon.py"), "icon.ico")
        recipe = [*self.locks, HERE / "runtime.spec", HERE / "start.py", self.work / "icon.ico"]
        self._step(self.work / "runtime", recipe, self._freeze)
        self._step(
            self.work / "base",
            [*recipe, *sorted(HERE.glob("*.txt")), HERE / "licences.py", HERE / "build.py"],
            self._zip_base,
        )
        # A test player is loaded as any plug-in is, from its source.
        self._to_bytecode(self.game / INTERNAL, sparing=self.game / INTERNAL / "preyground" / "panel")
        shutil.copyfile(ROOT / "LICENSE", self.game / "LICENSE.txt")
        draft = self.work / "draft.zip"
        shutil.copyfile(self.work / "base" / "base.zip", draft)
        _add_to_zip(draft, [self.game])
        return draft

    def _step(self, folder: Path, inputs: Iterable[Path], make: Callable[[Path], None]) -> None:
        digest = hashlib.sha256(b"\0".join(path.read_bytes() for path in inputs)).hexdigest()
        stamp = folder.with_suffix(".digest")
        if not (folder.is_dir() and stamp.exists() and stamp.read_text() == digest):
            print(f"Making {folder}", flush=True)
            stamp.unlink(missing_ok=True)
            shutil.rmtree(folder, ignore_errors=True)
            make(folder)
            stamp.write_text(digest)

    def _copy_game(self, out: Path) -> None:
        """As a wheel lays it out. The build reads this copy, so the checkout may change meanwhile."""
        for source, name in (("game/preyground", ""), ("assets", "assets"), ("levels", "levels")):
            shutil.copytree(
                ROOT / source, out / "preyground" / name, ignore=shutil.ignore_patterns("__pycache__")
            )
        shutil.copyfile(HERE / "launcher.py", out / "launcher.py")

    def _pip(self, lock: Path, out: Path) -> None:
        options = [
            "-q",
            "--no-deps",
            "--no-compile",
            "--only-binary=:all:",
            f"--python-version={PYTHON_VERSION}",
        ]
        options += [f"--platform={name}" for name in self.target.wheel_platforms]
        subprocess.run(
            [sys.executable, "-m", "pip", "install", *options, "--target", out, "-r", lock], check=True
        )

    def _install_libraries(self, out: Path) -> None:
        self._pip(self.locks[1], wheels := _fresh(self.work / "wheels"))
        licences.of_wheels(wheels, out / "licences")
        shutil.copytree(wheels, out / INTERNAL, ignore=shutil.ignore_patterns(*NOT_RUN, *FOR_COMPILERS))
        shutil.rmtree(wheels)
        self._to_bytecode(out / INTERNAL)

    def _to_bytecode(self, folder: Path, sparing: Path | None = None) -> None:
        """Python could keep none in a read-only folder, and would compile each source at every start."""
        command = [self.own_python / LINUX.python, "-I", "-m", "compileall", "-q", "-b", "."]
        subprocess.run(list(map(str, command)), cwd=folder, check=True)
        for source in folder.rglob("*.py"):
            (source.with_suffix(".pyc") if source.parent == sparing else source).unlink()

    def _freeze(self, out: Path) -> None:
        folders = ["--distpath", out.name, "--workpath", "freezing"]
        spec = self.target.path(HERE / "runtime.spec")
        self._run_python(
            "-m", "PyInstaller", "--clean", "--log-level=ERROR", *folders, spec, path=[self.tools]
        )
        if self.target.is_windows:
            # Typed at a prompt, `preyground` finds a .com file before an .exe.
            (out / "preyground" / "console.exe").rename(out / "preyground" / "preyground.com")
            shutil.copy(
                self.python / "ucrtbase.dll", out / "preyground"
            )  # Wine needs it; Windows has its own

    def _zip_base(self, out: Path) -> None:
        notices = out / "notices"
        licences.of_conda_packages(self.python, notices / "licences")
        (starter,) = self.tools.glob("pyinstaller-[0-9]*.dist-info/licenses/COPYING.txt")
        shutil.copyfile(starter, notices / "licences" / "pyinstaller.txt")
        shutil.copy(HERE / "pygame-libraries.txt", notices / "licences")
        shutil.copy(HERE / "README.txt", notices)
        _add_to_zip(out / "base.zip", [self.work / "runtime" / "preyground", self.libraries, notices])

    def _run_python(self, *words: str, path: list[Path] | None = None) -> None:
        target = self.target
        own = {name: value for name, value in os.environ.items() if not name.startswith(("NUMBA_", "PYTHON"))}
        variables = {
            "PYTHONPATH": target.path(*path or [self.game / INTERNAL, self.libraries / INTERNAL]),
            "PYTHONPYCACHEPREFIX": target.path(self.work / "bytecode"),
            "PYTHONNOUSERSITE": "1",
            "PYGAME_HIDE_SUPPORT_PROMPT": "1",
            "PREYGROUND_CACHE": target.path(self.work / "cache"),
            "PREYGROUND_HOME": target.path(self.work / "home"),
            "WINEPATH": target.path(self.python, self.python / "Library" / "bin"),
            **target.variables(self.work),
        }
        run_piped(target.command(self.python / target.python, *words), cwd=self.work, env=own | variables)


def _install_python(target: Target, out: Path) -> None:
    lines = (HERE / f"python-{target.name}.lock").read_text().splitlines()
    packages = [line for line in lines if not line.startswith("#")]
    source = ["--channel", "conda-forge", "--platform", target.conda_platform]
    subprocess.run(
        ["micromamba", "create", "-qy", "--no-deps", "--prefix", out, *source, *packages], check=True
    )


def _fresh(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def _add_to_zip(path: Path, folders: Iterable[Path]) -> None:
    """What each folder holds goes into the zip's one top folder."""
    with ZipFile(path, "a", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for folder in folders:
            for file in sorted(filter(Path.is_file, folder.rglob("*"))):
                archive.write(file, "preyground" / file.relative_to(folder))


def main() -> None:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "preyground-download"
    parser = argparse.ArgumentParser(
        "scripts/build-download", description="Builds the download, and tests it."
    )
    parser.add_argument("system", choices=TARGETS)
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="where the zip goes")
    parser.add_argument(
        "--work", type=Path, default=cache, metavar="DIR", help="keeps what the next build can use"
    )
    given = parser.parse_args()
    target = TARGETS[given.system]
    if sys.platform != "linux":
        parser.error("both downloads are built on Linux")
    for tool in ("micromamba", "wine" if target.is_windows else "objdump"):
        if not shutil.which(tool):
            parser.error(f"it needs {tool}, which is not on the PATH")
    work = given.work.resolve() / target.name
    try:
        given.out.mkdir(parents=True, exist_ok=True)
        draft = Build(target, work).make()
        smoke_test(draft, target, work)
        done = Path(shutil.move(draft, given.out / f"preyground-{target.name}.zip"))
    except (subprocess.CalledProcessError, OSError) as error:
        sys.exit(f"The build failed: {error}")
    print(f"Wrote {done}: {done.stat().st_size / 1e6:.0f} MB")
