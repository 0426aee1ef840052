"""Keeps a study's folder to one design, by recording the design that its first participant played."""

import hashlib
from pathlib import Path
from typing import Final

from preyground.errors import UserError
from preyground.files import TextFile, is_file, read_text, write_text
from preyground.match.study.design import SHIPPED, SHIPPED_DONOR, StudyDesign, read_study
from preyground.plugins import Plugin
from preyground.store import documents
from preyground.store.plugin_files import source_files
from preyground.worlds.engine.stage import Stage

KIND: Final = "study folder"
FORMAT: Final = 2  # format 1 had only the copy of the study's file
RECORD, COPY = "design.json", "study.toml"
STUDY_FILE: Final = "the study's file"
EARLIER_EXAMPLES: Final = ("42ad8a94721b1d03",)  # the digests of the studies that earlier releases shipped


class DesignRecord(documents.Document, kw_only=True):
    digests: dict[str, str]  # by the name that a message gives to the file


def example_for(folder: Path) -> StudyDesign:
    """The shipped study. A folder that was begun with an earlier release's keeps to that one."""
    is_earlier = (
        is_file(folder / COPY) and _study_digest(read_text(folder / COPY, "study")) in EARLIER_EXAMPLES
    )
    return read_study(folder / COPY if is_earlier else SHIPPED)


def check_design(folder: Path, design: StudyDesign) -> None:
    """Refuses a design that differs from the folder's, in its own file or in any file that it names."""
    current = _digests(design)
    if is_file(folder / RECORD):
        recorded = documents.load(folder / RECORD, DesignRecord, KIND, FORMAT).digests
    else:
        recorded = _digests_in_format_1(folder, design)
    for name, digest in recorded.items():
        if current.get(name) != digest:
            raise UserError(
                f"'{folder}' holds another version of this study: {name} differs. Use the files that it was "
                f"begun with, or choose a new --out. '{folder / COPY}' is a copy of its study."
            )


def record_design(folder: Path, design: StudyDesign) -> None:
    """Call with the folder locked, before data are added to it."""
    check_design(folder, design)
    if not is_file(folder / COPY):
        write_text(folder / COPY, design.text)
    if not is_file(folder / RECORD):
        documents.save(folder / RECORD, DesignRecord(kind=KIND, format=FORMAT, digests=_digests(design)))


def _digests(design: StudyDesign) -> dict[str, str]:
    digests = {STUDY_FILE: _study_digest(design.text)}
    for name, condition in design.conditions.items():
        if (donor := condition.first_donor) != SHIPPED_DONOR:
            digests[_label(donor, name)] = _digest(read_text(donor, "donor"))
        for source in condition.setup.sources().values():
            for path, text in _texts(source).items():
                label = _label(path, name)
                digests[label] = _digest(text + digests.get(label, ""))  # two of its files may share a name
    return digests


def _texts(source: Stage | TextFile | Plugin) -> dict[Path, str]:
    if isinstance(source, Plugin):
        paths = source_files(source.path) if source.path else []
        return {path: read_text(path, "plug-in") for path in paths}
    if isinstance(source, Stage):
        return {source.path or Path(source.name): "\n".join(source.texts)}
    return {source.path: source.text}


def _digests_in_format_1(folder: Path, design: StudyDesign) -> dict[str, str]:
    """Such a folder has copies of the study's file and, beside the traces, of the stages that were played."""
    if not is_file(folder / COPY):
        return {}
    digests = {STUDY_FILE: _study_digest(read_text(folder / COPY, "study"))}
    stages = {name: each.setup.stage for name, each in design.conditions.items()}
    for name, stage in stages.items():
        if stage.path and len(stage.texts) == 1:
            copies = folder.glob(f"participants/*/*-{'[0-9a-f]' * 8}{stage.path.suffix.lower()}")
            played = {_digest(read_text(path, "stage")) for path in copies if _is_copy_of(path, stage.path)}
            # Two conditions' stages may share a name, and only one of them have been played so far.
            if played and played.isdisjoint(_digest(each.texts[0]) for each in stages.values()):
                digests[_label(stage.path, name)] = min(played)
    return digests


def _is_copy_of(copy: Path, stage: Path) -> bool:
    """A copy has the letters and digits of the stage's name, then a dash and eight digits of a hash."""
    return list(filter(str.isalnum, copy.stem[:-9])) == list(filter(str.isalnum, stage.stem))


def _label(path: Path, condition: str) -> str:
    """Without its folder, so that a study can move to another machine."""
    return f"'{path.name}' of the condition '{condition}'"


def _study_digest(text: str) -> str:
    return _digest(" ".join(text.split()))


def _digest(text: str) -> str:
    """Ignores blank lines and trailing spaces. Folders store the result, so it must never change."""
    lines = filter(None, (line.rstrip() for line in text.split("\n")))
    return hashlib.sha256("\n".join(lines).encode(errors="replace")).hexdigest()[:16]
