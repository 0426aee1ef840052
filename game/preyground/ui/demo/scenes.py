"""The training scenes, and what each one says of the figures that it has just computed."""

from typing import Final

from preyground.learning.director.director import OUT_OF_REACH
from preyground.match.background_training import Reading, TeamTraining
from preyground.ui.demo.demo_game import DemoGame
from preyground.ui.demo.gauges import CAUGHT, SCORE
from preyground.ui.demo.tour import Entry
from preyground.ui.demo.training_scene import NOTE_LETTERS, TrainingScene
from preyground.ui.input.actions import Action
from preyground.ui.theme import Theme
from preyground.worlds.contract.world import World

# A smaller difference is not called a change.
SURE_INTEREST: Final = 0.05
SURE_SCORE_SHARE: Final = 0.25
DIAL_BEATS: Final = (0.5, 0.8, 0.3)
GAMES_TO_SETTLE: Final = 6
GAMES_TO_KNOW: Final = 2  # until then, the notes may be of the last player


def _sign(change: float, margin: float) -> int:
    return int(change > margin) - int(change < -margin)


def _since(change: int, before: str) -> str:
    return ("much as before", f"up from {before}", f"down from {before}")[change]


def _interest_gained(readings: list[Reading]) -> str:
    first, last = readings[0].interest, readings[-1].interest
    since = _since(_sign(last - first, SURE_INTEREST), f"{first:.2f}")
    return f"{readings[-1].games:,} games on, interest is {last:.2f}, {since}."


class Untrained(TrainingScene):
    schedule = ((0, 0), (10, 0))
    stops = (10,)
    speed = 2.0
    overlays = (Action.NETWORK,)

    def claim(self) -> str:
        return f"Barely trained {self.opponents} give an interest of {self.course.readings[0].interest:.2f}."

    def note(self) -> str:
        steering = f"A small neural network steers each {self.world.game.opponent}."
        return f"{steering} Interest rates the game from 0, dull, to 1."


class FastForward(TrainingScene):
    schedule = ((0, 0), (1, 0), (15, 1), (20, 1))
    stops = (1, 20)
    learning_speed = 10.0

    def claim(self) -> str:
        if not self.course.is_done:
            return f"Now the {self.opponents} learn by playing, on fast-forward."
        return _interest_gained(self.course.readings)

    def note(self) -> str:
        return "Now and then the best chaser's network is copied, with small changes, over the worst's."


class BeforeAndAfter(TrainingScene):
    schedule = ((0, 1), (20, 1))
    stops = (20,)
    speed = 4.0
    overlays = (Action.HEAT,)

    def __init__(self, entry: Entry, world: World, course: TeamTraining, seed: int, theme: Theme) -> None:
        super().__init__(entry, world, course, seed, theme)
        self.games.insert(0, DemoGame(world, course.first_team, course.prey, seed, theme, self.overlays))

    def claim(self) -> str:
        if not self.course.is_done:
            return f"The {self.opponents} on the right are still learning…"
        return f"Same bot, same maze. Only the {self.opponents}' networks differ."

    def note(self) -> str:
        is_heat_shown = Action.HEAT in self.games[-1].dashboard.overlays
        return f"The glow shows where the {self.opponents} have been." if is_heat_shown else ""


