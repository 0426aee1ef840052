"""How a learner declares itself and its options. It loads no arrays, so `--help` and menus can read it.

A field of a learner's options class is at once a flag of `run` and `play`, a key of a sweep, and a keyword of
the Python API and the environments.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from importlib import import_module
from typing import TYPE_CHECKING, Annotated, Any, Final, NamedTuple

from msgspec import Meta

from preyground.plugins import Role

if TYPE_CHECKING:
    from preyground.learning.learner import Learner

MAX_REHEARSAL_STEPS: Final = 10**12
EVEN_CATCH_RATE: Final = 0.5  # the target, unless another is given


class ValueType(NamedTuple):
    type: Any  # for msgspec to check
    words: str  # that describe it in a message


NAME: Final = ValueType(Annotated[str, Meta(pattern=r"^\s*[^\s\x00][^\x00]*$")], "a name in quotes")
SWITCH: Final = ValueType(bool, "true or false")
SHARE: Final = ValueType(Annotated[float, Meta(ge=0, le=1)], "a number from 0 to 1")


def whole(least: int, most: int) -> ValueType:
    return ValueType(Annotated[int, Meta(ge=least, le=most)], f"a whole number from {least:,} to {most:,}")


class Option(NamedTuple):
    takes: ValueType
    help: str
    metavar: str | None = None
    plugin: Role | None = None  # if a plug-in may be given


def option(
    default: Any, takes: ValueType, help: str, metavar: str | None = None, plugin: Role | None = None
) -> Any:
    return field(default=default, metadata={"option": Option(takes, help, metavar, plugin)})


@dataclass(frozen=True)
class LearnerOptions:
    """A subclass has a field made by `option` for each option, and checks them in `__post_init__`."""

    @classmethod
    def declared(cls) -> dict[str, Option]:
        return {each.name: each.metadata["option"] for each in fields(cls)}

    @property
    def target_catch_rate(self) -> float | None:
        """The share of rounds that the learner aims to win, if it aims for one."""
        return None

    @classmethod
    def without_clashes(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        """A sweep crosses every value with every other. This drops those that the rest make meaningless."""
        return dict(given)


def catch_rate_option() -> Any:
    return option(None, SHARE, "The share of rounds that the learner aims to win. Default: 0.5.", "X")


@dataclass(frozen=True)
class TargetOptions(LearnerOptions):
    catch_rate: float | None = catch_rate_option()

    @property
    def target_catch_rate(self) -> float:
        return EVEN_CATCH_RATE if self.catch_rate is None else self.catch_rate


def step_budget(default: int) -> Any:
    text = "How many steps it may simulate after each game, when there is no window."
    text += " Default: 10 million for director, 4 million for oll-rehearsal."
    return option(default, whole(0, MAX_REHEARSAL_STEPS), text, "N")


@dataclass(frozen=True)
class RehearsalOptions(LearnerOptions):
    rehearsal_steps: int = step_budget(10_000_000)


class Preset(NamedTuple):
    """Options that the menus offer under one name."""

    summary: str
    options: Mapping[str, Any]


@dataclass(frozen=True)
class LearnerKind:
    name: str
    title: str
    summary: str
    target: str  # its Learner class, as module:Class below `preyground.learning`
    options: type[LearnerOptions] = LearnerOptions
    brains: tuple[str, ...] = ()  # that it can train; none if any will do
    first_team: str | None = None  # that it starts from by default, in place of the game's own
    team_title: str | None = None  # what that team is called under this learner
    sets_speed: bool = False  # so that it also goes with a game's scripted teams
    rehearses: bool = False  # against a model of the player
    replays_moves: bool = False  # of the player, to try its changes on
    keeps_profile: bool = False
    claims_to_raise_interest: bool = False  # a sweep with no claim of its own then tests that
    presets: Mapping[str, Preset] = field(default_factory=dict)
    default_preset: str = ""

    def load(self) -> type["Learner"]:
        module, _, name = self.target.partition(":")
        found: type[Learner] = getattr(import_module(f"preyground.learning.{module}"), name)
        return found
