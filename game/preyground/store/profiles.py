"""Profiles as files. It loads no kernels, so menus can list them. docs/playing.md describes the format."""

import hashlib
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Final

from msgspec import Meta, Struct, field

from preyground.errors import UserError
from preyground.store import documents
from preyground.store.careers import Career
from preyground.store.names import clean_name
from preyground.store.personal import PersonalFile, Warn, home
from preyground.store.turn_memory import StoredMemory
from preyground.worlds.engine.seats import SLOWEST_HANDICAP

FORMAT: Final = 3
MAX_WEIGHT: Final = 1e3
MOST_MEMBERS: Final = 1024

Weight = Annotated[float, Meta(ge=-MAX_WEIGHT, le=MAX_WEIGHT)]
Count = Annotated[float, Meta(ge=0, le=1e9)]
Place = Annotated[int, Meta(ge=1, le=2**53)]
Chance = Annotated[float, Meta(ge=0, le=1)]


class FeatureWeight(Struct):
    weight: Weight
    std: Annotated[float, Meta(ge=1e-6, le=MAX_WEIGHT)] = field(name="doubt")


class Acquaintance(Struct):
    """What the director knows of a player in one game. Weights go by name, so new ones can join."""

    rank: Annotated[int, Meta(ge=0)]
    delay: Annotated[int, Meta(ge=0)]
    slips: tuple[Chance, Chance, Chance]
    features: dict[str, FeatureWeight] = field(name="habits")
    team: Annotated[list[dict[str, Weight]], Meta(min_length=1, max_length=MOST_MEMBERS)]
    lapse: Chance = 0.0
    # From format 2. Format 1 knew no population model, so its fits belong to the wide prior.
    notes: list[str] = field(default_factory=list)  # as last shown, for menus
    prior: str = ""
    delay_lead: Count = 0.0
    traits: dict[str, tuple[Count, Count, Count]] = field(default_factory=dict)  # see `player_model.Tally`
    routes: dict[Place, tuple[Chance, Chance, Chance, Chance]] = field(default_factory=dict)
    speed: Annotated[float, Meta(ge=SLOWEST_HANDICAP, le=1)] = 1.0
    memory: StoredMemory | None = None

    def __post_init__(self) -> None:
        if sum(self.slips) >= 1:
            raise ValueError("the slips add up to 1 or more")


class Profile(documents.Document, kw_only=True):
    kind: str = "profile"
    format: int = FORMAT
    name: str
    games: dict[str, Acquaintance] = field(default_factory=dict)
    lessons: list[str] = field(default_factory=list)  # from format 3: those of Outwit's, done or skipped
    career: Career = field(default_factory=Career)  # from format 3


def profile_file(name: str, warn: Warn) -> PersonalFile[Profile]:
    """Names that differ only in letter case share a file. A guest's has no name, and no `games`."""
    folded = name.casefold()
    digest = hashlib.sha256(folded.encode()).hexdigest()[:8]  # any name is safe, and none meets another
    return PersonalFile(
        f"profiles/{re.sub('[^a-z0-9]', '', folded)}-{digest}.json", lambda: Profile(name=name), warn
    )


def note_lessons(file: PersonalFile[Profile], lessons: Iterable[str]) -> None:
    with file.editing() as stored:
        stored.format, stored.lessons = FORMAT, list(dict.fromkeys([*stored.lessons, *lessons]))


def profile_names() -> list[str]:
    names = {}
    with suppress(OSError):
        for path in (home() / "profiles").glob("*.json"):
            if name := _name_in(path):
                names[name.casefold()] = name
    return [names[folded] for folded in sorted(names)]


def _name_in(path: Path) -> str:
    try:
        name = clean_name(documents.load(path, Profile, "profile", FORMAT).name)
    except UserError:
        return ""
    return name if profile_file(name, print).path == path else ""
