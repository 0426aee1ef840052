"""What the game remembers between visits. docs/playing.md describes the format."""

from typing import Annotated, Any, Final

from msgspec import Meta, Struct, convert, field, to_builtins

from preyground.store.documents import Document
from preyground.store.names import LONGEST_NAME
from preyground.store.personal import PersonalFile, Warn

LOUDEST: Final = 10
SPEEDS: Final = range(50, 151, 10)  # percent
SMALLEST_WINDOW: Final = (320, 240)
LARGEST_WINDOW: Final = (7680, 4320)


class Choices(Struct):
    """A game's menu as it was left. A name that no longer exists gives way to the default."""

    stage: str = ""
    player: str = ""
    opponents: str = ""
    learner: str = ""
    hunt: str = ""
    number: str = ""
    mode: str = ""
    people: str = ""


class Settings(Document, kw_only=True):
    kind: str = "settings"
    format: int = 1
    volume: Annotated[int, Meta(ge=0, le=LOUDEST)] = 6
    music_volume: Annotated[int, Meta(ge=0, le=LOUDEST)] = 5
    speed: Annotated[int, Meta(ge=SPEEDS[0], le=SPEEDS[-1])] = 100
    high_contrast: bool = False
    reduced_flashing: bool = False
    pause_without_focus: bool = True
    next_stage: bool = True  # a cleared stage leads to the next
    fullscreen: bool = False
    width: Annotated[int, Meta(ge=SMALLEST_WINDOW[0], le=LARGEST_WINDOW[0])] = 1280
    height: Annotated[int, Meta(ge=SMALLEST_WINDOW[1], le=LARGEST_WINDOW[1])] = 720
    keys: dict[str, str] = field(default_factory=dict)  # the key that the player gave to an action
    profile: Annotated[str, Meta(max_length=LONGEST_NAME)] = "Player"  # empty for a guest
    last_game: str = ""
    choices: dict[str, Choices] = field(default_factory=dict)


class SettingsFile:
    """One window's settings. Only what it changes is saved, so it never undoes another window's changes."""

    def __init__(self, warn: Warn) -> None:
        self._file = PersonalFile("settings.json", Settings, warn)
        self.settings = self._file.load()
        self._as_last_saved = to_builtins(self.settings)

    def save(self) -> None:
        current = to_builtins(self.settings)
        with self._file.editing() as stored:
            merged = convert(_with_changes(to_builtins(stored), self._as_last_saved, current), Settings)
            for name in Settings.__struct_fields__:
                setattr(stored, name, getattr(merged, name))
        if self._file.is_saved:
            self._as_last_saved = current


def _with_changes(stored: dict[str, Any], before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    """A three-way merge: `stored`, with whatever changed between `before` and `after`."""
    merged = {key: value for key, value in stored.items() if key in after or key not in before}
    for key, value in after.items():
        if isinstance(value, dict):
            merged[key] = _with_changes(stored.get(key, {}), before.get(key, {}), value)
        elif value != before.get(key, ""):  # an empty choice is the same as none
            merged[key] = value
    return merged
