"""The result of a run, as data for a results screen. It loads no kernels."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Final, NamedTuple

from preyground.store.scores import Score
from preyground.worlds.contract.game import Game

OPPONENT_NAMES: Final = ("Red", "Pink", "Cyan", "Orange", "Green", "Violet")  # as the themes colour the seats
PEOPLE: Final = ("Player 1", "Player 2")  # in a game for two
RIVALS_SEAT: Final = 0  # the opponent that one of them steers


class Part(NamedTuple):
    """One source of a run's points."""

    label: str
    times: int | None  # None where there is nothing to count
    points: int


class Rank(NamedTuple):
    number: int  # from 0, which is unranked
    name: str
    progress: float = 0.0  # towards the next, from 0 to 1
    next_name: str = ""  # empty at the top
    next_points: int | None = None  # None where points do not decide the rank


class Catch(NamedTuple):
    opponent: int  # a seat
    name: str
    role: str  # empty unless it is one of the director's hunters


@dataclass
class RunResult:
    game: str
    points: int
    ending: str
    catch: Catch | None  # the last of the run
    rank: Rank | None
    learned: list[str]  # what the director has to say of the player
    table: str  # of the high scores
    is_eligible: bool  # to enter it: no bot, slow motion or single step has helped
    parts: list[Part] = field(default_factory=list)  # they add up to `points`
    figures: dict[str, str] = field(default_factory=dict)
    # The `Saver` fills in the rest.
    best_before: int = 0
    place: int | None = None
    score: Score | None = None  # the entry, if it has a place
    replay: Path | None = None


def opponent_name(game: Game, seat: int) -> str:
    """Its colour, or its number in a team so large that colours repeat."""
    return OPPONENT_NAMES[seat] if seat < len(OPPONENT_NAMES) else f"{game.opponent.title()} {seat + 1}"
