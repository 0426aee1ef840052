"""Keeps a person's career in their profile."""

from copy import deepcopy

from preyground.store.careers import Career
from preyground.store.personal import PersonalFile
from preyground.store.profiles import FORMAT, Profile


class CareerKeeper:
    """A mode changes `career` as it plays. Saving merges it with whatever other windows have saved."""

    def __init__(self, file: PersonalFile[Profile]) -> None:
        self._file = file
        self.career: Career = file.load().career
        self._as_last_saved = deepcopy(self.career)

    def save(self) -> None:
        if self.career == self._as_last_saved:
            return
        with self._file.editing() as stored:
            stored.format = FORMAT
            stored.career.merge(self.career)
            self.career.merge(stored.career)
        if self._file.is_saved:
            self._as_last_saved = deepcopy(self.career)