class Fitting(TrainingScene):
    """Its course has two players: a novice, then an expert."""

    # The second pause comes just after the first test of the expert.
    schedule = ((0, 0), (4, 0), (11, 0.5), (15, 0.5), (15.01, 0.57), (19, 0.57), (26, 1), (31, 1))
    stops = (4, 15, 19, 31)
    charted, legs = CAUGHT, ("novice", "expert")

    def __init__(self, entry: Entry, world: World, course: TeamTraining, seed: int, theme: Theme) -> None:
        super().__init__(entry, world, course, seed, theme)
        self._learner = course.match.learner
        self.target = self._aim = (report.target or 0.0) if (report := self._learner.report()) else 0.0

    def claim(self) -> str:
        own = self._own_readings()
        is_novice, rate = len(own) == len(self.course.readings), own[-1].catch_rate
        who = "novice" if is_novice else "expert"
        if len(own) == 1 and is_novice:
            return f"A new goal: {self._aim:.0%} caught. This novice bot is at {rate:.0%}."
        if len(own) == 1:
            return f"An expert bot takes over, and is caught in {rate:.0%}."
        if 2 * len(own) < self.course.planned_readings:
            return f"The director studies the {who}, and aims for {self._aim:.0%}."
        if abs(rate - self._aim) <= OUT_OF_REACH:
            return f"Near the aim of {self._aim:.0%}: the {who} is caught in {rate:.0%}."
        return f"It aimed for {self._aim:.0%}, and the {who} is caught in {rate:.0%}."

    def note(self) -> str:
        learned = report.learned if (report := self._learner.report()) else []
        if len(self._own_readings()) <= GAMES_TO_KNOW or not learned:
            return f"The director models whoever plays, and tunes the {self.opponents} for an even game."
        notes = [f"Its notes: “{'. '.join(learned[:count])}.”" for count in (2, 1)]
        return notes[len(notes[0]) > NOTE_LETTERS]

    def _own_readings(self) -> list[Reading]:
        """The readings of the current player."""
        readings = self.course.readings
        return [reading for reading in readings if reading.player == readings[-1].player]


class Dial(TrainingScene):
    """The speaker sets the catch rate, and the director plays a few games to get there."""

    stops = (12, 24, 36)
    charted = CAUGHT
    target: float

    def __init__(self, entry: Entry, world: World, course: TeamTraining, seed: int, theme: Theme) -> None:
        super().__init__(entry, world, course, seed, theme)
        self._learner = course.match.learner
        self._aim_for(DIAL_BEATS[0])

    @property
    def charted_games(self) -> tuple[int, int]:
        last = max(self._wanted_readings, len(DIAL_BEATS) * GAMES_TO_SETTLE)
        return last - len(DIAL_BEATS) * GAMES_TO_SETTLE, last

    def begin_beat(self, beat: int) -> None:
        super().begin_beat(beat)
        self._aim_for(DIAL_BEATS[beat])

    def turn_dial(self, by: int) -> None:
        self._aim_for(min(max(round(self.target + by / 10, 1), 0.1), 0.9))

    def claim(self) -> str:
        if len(self.course.readings) < self._wanted_readings:
            return f"The dial says {self.target:.0%}. The director is adjusting."
        rate = self.course.readings[-1].catch_rate
        return f"The dial says {self.target:.0%}. The bot is caught in {rate:.0%}."

    def note(self) -> str:
        return "The dial is the share of games that the ghosts aim to win. The - and = keys turn it."

    def _aim_for(self, rate: float) -> None:
        self.target = rate
        self._wanted_readings = min(len(self.course.readings) + GAMES_TO_SETTLE, self.course.planned_readings)
        self._learner.aim_for(rate)

    def _due(self, seconds: float) -> int:
        return self._wanted_readings


class OtherGame(TrainingScene):
    schedule = ((0, 0), (4, 0), (14, 1), (20, 1))
    stops = (4, 20)
    speed = 1.0

    def claim(self) -> str:
        if not self.course.is_done:
            return f"The paper's learning in another game, with {self.opponents}."
        return _interest_gained(self.course.readings)

    def note(self) -> str:
        return "Interest is high when games are hard but not hopeless, and vary in length."


class Evolution(TrainingScene):
    schedule = ((0, 0), (4, 0), (15, 1), (22, 1))
    stops = (4, 22)
    gauges, charted = (SCORE,), SCORE
    speed = 2.0

    def claim(self) -> str:
        course, first, last = self.course, self.course.readings[0], self.course.readings[-1]
        if not course.is_done:
            return "The other way round: evolution trains the player."
        change = _sign(last.mean_score - first.mean_score, SURE_SCORE_SHARE * first.mean_score)
        since = _since(change, f"{first.mean_score:,.0f}")
        return f"{course.games:,} games on, it scores {last.mean_score:,.0f}, {since}."

    def note(self) -> str:
        return "A mutant of the network plays one game, and takes its place if it scores more."
