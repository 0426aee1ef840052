"""Who was born of whom, and on what evidence. It loads no kernels."""

from typing import NamedTuple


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


class Trial(NamedTuple):
    """How one child has done on the replays."""

    trait: int
    ended: int  # escapes in which it would have caught the player
    repeated: int  # real catches that it would have made too
