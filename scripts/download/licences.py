"""Gathers the licence of everything in the download."""

import json
import shutil
from pathlib import Path
from typing import Final

LICENCE_WORDS: Final = ("licen", "copying", "notice", "lgpl")  # in a file's name
NEED_NONE: Final = (
    "libsqlite",
    "libgcc",
    "pip",
)  # SQLite is in the public domain; the others are not shipped


def of_wheels(installed: Path, out: Path) -> None:
    """`installed` is a folder that pip has filled."""
    for metadata in installed.glob("*.dist-info"):
        names = (line.split(",")[0] for line in (metadata / "RECORD").read_text("utf-8").splitlines())
        paths = [installed / name for name in names if _is_licence(Path(name))]
        _copy(paths, out / metadata.stem, installed)


def of_conda_packages(environment: Path, out: Path) -> None:
    for record in environment.glob("conda-meta/*.json"):
        package = json.loads(record.read_text("utf-8"))
        folder = Path(package["extracted_package_dir"]) / "info" / "licenses"
        paths = [path for path in folder.rglob("*") if path.is_file()]
        if package["name"] not in NEED_NONE:
            _copy(paths, out / f"{package['name']}-{package['version']}", folder)


def _is_licence(path: Path) -> bool:
    is_named_so = any(word in path.name.lower() for word in LICENCE_WORDS) or "licenses" in path.parts
    return is_named_so and path.suffix not in (".py", ".pyi", ".pyc")


def _copy(paths: list[Path], out: Path, base: Path) -> None:
    if not paths:
        raise SystemExit(f"Found no licence for {out.name}.")
    out.mkdir(parents=True)
    for path in paths:  # flat, since Windows limits a path's length
        parts = (
            part
            for part in path.relative_to(base).parts[-3:]
            if not part.endswith((".dist-info", "licenses"))
        )
        shutil.copyfile(path, out / "-".join(parts))
