"""The feats, and the figures of a run that they are judged on. It loads no kernels."""

from collections import Counter, deque
from collections.abc import Sequence
from typing import Final, NamedTuple

from preyground.worlds.contract.events import Event, EventKind
from preyground.worlds.outwit.tables.settings import MAX_MULTIPLIER
from preyground.worlds.outwit.tables.traits import NO_TRAIT
from preyground.worlds.outwit.world.status import RunStatus

FOLLOW_UP_SECONDS: Final = 5  # the longest that an opponent stays stunned
FEAST_SECONDS: Final = 5


class Feat(NamedTuple):
    title: str
    figure: str  # a key of `FeatFigures.best`
    goal: int
    wording: str  # {} stands for the goal

    @property
    def task(self) -> str:
        return self.wording.format(self.goal)


# Easiest first. Profiles hold the keys. Each can be done in any game, with any two tools.
FEATS: Final = {
    "warmed_up": Feat("Warmed up", "multiplier", 4, "Raise your multiplier to x{}"),
    "weak_spot": Feat("Weak spot", "stuns", 1, "Stun an opponent by its trait's weakness"),
    "sidestep": Feat("Sidestep", "paid_fake_outs", 15, "Score {} fake-outs in a run"),
    "bag_of_tricks": Feat("Bag of tricks", "least_used_tactic", 5, "Use every tactic {} times in a run"),
    "feast": Feat("Feast", "eaten_in_a_burst", 3, f"Eat {{}} opponents within {FEAST_SECONDS} s"),
    "payback": Feat("Payback", "eaten_after_fake_out", 8, "Eat {} crashed pouncers in a run"),
    "one_two": Feat("One-two", "eaten_after_stun", 8, "Stun and eat {} by their weakness in a run"),
    "new_plan": Feat("New plan", "seconds_adapted", 45, "Go {} s uncountered after a birth"),
    "gourmet": Feat("Gourmet", "traits_eaten", 5, "Eat {} different traits in a run"),
    "full_tilt": Feat("Full tilt", "seconds_at_top", 120, "Hold the multiplier at x8 for {} s"),
    "unreadable": Feat("Unreadable", "fake_outs_in_a_row", 18, "Score {} fake-outs between catches"),
    "untouchable": Feat("Untouchable", "seconds_uncaught", 180, "Keep eating for {} s with no catch"),
}


class FeatFigures:
    """Show it every event of a run. `best` has the highest that each figure has been."""

    def __init__(self) -> None:
        self.best: dict[str, float] = dict.fromkeys((feat.figure for feat in FEATS.values()), 0)
        self._counts = Counter[str]()
        # By seat: the figure that eating it would add to, and until when.
        self._stuns: dict[int, tuple[str, float]] = {}
        self._meals: deque[float] = deque()  # when each opponent of the last few seconds was eaten
        self._traits_eaten: set[int] = set()
        self._since: dict[str, float] = {}  # when each streak that is under way began

    def achieved(self) -> list[str]:
        return [name for name, feat in FEATS.items() if self.best[feat.figure] >= feat.goal]

    def observe(self, run: RunStatus, events: Sequence[Event], traits: Sequence[int]) -> None:
        """`traits` are those on the field, by seat."""
        for event in events:
            self._take_in(event, run.seconds, traits)
        if run.is_hungry:  # or hiding in a corner would do
            self._since.clear()
        else:
            self._since.setdefault("seconds_uncaught", run.seconds)
            if run.multiplier == MAX_MULTIPLIER:
                self._since.setdefault("seconds_at_top", run.seconds)
        figures = {
            **self._counts,
            **{name: run.seconds - began for name, began in self._since.items()},
            "multiplier": run.best_multiplier,
            "least_used_tactic": min(run.tactics.values()),
            "eaten_in_a_burst": len(self._meals),
            "traits_eaten": len(self._traits_eaten - {NO_TRAIT}),
        }
        for name, value in figures.items():
            self.best[name] = max(self.best[name], value)

    def _take_in(self, event: Event, now: float, traits: Sequence[int]) -> None:
        seat = event.opponent or 0
        match event.kind:
            case EventKind.FAKE_OUT:
                self._stuns[seat] = "eaten_after_fake_out", now + FOLLOW_UP_SECONDS
                self._counts.update(["paid_fake_outs", "fake_outs_in_a_row"] * bool(event.points))
            case EventKind.OPPONENT_STUNNED:
                self._stuns[seat] = "eaten_after_stun", now + FOLLOW_UP_SECONDS
                self._counts["stuns"] += 1
            case EventKind.OPPONENT_EATEN:
                figure, until = self._stuns.pop(seat, ("", -1))
                self._counts.update([figure] * (now <= until))
                self._traits_eaten.add(traits[seat])
                self._meals.append(now)
                while self._meals[0] < now - FEAST_SECONDS:
                    self._meals.popleft()
            case EventKind.HATCHED:
                self._since.setdefault("seconds_adapted", now)
            case EventKind.OPPONENT_PROVOKED:
                self._since.pop("seconds_adapted", None)
            case EventKind.CAUGHT | EventKind.CAUGHT_BY_POUNCE:
                self._counts["fake_outs_in_a_row"] = 0
                self._since.clear()
                self._stuns.clear()
