"""The typed description of a match. It loads no kernels, so menus and workers can hold one.

`match.options.parse_setup` makes it from what a user typed.
"""

from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path
from typing import Annotated, Any, Final, NamedTuple

from msgspec import Meta

from preyground.errors import UserError, choose
from preyground.files import TextFile
from preyground.learning.options import EVEN_CATCH_RATE, LearnerKind, LearnerOptions, ValueType, whole
from preyground.learning.registry import PLUGIN
from preyground.match.generated.stages import GENERATED, GeneratedStage, generate_stage
from preyground.match.mode_kind import DEFAULT_MODE, ModeKind, all_modes
from preyground.match.person_names import names_a_person
from preyground.plugins import Plugin
from preyground.store.challenges import Challenge
from preyground.store.scores import daily_date
from preyground.worlds.contract.game import PERSON_BOTS, RoundKind, WorldOptions
from preyground.worlds.engine.stage import Stage

HUMAN: Final = "human"

MAX_GAMES: Final = 10_000_000
MAX_SEED: Final = 2**63 - 1
SHORT_SEEDS: Final = 10**6  # a person's run has a seed below this, which they can read and type
MAX_WORKERS: Final = 256


class Rules(NamedTuple):
    """Departures from the game's own rules, each of which leaves the others as they are."""

    opponent_speed: float | None = None  # a multiple of the usual
    t_max: int | None = None
    t_min: int | None = None


RULE_TYPES: Final = {
    "ghosts": whole(1, 64),
    "opponent_speed": ValueType(Annotated[float, Meta(ge=0.05, le=2)], "a number from 0.05 to 2"),
    "t_max": whole(1, 10**6),
    "t_min": whole(0, 10**6),
}


def parse_rules(given: list[str] | None) -> dict[str, float]:
    """The values of --rule, as `parse_setup` takes them."""
    rules: dict[str, float] = {}
    for text in given or ():
        key, _, value = text.partition("=")
        name = choose("rule", key.replace("-", "_"), RULE_TYPES)
        if name in rules:
            raise UserError(f"--rule {name} is given twice. Keep one.")
        try:
            rules[name] = int(value) if value.strip().isdecimal() else float(value)
        except ValueError:
            raise UserError(
                f"--rule {name} takes {RULE_TYPES[name].words}, as in {name}=2: '{text}'."
            ) from None
    return rules


def daily_seed() -> int:
    """The seed that everyone shares today: the date, as in 20260131."""
    return int(f"{daily_date():%Y%m%d}")


