"""Players take over from each other, each as soon as the game is as interesting as it was at first."""

from dataclasses import dataclass

from preyground.lab.run import play
from preyground.lab.trials.assessment import assess, start_match
from preyground.lab.trials.learning_run import marks_to
from preyground.learning.seeds import derive_seed
from preyground.match.options import changed
from preyground.match.setup import Setup
from preyground.worlds.engine.seats import Team


@dataclass(frozen=True)
class Leg:
    player: str
    marks: list[int]  # games since this player took over
    interests: list[float]
    recovered: bool
    retest: float  # the interest of its last team on fresh games


@dataclass(frozen=True)
class Legs:
    initial: float
    learning: list[Leg]
    frozen: list[Leg]  # the control: the same rule for passing on, and no learning


@dataclass(frozen=True)
class Relay:
    setup: Setup
    players: tuple[str, ...]
    warm_up: int  # games of OLL, of which the best checkpoint is the first team
    patience: int  # games, after which a player passes on regardless
    every: int
    test_games: int
    fresh_games: int

    def run(self) -> Legs:
        setup = changed(self.setup, player=self.players[0])
        team = self._interesting_team(setup)
        initial = assess(setup, team, self.fresh_games, "initial")["interest"]
        return Legs(initial, self._legs(team, initial, "oll"), self._legs(team, initial, "off"))

    def _interesting_team(self, setup: Setup) -> Team:
        match, teams = start_match(setup), {}
        for mark in marks_to(self.warm_up, self.every):
            play(match, mark)
            teams[mark] = match.learner.team
        best = max(teams, key=lambda mark: assess(setup, teams[mark], self.test_games, mark)["interest"])
        return teams[best]

    def _legs(self, team: Team, initial: float, learner: str) -> list[Leg]:
        legs = []
        for player in self.players:
            setup = changed(
                self.setup, player=player, learner=learner, seed=derive_seed(self.setup.seed, player)
            )
            match, marks, interests = start_match(setup, team.weights.tolist()), [], []
            for mark in marks_to(self.patience, self.every):
                if match.learner.learns:
                    play(match, mark)
                team = match.learner.team
                marks.append(mark)
                interests.append(assess(setup, team, self.test_games, mark)["interest"])
                if recovered := mark > 0 and interests[-1] >= initial:
                    break
            retest = assess(setup, team, self.fresh_games, "fresh")["interest"]
            legs.append(Leg(player, marks, interests, recovered, retest))
        return legs
