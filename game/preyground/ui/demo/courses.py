"""What the demo's scenes train, from assets/tours/courses.toml. It loads no kernels."""

import msgspec

from preyground.files import ASSETS
from preyground.learning.recipe import Recipe
from preyground.match.options import parse_setup
from preyground.match.setup import Setup
from preyground.worlds.contract.game import RoundKind


class TeamPart(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    game: str
    players: tuple[str, ...]
    games: int  # against each player
    test_every: int  # games
    opponents: str | None = None
    learner: str | None = None
    round_kind: RoundKind | None = None
    rehearsal_steps: int | None = None
    starts_fierce: bool = False  # from the top of the director's ladder

    def setup(self, seed: int) -> Setup:
        seats = {"player": self.players[0], "opponents": self.opponents, "learner": self.learner}
        return parse_setup(
            self.game, round=self.round_kind, seed=seed, rehearsal_steps=self.rehearsal_steps, **seats
        )


class AgentPart(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The paper's (1+1)-ES."""

    game: str
    generations: int
    test_every: int  # generations

    def setup(self, seed: int) -> Setup:
        return parse_setup(self.game, seed=seed)

    def recipe(self, seed: int) -> Recipe:
        return Recipe(generations=self.generations, seed=seed)


class Courses(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    lesson: TeamPart
    fitting: TeamPart
    dial: TeamPart
    field: TeamPart
    evolution: AgentPart


def load_courses() -> Courses:
    return msgspec.toml.decode((ASSETS / "tours" / "courses.toml").read_bytes(), type=Courses)
