"""What a mode hands to the screen: its status and notices. It loads no kernels."""

from dataclasses import dataclass
from enum import Enum, Flag, auto
from typing import NamedTuple

from preyground.learning.trait_oll.family import NemesisInRun, TraitBirth, Trial
from preyground.match.modes.result import Rank
from preyground.worlds.outwit.world.status import RunStatus


class Control(Flag):
    """What a mode may let the player do, besides steering and pausing."""

    CHANGE_SPEED = auto()  # slow motion, fast-forward and single steps
    SWAP_PLAYER = auto()
    CHANGE_LEARNING = auto()  # freeze it or reset it
    SAVE_TEAM = auto()
    OVERLAYS = auto()


class HudPart(Flag):
    """What a mode may let the HUD show, besides the field and the score."""

    LEARNING_PANEL = auto()  # and whatever else tells who the opponents are, or how they are doing
    REPLACEMENTS = auto()  # the ring and the sound that mark an opponent which learning has replaced
    GAME_POINTS = auto()  # the game's own labels, such as an eaten ghost's points


class NoticeKind(Enum):
    NEWS = auto()
    PROMOTION = auto()
    WARNING = auto()


class Notice(NamedTuple):
    """A message for the window's notice line."""

    text: str
    kind: NoticeKind = NoticeKind.NEWS


class OutwitStatus(NamedTuple):
    """What the HUD shows of a run of Outwit, live or replayed."""

    run: RunStatus
    traits: tuple[int, ...]  # by seat, as rows of TRAITS
    births: tuple[TraitBirth, ...]  # so far
    evolves: bool = False  # whether children are tried at all
    trials: tuple[Trial, ...] | None = None  # those that are finished, while children are being tried
    player_name: str = ""  # where two people take turns
    to_beat: int | None = None  # somebody else's score
    nemesis: NemesisInRun | None = None


@dataclass(frozen=True)
class Status:
    """A run as it stands: all that the HUD shows of it. None leaves a thing out."""

    points: int
    caption: str  # one line that says who is playing whom, and where
    progress: tuple[str, str]  # a label and a figure, such as the rounds won
    hud: HudPart
    multiplier: int = 1
    seconds_left: float | None = None
    pressure: float = 0.0  # from 0 to 1 through a run
    rank: Rank | None = None
    handicap: str = ""  # what the opponents give away, in words
    outwit: OutwitStatus | None = None
