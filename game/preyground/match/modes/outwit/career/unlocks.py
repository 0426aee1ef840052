"""Which tools a career has unlocked, and which two a person carries. It loads no kernels."""

from typing import Final, NamedTuple

from preyground.match.modes.outwit.career.feats import FEATS
from preyground.match.setup import Setup
from preyground.store.careers import Career
from preyground.worlds.outwit.tables.tactics import STANDARD_TOOLS, TOOLS

CARRIED: Final = len(STANDARD_TOOLS)


class Price(NamedTuple):
    nemeses: int = 0  # eaten
    feats: int = 0


PRICES: Final = {"freeze": Price(nemeses=1), "snare": Price(feats=6), "roar": Price(feats=11)}


def feats_done(career: Career) -> int:
    return len(FEATS.keys() & career.feats)


def still_needed(career: Career, tool: str) -> str:
    """What the player has yet to do for this tool, as in "do 2 more feats". Empty once it is unlocked."""
    price, done = PRICES.get(tool, Price()), feats_done(career)
    if sum(bool(each.eaten_on) for each in career.nemeses.values()) < price.nemeses:
        return "eat a nemesis"
    missing = price.feats - done
    return f"do {missing}{' more' * bool(done)} feat{'s' * (missing > 1)}" if missing > 0 else ""


def unlocked_tools(career: Career) -> list[str]:
    return [tool for tool in TOOLS if not still_needed(career, tool)]


def next_unlock(career: Career) -> str:
    locked = (f"For {tool.title()}, {need}" for tool in TOOLS if (need := still_needed(career, tool)))
    return next(locked, "Every tool is unlocked")


def carried_tools(career: Career) -> tuple[str, ...]:
    unlocked = unlocked_tools(career)
    usable = dict.fromkeys(tool for tool in (*career.carried, *STANDARD_TOOLS) if tool in unlocked)
    return tuple(usable)[:CARRIED]


def starts_level(setup: Setup) -> bool:
    """Whether everyone plays this run with the standard team and tools, so that their scores compare."""
    return bool(setup.day or setup.challenge)
