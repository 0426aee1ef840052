"""What menus and commands know of a game without loading its kernels."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Final

from preyground.errors import UserError
from preyground.files import LEVELS, name_or_file, read_text
from preyground.worlds.engine.stage import Stage

if TYPE_CHECKING:
    from preyground.worlds.contract.world import World


# The player model's own players, for a game in which it was trained on people.
PERSON_BOTS: Final = {
    "person": "Plays as people do: trained on their games",
    "person-weak": "Like person, but slow and inattentive",
    "person-strong": "Like person, but quick and wary",
}


class RoundKind(StrEnum):
    PAPER = "paper"
    FULL = "full"


@dataclass(frozen=True)
class WorldOptions:
    stage: Stage
    round_kind: RoundKind = RoundKind.PAPER
    opponent_count: int | None = None  # None leaves it to the stage
    opponent_speed: float = 1.0  # a multiple of the usual
    t_max: int | None = None
    t_min: int | None = None

    def limits(self, find: Callable[[], tuple[int, int]]) -> tuple[int, int]:
        """t_max and t_min: as a rule sets them, else as the stage gives them, else as `find` does."""
        t_max, t_min = self.stage.limits or find()
        t_max, t_min = self.t_max or t_max, t_min if self.t_min is None else self.t_min
        if t_min >= t_max:
            raise UserError(f"t_min is {t_min} and t_max is {t_max}. Set rules that keep t_min under t_max.")
        return t_max, t_min


@dataclass(frozen=True)
class Game:
    """One game's facts. `stages`, `bots` and `teams` map command-line names to descriptions."""

    name: str
    title: str
    tagline: str
    opponent: str  # what one opponent is called
    stages: Mapping[str, str]
    bots: Mapping[str, str]
    teams: Mapping[str, str]  # scripted teams by their brain's name, and shipped teams by their file's
    default_stage: Mapping[RoundKind, str]
    default_bot: str
    default_team: str
    stage_suffix: str
    describe_stage: Callable[[Stage], dict[str, int | float]]  # raises UserError for an unsound one
    open: Callable[[WorldOptions], "World"]
    outwit_world: str = ""  # its `OutwitWorld`, as module:Class below `preyground.worlds`
    stage_noun: str = "stage"  # in messages
    opponent_counts: range | None = None  # what --dogs accepts; None if the stage decides
    stages_in_order: bool = False  # clearing one of `stages` leads to the next
    has_one_round_a_game: bool = True
    has_costly_bots: bool = False  # to compile. A person's kernel then leaves them out.
    trains_agents: bool = False  # its world is a `trainable.AgentWorld`
    timed_pairs: Sequence[tuple[str, str]] = ()  # the bots and teams that `bench` times
    atari_rom: str | None = None  # of the emulator's game that `bench` sets beside the first pair

    @property
    def modelled_bots(self) -> list[str]:
        """The bots that are settings of the player model. They play in the kernel that rehearsal uses."""
        return [name for name in self.bots if name in PERSON_BOTS]

    @property
    def plain_bots(self) -> list[str]:
        """The bots that are not modelled. They play in the same kernel as a human does."""
        return [name for name in self.bots if name not in PERSON_BOTS]

    def stage_path(self, stage: str) -> Path:
        found = name_or_file(f"{self.title} stage", stage, self.stages)
        return found if isinstance(found, Path) else LEVELS / self.name / f"{found}{self.stage_suffix}"

    def stage_parts(self, stage: str) -> list[str]:
        """The stages that it is made of: itself, unless a game has stages that string others together."""
        return [stage]

    def load_stage(self, given: str) -> Stage:
        """A shipped stage by its name, or a user's file."""
        name = given.strip().lower()
        if name in self.stages:
            paths = map(self.stage_path, self.stage_parts(name))
            return Stage(name, tuple(read_text(path, self.stage_noun) for path in paths), is_shipped=True)
        path = self.stage_path(given)
        return Stage(given, (read_text(path, self.stage_noun),), path=path)