@dataclass(frozen=True)
class Setup:
    """Every default is filled in. A `str` is a built-in name, as the registries spell it."""

    game: str
    stage: Stage
    round_kind: RoundKind
    opponent_count: int | None  # None leaves the number of opponents to the stage
    player: str | TextFile | Plugin
    opponents: str | TextFile | Plugin
    brain: str | None  # the opponents'; None for a plug-in
    learner: str | Plugin
    learner_options: LearnerOptions
    seed: int
    rules: Rules = field(default_factory=Rules)
    count_spelling: str = "dogs"  # the option that gave `opponent_count`: "dogs", or the rule "ghosts"
    mode: str = DEFAULT_MODE
    mode_options: LearnerOptions = field(default_factory=LearnerOptions)
    day: date | None = None  # if a person has that day's seed, and was given it on that day
    has_rival: bool = False  # a second person steers the first opponent
    challenge: Challenge | None = None  # a friend's, which is played with the standard team and tools

    @property
    def mode_kind(self) -> ModeKind:
        return all_modes()[self.mode]

    @property
    def has_generated_stage(self) -> bool:
        return isinstance(self.stage, GeneratedStage)

    def with_seed(self, seed: int) -> "Setup":
        """A generated stage follows the seed."""
        stage = generate_stage(self.game, seed) if self.has_generated_stage else self.stage
        return replace(self, seed=seed, stage=stage)

    @property
    def stage_option(self) -> str | None:
        """What --stage must say to give this stage. None if the mode generates it unasked."""
        if not self.has_generated_stage:
            return self.stage.name
        return None if self.mode_kind.generates_stages else GENERATED

    @property
    def options(self) -> dict[str, Any]:
        """The learner's and the mode's, by name."""
        return vars(self.learner_options) | vars(self.mode_options)

    @property
    def chosen_options(self) -> dict[str, Any]:
        """Those that differ from their defaults."""
        defaults = vars(type(self.learner_options)()) | vars(type(self.mode_options)())
        return {name: value for name, value in self.options.items() if value != defaults[name]}

    @property
    def difficulty(self) -> str:
        """The name that the menus give to the options, if they have one."""
        mode, learner, options = self.mode_kind, self.learner_kind, self.options
        for name, preset in (mode.difficulties or learner.presets).items():
            if all(options.get(key) == value for key, value in preset.options.items()):
                return name.title()
        return "" if self.chosen_options else (mode.default_difficulty or learner.default_preset).title()

    @property
    def is_standard(self) -> bool:
        """Whether its scores compare with others': shipped parts, usual rules, and opponents that hunt."""
        presets = (self.mode_kind.difficulties or self.learner_kind.presets).values()
        equipment = () if self.day else self.mode_kind.equipment
        chosen = {name: value for name, value in self.chosen_options.items() if name not in equipment}.items()
        has_usual_options = not chosen or any(chosen <= preset.options.items() for preset in presets)
        has_usual_rules = self.round_kind is RoundKind.FULL and not (
            self.changed_rules or self.opponent_count or self.has_rival or self.stage_option == GENERATED
        )
        hunts = self.brain not in ("random", "patrol")
        return has_usual_options and has_usual_rules and hunts and not self.sources()

    @property
    def changed_rules(self) -> dict[str, float]:
        """What --rule gave, under its keys."""
        values = {self.count_spelling: self.opponent_count, **self.rules._asdict()}
        return {name: value for name, value in values.items() if name in RULE_TYPES and value is not None}

    @property
    def is_human(self) -> bool:
        return self.player == HUMAN

    @property
    def has_commanded_player(self) -> bool:
        """Whether its moves come from outside the kernels: from a person or a plug-in."""
        return self.is_human or isinstance(self.player, Plugin)

    @property
    def has_modelled_player(self) -> bool:
        """Whether the player is a setting of the player model, which has a kernel of its own."""
        return names_a_person(self.player) or self.player in PERSON_BOTS

    @property
    def target_catch_rate(self) -> float:
        """That `miss` is measured from."""
        target = self.learner_options.target_catch_rate
        return EVEN_CATCH_RATE if target is None else target

    @property
    def keeps_profile(self) -> bool:
        return self.mode_kind.keeps_profile or self.learner_kind.keeps_profile

    @property
    def learner_kind(self) -> LearnerKind:
        return PLUGIN if isinstance(self.learner, Plugin) else self.mode_kind.learners[self.learner]

    @property
    def opponents_title(self) -> str:
        kind = self.learner_kind
        if isinstance(self.opponents, Plugin):
            return self.opponents.title
        return (
            kind.team_title if kind.team_title and self.opponents == kind.first_team else str(self.opponents)
        )

    def world_options(self) -> WorldOptions:
        speed, t_max, t_min = self.rules
        return WorldOptions(self.stage, self.round_kind, self.opponent_count, speed or 1.0, t_max, t_min)

    def sources(self) -> dict[str, Stage | TextFile | Plugin]:
        """All that came from the user's files or code, by the flag that gave it."""
        parts = {
            "stage": None if self.has_generated_stage else self.stage,
            "player": self.player,
            "opponents": self.opponents,
            "learner": self.learner,
        }
        return {
            flag_of(name): part
            for name, part in (parts | self.options).items()
            if isinstance(part, TextFile | Plugin) or (isinstance(part, Stage) and not part.is_shipped)
        }

    def input_files(self) -> dict[str, Path]:
        return {flag: source.path for flag, source in self.sources().items() if source.path}

    def describe(self) -> dict[str, str | int]:
        """Plain values for a reader, under the options' names. Most defaults are left out."""
        chosen = self.chosen_options
        parts = {"player": self.player, "opponents": self.opponents, "learner": self.learner, **chosen}
        return {
            "game": self.game,
            **({} if self.mode == DEFAULT_MODE else {"mode": self.mode}),
            **({"stage": self.stage_option} if self.stage_option else {}),
            "round": self.round_kind.value,
            **(
                {"dogs": self.opponent_count} if self.opponent_count and self.count_spelling == "dogs" else {}
            ),
            **{name: str(value) for name, value in parts.items()},
            **{name: f"{value:g}" for name, value in self.changed_rules.items()},
            "seed": self.seed,
        }

    def words(self) -> list[str]:
        """What follows `preyground run` to play this match."""
        words = [self.game]
        for name, value in list(self.describe().items())[1:]:
            if name in RULE_TYPES:
                words += ["--rule", f"{name}={value}"]
            elif isinstance(self.options.get(name), bool):
                words.append(flag_of(name if value == "True" else f"no_{name}"))
            else:
                words += [flag_of(name), str(value)]
        return words


def flag_of(option: str) -> str:
    return f"--rule {option}" if option in RULE_TYPES else f"--{option.replace('_', '-')}"
