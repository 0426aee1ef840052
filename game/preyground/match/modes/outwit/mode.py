"""A run of Outwit. The world keeps its clock and its score, so this only reports them and ends the run."""

from collections import deque
from dataclasses import replace
from typing import Final, cast

from preyground.learning.trait_oll.family import NemesisInRun, TraitBirth
from preyground.learning.trait_oll.learner import TraitOll
from preyground.match.match import Match
from preyground.match.mode_kind import RunFigures
from preyground.match.modes.base import Mode
from preyground.match.modes.outwit.career.career_run import CareerRun
from preyground.match.modes.outwit.career.unlocks import starts_level
from preyground.match.modes.outwit.figures import run_figures
from preyground.match.modes.outwit.ranks import rank_for
from preyground.match.modes.result import Part, RunResult
from preyground.match.modes.status import Control, HudPart, Notice, NoticeKind, OutwitStatus, Status
from preyground.store import scores as tables
from preyground.store.careers import Career
from preyground.worlds.contract.events import EventKind
from preyground.worlds.engine.moves import STAY
from preyground.worlds.engine.state import Records
from preyground.worlds.outwit.world.base import OutwitWorld
from preyground.worlds.outwit.world.status import RunStatus

SOURCE_LABELS: Final = ("Food", "Fake-outs", "Opponents eaten", "Escapes", "Weaknesses hit")
DIRECTORS_FIRST_STRENGTH: Final = 0.5  # its hunters grow from this to their fiercest as the clock runs down
NEWS_SECONDS: Final = 4  # at least, between announcements of what the player has earned
TRIUMPH_SECONDS, TRIUMPH_SPEED = 0.3, 0.3  # the slow motion that follows the eating of a nemesis


class Outwit(Mode):
    controls = Control.OVERLAYS | Control.SAVE_TEAM
    hud = HudPart.LEARNING_PANEL
    career_run: CareerRun | None = None  # if its runs count towards a career

    @property
    def world(self) -> OutwitWorld:
        return cast(OutwitWorld, self.match.world)

    @property
    def run(self) -> RunStatus:
        return self.world.status(self.match.state)

    @property
    def births(self) -> list[TraitBirth]:
        return self.learner.family if isinstance(self.learner, TraitOll) else []

    @property
    def nemesis(self) -> NemesisInRun | None:
        return self.learner.nemesis if isinstance(self.learner, TraitOll) else None

    # The course of a run.

    def follow_career(self, career: Career) -> None:
        """Call before the first tick. Custom runs earn nothing, as one could be made as easy as you like."""
        if self.table != tables.CUSTOM:
            self.career_run = CareerRun(career, self.match, brings_nemesis=not starts_level(self.setup))

    def reset_run(self, seed: int) -> None:
        super().reset_run(seed)
        self.unpaid_fake_outs = 0  # made while the player was not eating
        self.commands = bytearray()  # a person's, one a tick, for a challenge
        self._news: deque[str] = deque()
        self._quiet_until = 0.0

    def tick(self, command: int = STAY) -> None:
        super().tick(command)
        self.commands.append(command)
        events = self.match.events()
        self.unpaid_fake_outs += sum(each.kind is EventKind.FAKE_OUT and not each.points for each in events)

    def enter(self, match: Match) -> None:
        super().enter(match)
        self._set_directors_strength()
        if self.career_run:
            self.follow_career(self.career_run.career)

    def after_play(self) -> None:
        if self.career_run:
            self._news += self.career_run.follow()
        if self._news and self.run.seconds >= self._quiet_until:
            self._quiet_until = self.run.seconds + NEWS_SECONDS
            self.notices.append(Notice(self._news.popleft(), NoticeKind.PROMOTION))
        super().after_play()

    def end_run(self, ending: str) -> None:
        if self.career_run and not self.ending:
            self.career_run.end()
        super().end_run(ending)

    @property
    def speed(self) -> float:
        eaten_at = self.nemesis.eaten_at if self.nemesis and not self.match.round_over else None
        return TRIUMPH_SPEED if eaten_at and self.run.seconds < eaten_at + TRIUMPH_SECONDS else 1.0

    def score_rounds(self, rounds: Records) -> None:
        super().score_rounds(rounds)
        self.refresh_report()
        self._set_directors_strength()
        if rounds["game_over"][-1]:
            self.learner.interrupt()
            self.end_run("Time is up")

    def restart(self) -> None:
        """Each run begins with the first team again, so that its score compares with others'."""
        self.begin_run(self.run_number + 1, self._start)

    def _set_directors_strength(self) -> None:
        self.learner.set_strength(DIRECTORS_FIRST_STRENGTH + (1 - DIRECTORS_FIRST_STRENGTH) * self._elapsed)

    @property
    def _elapsed(self) -> float:
        return 1 - self.run.seconds_left / self.world.settings.seconds

    # What there is to show.

    @property
    def table(self) -> str:
        setup = self.setup
        is_usual_team = setup.learner == TraitOll.name and setup.opponents in setup.mode_kind.teams
        if not (setup.is_standard and setup.has_generated_stage and is_usual_team):
            return tables.CUSTOM
        return tables.DAILY if setup.day else tables.OUTWIT

    def status(self) -> Status:
        run, learner = self.run, self.learner
        traits = tuple(self.world.traits_on_field(self.match.state).tolist())
        evolves = isinstance(learner, TraitOll)
        trials = (
            tuple(learner.trials) if isinstance(learner, TraitOll) and learner.is_trying_children else None
        )
        status, day = super().status(), self.setup.day
        return replace(
            status,
            caption=f"{status.caption} · " + (f"daily run of {day}" if day else f"seed {self.match.seed}"),
            multiplier=run.multiplier,
            outwit=OutwitStatus(run, traits, tuple(self.births), evolves, trials, nemesis=self.nemesis),
            seconds_left=run.seconds_left,
            pressure=self._elapsed,
            rank=rank_for(self.setup.game, run.score),
        )

    def make_result(self) -> RunResult:
        run = self.run
        parts = [Part(label, *source) for label, source in zip(SOURCE_LABELS, run.sources, strict=True)]
        return replace(super().make_result(), parts=[part for part in parts if part.times])

    def run_figures(self) -> RunFigures:
        traits = self.learner.team.traits.tolist() or [0] * self.world.opponent_count
        return run_figures(self.run, traits, self.births, self.learner.replacements)
