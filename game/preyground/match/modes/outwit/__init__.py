"""Outwit: five minutes against opponents who evolve counters to the player's tactics.

The rules of play are in `worlds/outwit`, and the learner in `learning/trait_oll`. This folder has the rest of
a run: its options, what is said of it, and its result.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Final

from preyground.errors import UserError
from preyground.learning import staircase, trait_oll
from preyground.learning.options import LearnerKind, Preset
from preyground.learning.registry import LEARNERS, OFF
from preyground.match.mode_kind import OUTWIT, ModeKind, RunFigures
from preyground.match.modes.outwit import figures, kernel_parts
from preyground.match.modes.outwit.options import DIFFICULTIES, OutwitOptions, run_settings
from preyground.match.setup import Setup
from preyground.worlds.contract.game import RoundKind
from preyground.worlds.registry import GAMES

if TYPE_CHECKING:
    from preyground.worlds.contract.world import World

PACK: Final = "pack"
HEADLINE_GAME: Final = "mspacman"  # that one key starts from the title screen


class OutwitKind(ModeKind):
    name = OUTWIT
    description = "Five minutes against opponents who evolve counters to your tricks."
    rules = (
        "Eat all you can in five minutes. Being caught costs your multiplier and four seconds.",
        "Get away with tricks: dash through an opponent, leave a decoy, turn back, or take a tunnel or a "
        "power pill.",
        "About every half minute, the weakest opponent is replaced by a child of the best. Its trait "
        "counters a trick that has been saving you.",
        "Every trait has a weakness, so when one trick stops working, try another. Stunning one pays well.",
        "A marked stretch is a pounce. Keep clear of it, and the pouncer crashes: a fake-out.",
        "Food, fake-outs and eaten opponents raise your multiplier. Tricks pay only while you keep eating.",
    )
    target = "outwit.mode:Outwit"
    generates_stages = True
    options = OutwitOptions
    learners: Mapping[str, LearnerKind] = {trait_oll.LEARNER.name: trait_oll.LEARNER} | {
        name: kind
        for name, kind in LEARNERS.items()
        if name not in (trait_oll.LEARNER.name, staircase.LEARNER.name)  # a run has no catch rate to aim for
    }
    teams: Mapping[str, str] = {PACK: "Outwit's own team, which begins with no traits"}
    difficulties: Mapping[str, Preset] = {
        name: Preset(each.summary, {"difficulty": name}) for name, each in DIFFICULTIES.items()
    }
    default_difficulty = "even"
    equipment = ("tools",)
    keeps_profile = True
    two_player_options: Mapping[str, Any] = {"run_seconds": 90}  # for each half

    def with_defaults(self, game: str, given: dict[str, Any]) -> dict[str, Any]:
        if str(given.get("round", RoundKind.FULL)).strip().lower() == RoundKind.PAPER:
            raise UserError("Outwit has only full rounds. Leave out --round, or use --mode classic.")
        given = dict(given)
        if "catch_rate" in given:  # here it is another spelling of --difficulty
            if "difficulty" in given:
                raise UserError("In Outwit, --catch-rate and --difficulty set the same thing. Leave out one.")
            given["difficulty"] = given.pop("catch_rate")
        defaults: dict[str, Any] = {
            "round": RoundKind.FULL,
            "player": next(iter(GAMES[game].modelled_bots), None),
        }
        if str(given.get("learner", OFF.name)).strip().lower() in (OFF.name, trait_oll.LEARNER.name):
            defaults["opponents"] = PACK
        return {name: value for name, value in defaults.items() if value} | given

    def default_learner(self, brain: str | None) -> LearnerKind:
        """A plug-in's steering cannot be replayed, so no child could be tried among its team."""
        return trait_oll.LEARNER if brain else OFF

    def open_world(self, setup: Setup) -> "World":
        from preyground.worlds.outwit.world.base import open_outwit

        return open_outwit(super().open_world(setup), run_settings(setup))

    # Compiling.

    kernel_parts, rare_kernel_parts = kernel_parts.USUAL, kernel_parts.RARE

    def parts_needed(self, setup: Setup) -> Sequence[str]:
        return kernel_parts.needed(setup)

    def background_parts(self, setup: Setup) -> Sequence[str]:
        return kernel_parts.for_estimates(setup)

    def compile_part(self, game: str, part: str) -> None:
        kernel_parts.compile_part(game, part)

    # Reporting headless runs.

    def summarise(self, runs: Sequence[RunFigures]) -> dict[str, Any]:
        return super().summarise(runs) | figures.summarise(runs)

    def log_row(self, run: RunFigures) -> RunFigures:
        return figures.log_row(run)

    def summary_rows(self, summary: Mapping[str, Any]) -> list[tuple[str, str, str]]:
        return figures.summary_rows(summary)


MODE: Final = OutwitKind()
