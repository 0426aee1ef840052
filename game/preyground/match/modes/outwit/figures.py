"""What `run` reports of Outwit: a run's figures, and their summary. It loads no kernels."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Final

from preyground.learning.trait_oll.family import TraitBirth
from preyground.match.mode_kind import RunFigures
from preyground.worlds.outwit.tables.settings import FROM_FAKE_OUTS
from preyground.worlds.outwit.tables.traits import trait_name
from preyground.worlds.outwit.world.status import RunStatus

_TOTALS: Final = ("fakeouts", "cut_offs", "catches", "replacements")
_LOG_COLUMNS: Final = ("outcome", "seconds", "stages_cleared", "fakeouts", "score", "catches", "replacements")


def run_figures(
    status: RunStatus, traits: Sequence[int], births: Sequence[TraitBirth], replacements: int
) -> RunFigures:
    return {
        "outcome": "caught" if status.has_ended_in_a_catch else "survived",
        "seconds": status.seconds,
        "stages_cleared": status.clears,
        "fakeouts": status.sources[FROM_FAKE_OUTS].times,
        "cut_offs": status.pounce_catches,
        "score": status.score,
        "catches": status.catches,
        "replacements": replacements,
        "tactics": status.tactics,
        "traits": [trait_name(trait) for trait in traits],
        "births": [
            {
                "seconds": round(birth.seconds, 2),
                "seat": birth.child.seat,
                "trait": trait_name(birth.child.trait),
                "parent_seat": birth.parent.seat,
                "escapes_ended": birth.ended,
                "escapes": birth.escapes,
            }
            for birth in births
        ],
    }


def summarise(runs: Sequence[RunFigures]) -> dict[str, Any]:
    tactics = Counter[str]()
    for run in runs:
        tactics.update(run["tactics"])
    return {
        **{name: sum(run[name] for run in runs) for name in _TOTALS},
        **{
            f"mean_{name}": sum(run[name] for run in runs) / len(runs)
            for name in ("seconds", "stages_cleared")
        },
        "tactics": dict(tactics),
        "traits": [run["traits"] for run in runs],
        "births": [run["births"] for run in runs],
    }


def log_row(run: RunFigures) -> RunFigures:
    return {name: run[name] for name in _LOG_COLUMNS} | {"seconds": round(run["seconds"], 2)}


def summary_rows(summary: Mapping[str, Any]) -> list[tuple[str, str, str]]:
    runs, minutes = summary["games"], summary["games"] * summary["mean_seconds"] / 60
    traits = Counter(trait or "no trait" for team in summary["traits"] for trait in team)
    return [
        ("Mean score", f"{summary['mean_score']:,.0f}", f"best {max(summary['scores']):,}"),
        ("Mean length", f"{summary['mean_seconds']:.0f} s", ""),
        ("Caught", f"{summary['catches'] / minutes:.1f}", "times a minute"),
        ("Fake-outs", f"{summary['fakeouts'] / runs:.1f}", "a run"),
        ("Births", f"{summary['replacements'] / runs:.1f}", "a run"),
        ("Tactics", "", _listed(Counter(summary["tactics"]))),
        ("Last teams", "", _listed(traits)),
    ]


def _listed(counts: Counter[str]) -> str:
    return ", ".join(f"{name} {count:,}" for name, count in counts.most_common() if count) or "none"
