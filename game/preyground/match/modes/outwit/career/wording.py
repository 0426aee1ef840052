"""What is said of a nemesis, and of what a run has earned. It loads no kernels."""

from typing import Final

from preyground.learning.trait_oll.family import NemesisInRun
from preyground.match.modes.outwit.career.nemeses import full_name
from preyground.store.careers import NemesisRecord

ARRIVAL_SECONDS: Final = 5.0  # of play, for which each is announced
TRIUMPH_SECONDS: Final = 4.0


def nemesis_headline(nemesis: NemesisInRun, seconds: float) -> str:
    """Empty, except as the run begins and just after the nemesis has been eaten."""
    name = full_name(nemesis.who)
    if nemesis.eaten_at is None:
        return f"{name} is back. Eat it!" if seconds < ARRIVAL_SECONDS else ""
    return f"You ate {name}!" if seconds < nemesis.eaten_at + TRIUMPH_SECONDS else ""


def catch_count(record: NemesisRecord) -> str:
    catches, runs = sum(record.catches.values()), len(record.catches)
    times = "once" if catches == 1 else f"{catches:,} times"
    return f"Caught you {times}" + f" in {runs:,} runs" * (runs > 1)
