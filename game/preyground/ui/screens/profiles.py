"""Choosing and naming the profiles in which the game remembers players."""

from functools import partial
from typing import TYPE_CHECKING, Final

from preyground.store.profiles import profile_file, profile_names
from preyground.ui.screens.toolkit.menu import CHOOSING_HINTS, Item, Menu
from preyground.ui.screens.toolkit.name_entry import NameEntry

if TYPE_CHECKING:
    from preyground.ui.screens.app import App

GUEST: Final = "Guest"


class Profiles(Menu):
    heading = "Who is playing?"
    hints = CHOOSING_HINTS

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        current = app.settings.profile
        self._names = ["", *{name.casefold(): name for name in [*profile_names(), current] if name}.values()]
        self.selected = self._names.index(current)

    def items(self) -> list[Item]:
        app = self.app
        items = [
            Item(
                name or GUEST,
                "Your scores carry this name, and the director remembers you"
                if name
                else "The director remembers nothing",
                partial(self._take, name),
                "chosen" if name == app.settings.profile else "",
            )
            for name in self._names
        ]
        new = Item("New profile", "", lambda: app.push(NameEntry(app, "New profile", self._create)))
        return [*items, new, Item("Back", "", app.pop)]

    def _create(self, name: str) -> None:
        with profile_file(name, self.app.warn).editing() as profile:
            stored_name = profile.name
        self._take(stored_name if stored_name.casefold() == name.casefold() else name)

    def _take(self, name: str) -> None:
        self.app.settings.profile = name
        self.app.save_settings()
        self.app.pop()
