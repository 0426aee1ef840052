"""The traits that an opponent can have. Each resists one tactic, and has a weakness.

The rules read this table. The learner never does: it finds the trait that works by trying each of them.
"""

from typing import Final, NamedTuple

from preyground.worlds.outwit.tables.tactics import (
    DASH,
    DECOY,
    FAKE_OUT,
    FREEZE,
    NO_TACTIC,
    POWER_PILL,
    ROAR,
    SNARE,
    TUNNEL,
    TURN_BACK,
    WALL_RUN,
)

ANY_TOOL: Final = -1  # but the one that it resists


class Trait(NamedTuple):
    """Distances are in cells, and speeds are multiples of the opponents' usual one."""

    name: str
    strength: str  # these two complete a sentence about it: "It stops a dash."
    weakness: str
    resists: int = NO_TACTIC  # that tactic has no effect on it
    reach: float = 0  # and provokes it, if used within this distance,
    sprint_cells: float = 0  # into a sprint that gains this much on a player who runs
    cells_a_repeat: float = 0  # and this much more for each time in a row that the player has used it
    sprint_speed: float = 1.6  # as a multiple of the player's
    stunned_by: int = NO_TACTIC  # that tactic stuns it, if used close by. It may be ANY_TOOL.
    stun_factor: float = 1  # on the time for which it stays stunned
    speed: float = 1
    shortcut_speed: float = 0.55  # in a tunnel, or along an arena's side wall


# Recordings hold a trait's number, so a new trait goes at the end.
TRAITS: Final = (
    Trait("", "", ""),
    Trait(
        "blocker", "stops a dash", "is stunned by your other tool",
        resists=DASH, reach=7, sprint_cells=7, stunned_by=ANY_TOOL,
    ),
    Trait(
        "tracker", "ignores a decoy and sprints at you", "is stunned by your other tool",
        resists=DECOY, reach=12, sprint_cells=8, stunned_by=ANY_TOOL,
    ),
    Trait(
        "snapper", "lunges further each time you turn back", "stays down longer after a fake-out",
        resists=TURN_BACK, reach=6, sprint_cells=2.5, cells_a_repeat=1.75, sprint_speed=2.2, stun_factor=2,
    ),
    Trait(
        "tunneller", "is quick in tunnels", "is slow elsewhere",
        resists=TUNNEL, reach=12, sprint_cells=12, sprint_speed=2.2, speed=0.9, shortcut_speed=1.7,
    ),
    Trait(
        "ironclad", "shrugs off a power pill", "is stunned by either tool",
        resists=POWER_PILL, reach=9, sprint_cells=10, sprint_speed=2.2, stunned_by=ANY_TOOL,
    ),
    Trait(
        "acrobat", "lands on its feet after a fake-out", "is stunned by either tool",
        resists=FAKE_OUT, reach=4, sprint_cells=1.5, stunned_by=ANY_TOOL,
    ),
    Trait(
        "climber", "is quick along the walls", "is slow in the open",
        resists=WALL_RUN, reach=10, sprint_cells=11, sprint_speed=2, speed=0.9, shortcut_speed=1.5,
    ),
    Trait(
        "furnace", "cannot be frozen", "is stunned by your other tool",
        resists=FREEZE, reach=10, sprint_cells=8, stunned_by=ANY_TOOL,
    ),
    Trait(
        "floater", "floats over a snare", "is stunned by your other tool",
        resists=SNARE, reach=10, sprint_cells=8, stunned_by=ANY_TOOL,
    ),
    Trait(
        "daredevil", "charges at a roar", "is stunned by your other tool",
        resists=ROAR, reach=10, sprint_cells=8, stunned_by=ANY_TOOL,
    ),
)  # fmt: skip
NO_TRAIT: Final = 0
TRAIT_NUMBERS: Final = {trait.name: number for number, trait in enumerate(TRAITS) if trait.name}


def trait_name(number: int) -> str | None:
    return TRAITS[number].name or None
