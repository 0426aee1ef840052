"""What the practice before a first run teaches, and its words. It loads no kernels."""

from typing import Final, NamedTuple

from preyground.learning.registry import OFF
from preyground.match.mode_kind import OUTWIT
from preyground.match.modes.outwit import PACK
from preyground.match.modes.outwit.options import run_settings
from preyground.match.options import changed
from preyground.match.setup import Setup
from preyground.worlds.outwit.tables.tactics import TACTICS, TOOLS

MOVING, DASHING, DECOYING, FAKING_OUT = "move", "dash", "decoy", "fake_out"  # profiles hold these names


class Lesson(NamedTuple):
    """In its words, {key} is the key or button to press, and {opponent} is "ghost" or "dog"."""

    title: str
    instruction: str
    cue: str  # for the moment to act
    praise: str


_LESSONS: Final = {
    MOVING: Lesson(
        "Move",
        "You are the yellow one. Move with {key}.",
        "Now turn: choose another direction.",
        "Good. Food scores points.",
    ),
    DASHING: Lesson(
        "Dash",
        "Head straight for a {opponent}, and press {key} to dash through it.",
        "Now! Press {key}.",
        "You went right through it.",
    ),
    DECOYING: Lesson(
        "Decoy",
        "Press {key} to leave a decoy.",
        "Now get away from it.",
        "They went for the decoy, and not for you.",
    ),
    FAKING_OUT: Lesson(
        "Fake-out",
        "Keep moving. Soon a {opponent} will mark where it expects you.",
        "It will pounce there! Keep clear of the mark.",
        "A fake-out! It crashed. While it is down, you can eat it.",
    ),
}
RECHARGING: Final = "Wait a moment: it is recharging."
CAUGHT: Final = "Caught. In practice, that costs nothing."
READY: Final = "You are ready. In a run, the {opponent}s evolve to counter your tricks."


def lesson(name: str) -> Lesson:
    """A tool with no lesson of its own is taught from its line in the table of tools."""
    if name in _LESSONS:
        return _LESSONS[name]
    title = TACTICS[TOOLS[name].tactic].title
    return Lesson(
        title, f"Press {{key}} near a {{opponent}} to use the {title.lower()}.", "", TOOLS[name].summary
    )


def all_lessons(setup: Setup) -> list[str]:
    return [MOVING, *run_settings(setup).tools, FAKING_OUT]


def is_taught(setup: Setup) -> bool:
    """Whether lessons may come before this run: only for a person who plays Outwit alone."""
    return setup.mode == OUTWIT and setup.is_human and not setup.has_rival


def practice_setup(setup: Setup) -> Setup:
    """The run's own stage and tools, against a team that has no traits and does not learn."""
    return changed(setup, learner=OFF.name, opponents=PACK)
