"""What a match asks of a learner."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Final, NamedTuple

from preyground.interest import Metric
from preyground.learning.options import LearnerOptions
from preyground.plugins import Plugin
from preyground.worlds.contract.world import World
from preyground.worlds.engine.seats import HUNTERS, Player, Team
from preyground.worlds.engine.state import UNLIMITED, Progress, Records, State

if TYPE_CHECKING:
    from preyground.learning.player_model import Fit

Slices = Iterator[None]  # work that pauses about every 0.25 ms

REMEMBERED_BIRTHS: Final = 200
NOTHING_UNUSUAL: Final = "Nothing unusual in your play so far"  # for a known player with no notes


class LearnerContext(NamedTuple):
    """All that a learner is made from."""

    world: World
    team: Team
    metric: Metric
    seed: int  # the run's
    options: LearnerOptions
    plugin: Plugin | None = None


class Birth(NamedTuple):
    generation: int
    place: int
    parent: int  # the seat of the member that it was bred from


class LearnerReport(NamedTuple):
    """What a learner that adapts the difficulty has to tell the player."""

    learned: list[str]  # what sets the player apart from most people, the most telling first
    caveat: str  # empty unless the target is out of reach
    target: float | None  # catch rates, as are the next two
    predicted: float | None  # for the team on the field
    real: float | None  # over `rounds`
    rounds: int
    rank: int  # from 0, which is unranked
    rank_name: str
    multiplier: int  # of the score


@dataclass(frozen=True)
class Snapshot:
    """What a learner takes into another match, or keeps in a profile."""

    team: Team
    fit: "Fit | None" = None  # its model of the player, once it has seen one
    rank: int = 0
    hazard_ratio: float = 1.0  # the player's real risk of a catch, over the model's
    unranked_win: Team | None = None  # a team that the player got past, until it is ranked


class Learner:
    """Holds the team that is in play. This base class learns nothing: it is `--learner off`."""

    name = "off"
    learns = False
    waits_for_kernels = True  # whether `spare_work` needs those that compile in the background

    def __init__(self, team: Team) -> None:
        self.team = team  # replaced, never changed in place, so others may hold on to it
        self.generation = 0
        self.replacements = 0
        self.born = [0] * len(team.weights)  # the generation in which each member took its place
        self.births: deque[Birth] = deque(maxlen=REMEMBERED_BIRTHS)
        self.due: Slices | None = None  # work that must be finished before play goes on

    @classmethod
    def create(cls, context: LearnerContext) -> "Learner":
        return cls(context.team)

    @property
    def modelled_player(self) -> Player | None:
        """The learner's model of the current player, as a bot, if it keeps one."""
        return None

    @property
    def knows_player(self) -> bool:
        """Whether that model has been fitted to any of their play."""
        return False

    @property
    def must_stay_on_stage(self) -> bool:
        """Whether a change of stage now would keep it from ever learning."""
        return False

    def warm_up(self) -> None:
        """Runs each kernel that it needs once, so that none is compiled or loaded during play."""

    def report(self) -> LearnerReport | None:
        return None

    def findings(self) -> dict[str, Any]:
        """The keys that this learner adds to `run --json`."""
        found: dict[str, Any] = {"generations": self.generation, "replacements": self.replacements}
        if self.team.brain == HUNTERS or self.team.speed != 1:
            found["handicap"] = {"opponent_speed": self.team.speed} if self.team.speed < 1 else None
        return found

    def set_strength(self, share: float) -> None:
        """Sets the team's strength, from 0 to 1. A mode that controls the difficulty calls this."""

    def aim_for(self, catch_rate: float) -> None:
        """Changes the target catch rate. A learner with no target ignores it."""

    def catch_up(self) -> None:
        """Call this before a snapshot is saved, to learn from rounds that there was no spare time for."""

    def drop_work(self) -> None:
        """Call when another learner takes over, or its paused work would keep this one in memory."""
        self.due = None

    def snapshot(self) -> Snapshot:
        return Snapshot(self.team)

    def restore(self, snapshot: Snapshot) -> None:
        """Restores all of a snapshot but its team, which the learner was created with."""

    def field(self, team: Team, parents: Mapping[int, int]) -> None:
        """Puts a team into play. `parents` maps each new member's seat to its parent's seat."""
        self.team = team if len(team.traits) else team._replace(traits=self.team.traits)
        for place, parent in parents.items():
            self.born[place] = self.generation
            self.births.append(Birth(self.generation, place, parent))
        self.replacements += len(parents)

    def before_play(self, state: State) -> int:
        """Called before play goes on. Returns the most steps that may be played before `after_play`."""
        return UNLIMITED

    def after_play(self, state: State, player: Player, progress: Progress) -> None:
        """Called after some steps are played, and always at the end of a round."""

    def end_round(self, finished: Records) -> None:
        """Called after `after_play` with the ROUND record of a round that was played to its end."""

    def interrupt(self) -> None:
        """Call this when steps are played that the learner does not observe."""

    def learn_in_spare_time(self) -> None:
        """Call this if a frame loop will run `spare_work`. Long work then goes there, and not into `due`."""

    def stay_copyable(self) -> None:
        """Call this if the learner may be copied. A generator cannot be, so it then keeps none but `due`."""

    def __getstate__(self) -> dict[str, Any]:
        self.finish_due_work()  # as it would before the next step
        return vars(self)

    def spare_work(self) -> Slices:
        """Work that can use whatever time a frame has left."""
        return iter(())

    @property
    def due_share_done(self) -> float:
        """How far `due` has got, from 0 to 1, if it is long enough to be worth a progress bar."""
        return 0.0

    def finish_due_work(self, after_slice: Callable[[], None] | None = None) -> None:
        due, self.due = self.due, None
        for _ in due or ():
            if after_slice:
                after_slice()
