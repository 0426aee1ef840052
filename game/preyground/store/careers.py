"""A player's career in Outwit, as a profile holds it: feats, nemeses and the tools that they carry."""

from copy import deepcopy
from datetime import date
from typing import Annotated

from msgspec import Meta, Struct, field

from preyground.learning.trait_oll.family import Nemesis


class NemesisRecord(Struct):
    game: str
    nemesis: Nemesis
    named_on: date
    # How often it caught the player in each run, by the run's random key. So two windows' counts add up.
    catches: Annotated[dict[str, Annotated[int, Meta(ge=0, le=10**6)]], Meta(min_length=1)]
    eaten_on: date | None = None


class Career(Struct):
    feats: list[str] = field(default_factory=list)  # in the order in which they were done
    nemeses: dict[str, NemesisRecord] = field(default_factory=dict)  # by the key of the run that named each
    carried: list[str] = field(default_factory=list)  # empty until the player has chosen

    def nemesis_in(self, game: str) -> NemesisRecord | None:
        """If two windows have each named one, the second waits until the first has been eaten."""
        return next((each for each in self.nemeses.values() if each.game == game and not each.eaten_on), None)

    def merge(self, other: "Career") -> None:
        """Takes in all that the other has earned. Merging again changes nothing."""
        self.feats = list(dict.fromkeys([*self.feats, *other.feats]))
        for key, theirs in other.nemeses.items():
            ours = self.nemeses.setdefault(key, deepcopy(theirs))
            ours.eaten_on = ours.eaten_on or theirs.eaten_on
            for run, count in theirs.catches.items():
                ours.catches[run] = max(count, ours.catches.get(run, 0))
