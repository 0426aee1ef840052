"""What a match asks of a learner."""

from collections.abc import Iterator

from preyground.worlds.contract import UNLIMITED, Player, Progress, State, Team

Slices = Iterator[None]  # work that pauses about every 0.25 ms


class Learner:
    """Holds the team on the field. This base learns nothing: it is `--learner off`."""

    name = "off"

    def __init__(self, team: Team) -> None:
        self.team = team  # replaced, never changed in place, so others may hold on to it
        self.generation = 0
        self.replacements = 0
        self.born = [0] * len(team.weights)  # the generation in which each member took its place
        self.due: Slices | None = None  # work that must be finished before play goes on

    def before_play(self, state: State) -> int:
        """Sees the state that play is about to leave, and says how many steps it may run unwatched."""
        return UNLIMITED

    def after_play(self, state: State, player: Player, progress: Progress) -> None:
        """Sees what play has led to. It stops at the end of each round at the latest."""

    def finish_due_work(self) -> None:
        for _ in self.due or ():
            pass
        self.due = None
