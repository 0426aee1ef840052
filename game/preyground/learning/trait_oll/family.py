"""Who was born of whom, and on what evidence. It loads no kernels."""

from typing import Annotated, Final, NamedTuple

from msgspec import Meta, Struct

from preyground.worlds.outwit.tables.traits import TRAITS

MOST_ANCESTORS: Final = 12  # a nemesis keeps the latest

Seat = Annotated[int, Meta(ge=0, le=255)]
TraitNumber = Annotated[int, Meta(ge=0, lt=len(TRAITS))]


class Member(NamedTuple):
    """One opponent, for as long as it holds its seat. The founders are numbered by their seats."""

    number: int
    seat: int
    trait: int  # a row of TRAITS


class TraitBirth(NamedTuple):
    seconds: float  # into the run
    child: Member
    parent: Member
    replaced: Member
    was_eaten: bool  # which is why that one went
    tactic: int  # that the player used most in the escapes which the child would have ended
    ended: int  # of the player's last `escapes` by that tactic, those that the child would have ended
    escapes: int


class Ancestor(NamedTuple):
    seat: Seat
    trait: TraitNumber


class Nemesis(Struct, frozen=True):
    """An opponent of an earlier run, which returns until the player has eaten it."""

    name: Annotated[str, Meta(min_length=1, max_length=16)]
    seat: Seat
    trait: TraitNumber
    ancestors: Annotated[tuple[Ancestor, ...], Meta(max_length=MOST_ANCESTORS)] = ()  # its parent is last


class NemesisInRun(NamedTuple):
    who: Nemesis
    eaten_at: float | None = None  # seconds into the run

    @property
    def is_at_large(self) -> bool:
        return self.eaten_at is None


class Trial(NamedTuple):
    """How one child has done on the replays."""

    trait: int
    ended: int  # escapes in which it would have caught the player
    repeated: int  # real catches that it would have made too
