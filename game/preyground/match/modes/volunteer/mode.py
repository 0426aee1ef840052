"""A volunteer's few short rounds in a talk, with a count of the turns that the ghosts predicted."""

from dataclasses import replace
from typing import Final

from preyground.match.build import build_match
from preyground.match.modes.base import Mode
from preyground.match.modes.result import opponent_name
from preyground.match.modes.status import Callout, CalloutKind, Control, HudPart, Point, Status
from preyground.match.modes.volunteer import ROUNDS, volunteer_setup
from preyground.match.modes.volunteer.reads import ReadWatcher
from preyground.store import scores as tables
from preyground.worlds.engine.moves import STAY
from preyground.worlds.engine.state import Records

SAFE_STEPS, SAFE_SPEED = 48, 0.4  # the first round begins with six seconds of slow ghosts
LEAST_CHANGE: Final = 0.05  # in the team's strength, that is worth a mention


class Volunteer(Mode):
    name = "talk"
    controls, hud = Control(0), HudPart.FORECAST | HudPart.GAME_POINTS

    def __init__(self, seed: int) -> None:
        setup = volunteer_setup(seed)
        super().__init__(setup, build_match(setup))
        self.turns = self.predicted = 0  # choices made at junctions, and those that the arrows showed
        self.guessed = 0.0  # how many of them a coin would have got, never guessing a turn back
        self._first_strength = self.report.strength if self.report else 0.0
        self._reads = ReadWatcher(self.match)
        self._junction: tuple[Point, Point, int] | None = (
            None  # the cell, the predicted next, and the ways on
        )
        self.match.world.set_opponent_speed(self.match.state, SAFE_SPEED)

    @property
    def table(self) -> str:
        return tables.TALK

    @property
    def is_finished(self) -> bool:
        return bool(self.ending)

    def status(self) -> Status:
        advice = "The arrows show where they think you will go."
        if self.match.clock["opponent_speed"] < 1:
            advice = "You are yellow. Eat dots. The ghosts start slowly."
        elif self.rounds and self.match.clock["step"] < SAFE_STEPS and self.report and self.report.change:
            advice = self.report.change
        return replace(super().status(), advice=advice)

    def after_play(self) -> None:
        if self.match.clock["step"] >= SAFE_STEPS or self.match.round_over:
            self.match.world.set_opponent_speed(self.match.state, 1.0)
        at = self._count_turn()
        for read in self._reads.take():
            name = opponent_name(self.match.world.game, read.hunter)
            kind, text = (
                (CalloutKind.FAKEOUT, "Fake-out!")
                if read.is_fakeout
                else (CalloutKind.READ, f"{name} read you")
            )
            self.callouts.append(Callout(kind, text, at, read.hunter))
        super().after_play()

    def score_rounds(self, rounds: Records) -> None:
        super().score_rounds(rounds)
        if self.rounds >= ROUNDS:
            self.end_run("Finished")

    def changes(self) -> list[str]:
        """What the opponents have made of this player, in a few sentences."""
        self.refresh_report()
        if not self.report or not self.report.rounds:
            return ["Too little play to learn from."]
        change, known = self.report.strength - self._first_strength, self.report.known_turns
        strength = "grew fiercer" if change > LEAST_CHANGE else "eased off" if change < -LEAST_CHANGE else ""
        return [
            f"The ghosts {strength or 'kept their strength'}.",
            *[f"They know your turn at {known} place{'s' * (known > 1)}."] * bool(known),
            *(f"{note}." for note in self.report.learned[:1]),
        ]

    def _count_turn(self) -> Point:
        """Judges the choice that the last tick made, if it left a junction. Returns the player's cell."""
        world, state = self.match.world, self.match.state
        at = world.describe(state).player
        if self._junction and at != self._junction[0]:
            self.turns += 1
            self.predicted += at == self._junction[1]
            self.guessed += 1 / self._junction[2]
        ways_on, route = (
            (world.legal_moves(state) & ~(1 << STAY)).bit_count() - 1,
            self.match.forecast().route,
        )
        is_choosing = ways_on > 1 and route and not self.match.round_over
        self._junction = (at, route[0][:2], ways_on) if is_choosing else None
        return at
