"""Who becomes the player's nemesis, and what it is called. It loads no kernels."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from preyground.learning.trait_oll.family import MOST_ANCESTORS, Ancestor, Member, Nemesis, TraitBirth
from preyground.store.careers import Career
from preyground.worlds.outwit.tables.traits import TRAITS

NAMES: Final = (
    "Vex", "Murk", "Skarn", "Grizzet", "Thrum", "Nettle", "Quarl", "Sleet", "Drabble", "Korv", "Snick",
    "Umbrel", "Hask", "Mordle", "Zarn", "Wisk", "Gloam", "Brack", "Fenk", "Jinks", "Orrick", "Scrawl",
    "Tarnish", "Yarrow", "Crake", "Dusk", "Lurch", "Pallor", "Rasp", "Smirch",
)  # fmt: skip
NO_TRAIT_TITLE: Final = "Elder"  # only the first team has no traits


def epithet(nemesis: Nemesis) -> str:
    return f"the {TRAITS[nemesis.trait].name.title() or NO_TRAIT_TITLE}"


def full_name(nemesis: Nemesis) -> str:
    return f"{nemesis.name} {epithet(nemesis)}"


def fresh_name(career: Career, seed: int) -> str:
    """No name comes twice until all have been used."""
    uses, first = Counter(each.nemesis.name for each in career.nemeses.values()), seed % len(NAMES)
    return min(NAMES[first:] + NAMES[:first], key=uses.__getitem__)


def forebears(member: Member, births: Sequence[TraitBirth]) -> list[Member]:
    """Its line within one run, from a founder down to its parent."""
    parents, line = {birth.child: birth.parent for birth in births}, list[Member]()
    while member in parents:
        line.insert(0, member := parents[member])
    return line


def make_nemesis(name: str, member: Member, births: Sequence[TraitBirth], last: Nemesis | None) -> Nemesis:
    """`last` is the nemesis that this run began with. If the line goes back to it, it goes on through it."""
    line = forebears(member, births)
    earlier = last.ancestors if last and line and line[0].seat == last.seat else ()
    ancestors = (*earlier, *(Ancestor(each.seat, each.trait) for each in line))
    return Nemesis(name, member.seat, member.trait, ancestors[-MOST_ANCESTORS:])
