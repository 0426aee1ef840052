"""Puts the practice in front of a player's first run. It loads no kernels."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from preyground.match.modes.outwit.lessons import all_lessons, is_taught, practice_setup
from preyground.match.setup import Setup
from preyground.store.profiles import note_lessons, profile_file
from preyground.ui.screens.toolkit.base import Screen
from preyground.ui.screens.toolkit.loading import Loading

if TYPE_CHECKING:
    from preyground.ui.screens.app import App


def load_run(app: "App", setup: Setup, profile: str, play: Callable[[], Screen]) -> Screen:
    """The screen that leads to `play()`, by way of any lessons that this profile, or a guest, has not had."""
    file = profile_file(profile, app.warn)
    known = file.load().lessons if app.is_attended and is_taught(setup) else None
    due = [] if known is None else [name for name in all_lessons(setup) if name not in known]
    if not due:
        return Loading(app, setup, play)

    def after_practice() -> Screen:
        note_lessons(file, due)
        return Loading(app, setup, play)

    return _load_practice(app, setup, due, after_practice)


def repeat_practice(app: "App", setup: Setup) -> Screen:
    return _load_practice(app, setup, all_lessons(setup), None)


def _load_practice(app: "App", setup: Setup, lessons: list[str], then: Callable[[], Screen] | None) -> Screen:
    setup = practice_setup(setup)

    def practise() -> Screen:
        # These load numba, which the menus do without.
        from preyground.match.modes.outwit.practice import Practice
        from preyground.ui.screens.outwit_practice import PracticeScreen

        return PracticeScreen(app, Practice(setup, lessons), then)

    return Loading(app, setup, practise)
