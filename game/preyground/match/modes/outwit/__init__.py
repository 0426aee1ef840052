"""Outwit: a five-minute score attack against hunters who predict the player's route."""

from collections.abc import Mapping, Sequence
from typing import Any, Final

from preyground.errors import UserError
from preyground.learning.director import LEARNER
from preyground.learning.options import Preset
from preyground.learning.registry import OFF
from preyground.match.mode_kind import OUTWIT, ModeKind, RunFigures
from preyground.match.modes.outwit.stages import generate_stage
from preyground.worlds.contract.game import RoundKind
from preyground.worlds.engine.stage import Stage

_DIFFICULTIES: Final = {
    "relaxed": "Slower, gentler opponents, for half the points",
    "even": "The usual game",
    "fierce": "Faster, fiercer opponents, for half as many points again",
}


class OutwitKind(ModeKind):
    name = OUTWIT
    description = "Five minutes against opponents who predict your route."
    rules = (
        "Score all you can in five minutes, with three lives.",
        "The arrows show where they think you will go.",
        "The chaser follows you. Interceptors aim ahead, and the guard waits further on.",
        "Let one move to cut you off, then turn away: a fake-out.",
        "Fake-outs, surprises and close calls raise your multiplier.",
        "Being read lowers it, and a catch resets it.",
        "They learn a trick that you repeat, and speed up every 30 seconds.",
        "In a maze, tricks score only while you keep eating.",
        "In Dead End, only the Exit banks your points. Fish are worth a detour.",
    )
    target = "outwit.mode:Outwit"
    difficulties: Mapping[str, Preset] = {
        name: Preset(summary, LEARNER.presets[name].options) for name, summary in _DIFFICULTIES.items()
    }
    default_difficulty = "even"

    def with_defaults(self, game: str, given: dict[str, Any]) -> dict[str, Any]:
        """The opponents are the director's hunters, unless others are given."""
        if str(given.get("round", RoundKind.FULL)).strip().lower() == RoundKind.PAPER:
            raise UserError("Outwit has only full rounds. Leave out --round, or use --mode classic.")
        defaults: dict[str, Any] = {"round": RoundKind.FULL}
        if "opponents" not in given:
            defaults["learner"] = LEARNER.name
            if str(given.get("learner")).strip().lower() == OFF.name:
                defaults["opponents"] = LEARNER.first_team
        return defaults | given

    def generate_stage(self, game: str, seed: int) -> Stage:
        return generate_stage(game, seed, 0)

    def summarise(self, runs: Sequence[RunFigures]) -> dict[str, Any]:
        totals = {name: sum(run[name] for run in runs) for name in ("fakeouts", "cut_offs")}
        means = {
            f"mean_{name}": sum(run[name] for run in runs) / len(runs)
            for name in ("seconds", "stages_cleared")
        }
        return super().summarise(runs) | totals | means

    def log_row(self, run: RunFigures) -> RunFigures:
        row = {name: value for name, value in run.items() if name != "cut_offs"}
        return row | {"seconds": round(run["seconds"], 2)}

    def summary_rows(self, summary: Mapping[str, Any]) -> list[tuple[str, str, str]]:
        return [
            ("Mean score", f"{summary['mean_score']:,.0f}", f"best {max(summary['scores']):,}"),
            ("Mean length", f"{summary['mean_seconds']:.0f} s", ""),
            ("Stages cleared", f"{summary['mean_stages_cleared']:.1f}", "a run"),
            ("Fake-outs", f"{summary['fakeouts']:,}", "in all"),
            ("Cut off", f"{summary['cut_offs']:,}", "times"),
        ]


MODE: Final = OutwitKind()
