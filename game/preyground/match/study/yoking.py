"""Chooses whose births a participant gets in a yoked condition. It loads no kernels."""

from collections import Counter
from pathlib import Path
from typing import Final, NamedTuple

from preyground.errors import UserError
from preyground.files import is_file
from preyground.match.setup import Setup
from preyground.match.study.design import Condition, StudyDesign
from preyground.match.study.folder import RUNS, StudyFolder, code_in
from preyground.store.donors import Donor, load_donor
from preyground.store.tables import comparable

DONOR_FILE: Final = "-births.json"  # the ending of its name, beside the recording of an evolving run
# What the column `donor` holds when it is nobody's code. No code has brackets.
BOT, WITHDRAWN = "(bot)", "(withdrawn)"


class Yoke(NamedTuple):
    code: str  # the donor's, or BOT
    path: Path
    donor: Donor


def choose_donor(folder: StudyFolder, condition: Condition, code: str) -> Yoke:
    """Another participant's run that had births: of whoever has given least often, and then the latest."""
    with folder.lock():
        runs = folder.rows(RUNS)
        given = Counter(comparable(row["donor"]) for row in runs)
        offers: dict[str, list[Yoke]] = {}
        for row in runs:
            is_source = comparable(row["condition"]) == comparable(condition.yoked_to)
            if is_source and code_in(row) != comparable(code):
                path = folder.run_file(row, DONOR_FILE)
                if is_file(path) and (donor := load_donor(path)).births:
                    offers.setdefault(code_in(row), []).append(Yoke(row["participant"], path, donor))
    if not offers:
        return Yoke(BOT, condition.first_donor, load_donor(condition.first_donor))
    giver = min(reversed(offers), key=lambda each: given[each] / len(offers[each]))
    return offers[giver][given[giver] % len(offers[giver])]


def what_is_played(setup: Setup) -> dict[str, str]:
    """All that decides which traits can be born, in which seats, and when."""
    options = {key: setup.options[key] for key in ("run_seconds", "generation_seconds", "tools")}
    stage = "generated" if setup.has_generated_stage else Path(setup.stage.name).name
    facts = {"game": setup.game, "stage": stage, "ghosts": setup.opponent_count or "usual", **options}
    return {key: str(value) for key, value in facts.items()}


def check_first_donors(design: StudyDesign) -> None:
    """Births from a run of another kind would come at the wrong times, and so give the condition away."""
    remedy = "Make one with --make-donor FILE.json, and name that file as 'first_donor'."
    for name, condition in design.conditions.items():
        if condition.yoked_to:
            donor = load_donor(condition.first_donor)
            about = f"The first donor of the condition '{name}', '{condition.first_donor}',"
            for key, value in what_is_played(condition.setup).items():
                if (own := donor.played.get(key)) != value:
                    raise UserError(f"{about} played with {key} {own}, not {value}. {remedy}")
            if not donor.births:
                raise UserError(f"{about} has no births. {remedy}")
