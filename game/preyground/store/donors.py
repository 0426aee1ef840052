"""The births of one run of Outwit, kept so that they can be played back to someone else."""

from pathlib import Path
from typing import Annotated, Final

from msgspec import Meta, Struct

from preyground.errors import UserError
from preyground.store import documents
from preyground.worlds.outwit.tables.traits import TRAIT_NUMBERS

KIND, FORMAT = "donor", 1
MAX_BIRTHS: Final = 1000

Seat = Annotated[int, Meta(ge=0)]


class DonatedBirth(Struct):
    seconds_left: Annotated[float, Meta(ge=0)]  # on the run's clock
    seat: Seat
    parent_seat: Seat
    trait: str


class Donor(documents.Document, kw_only=True):
    made_by: str
    played: dict[str, str]  # the game and its options, which must be those of whoever gets the births
    opponents: int
    births: Annotated[list[DonatedBirth], Meta(max_length=MAX_BIRTHS)]


def load_donor(path: Path) -> Donor:
    donor = documents.load(path, Donor, KIND, FORMAT)
    for number, birth in enumerate(donor.births, start=1):
        if birth.trait not in TRAIT_NUMBERS or max(birth.seat, birth.parent_seat) >= donor.opponents:
            raise UserError(f"Birth {number} in '{path}' has a trait or a seat that does not exist. Mend it.")
    return donor


def save_donor(
    path: Path, made_by: str, played: dict[str, str], opponents: int, births: list[DonatedBirth]
) -> None:
    donor = Donor(
        kind=KIND, format=FORMAT, made_by=made_by, played=played, opponents=opponents, births=births
    )
    documents.save(path, donor)
