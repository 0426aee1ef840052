"""Builds the matches that a mode plays, one for each stage, and keeps their profile, recording and trace."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from preyground.learning.learner import Learner, Snapshot
from preyground.match.build import build_learner, build_match, open_world
from preyground.match.controllers import Prey, find_prey
from preyground.match.match import Match
from preyground.match.options import changed
from preyground.match.profiles import recall, remember
from preyground.match.recording.recorder import Recorder
from preyground.match.recording.trace import Tracer
from preyground.match.setup import HUMAN, Setup
from preyground.store.personal import PersonalFile
from preyground.store.profiles import Profile
from preyground.worlds.contract.game import RoundKind
from preyground.worlds.contract.world import World
from preyground.worlds.engine.stage import Stage


class MatchSeries:
    """`match` is the match being played. `next_stage` replaces it."""

    def __init__(
        self,
        setup: Setup,
        profile: PersonalFile[Profile] | None = None,
        record: Path | None = None,
        trace: Path | None = None,
        start: Callable[[World], Snapshot | None] = lambda world: None,
    ) -> None:
        """With no profile, `start` gives what the learner knows at first."""
        self.setup, self._profile = setup, profile
        self._record, self._recorder = record, Recorder() if record else None
        self._run_recorder = Recorder() if setup.is_human else None  # for the recent replays
        self.first_stage = setup.stage
        self._tracer = Tracer(trace) if trace else None
        world = open_world(setup)
        self._initial = recall(profile, world) if profile else start(world)
        self._follow(build_match(setup, world, start=self._initial))
        self._first_player = self.match.prey  # it stays on offer, even if it came from a file

    @property
    def player_names(self) -> list[str]:
        """Everyone who can take over the controls without a wait for another kernel."""
        return list(dict.fromkeys([HUMAN, *self.match.world.game.plain_bots, self._first_player.name]))

    def find_player(self, name: str) -> Prey:
        if name == self._first_player.name:
            return self._first_player
        return find_prey(self.match.world, changed(self.setup, player=name))

    def initial_learner(self) -> Learner:
        """A new learner, as it was when the series began."""
        return build_learner(self.setup, self.match.world, self._initial)

    def next_stage(self, stage: Stage, learner: Learner) -> Match:
        """Starts full games on `stage` with the same controllers, keeping what `learner` has learned."""
        self.setup, last = replace(self.setup, stage=stage, round_kind=RoundKind.FULL), self.match
        world = open_world(self.setup)
        learner = build_learner(self.setup, world, learner.snapshot())
        self._follow(
            Match(world, last.prey, learner, last.seed, int(last.clock["game"]), last.opponents_plugin)
        )
        return self.match

    def start_afresh(self, stage: Stage, seed: int, start: Snapshot | None) -> Match:
        """Begins another run, with opponents that know only what is in `start`."""
        self.setup, last = replace(self.setup, stage=stage, seed=seed), self.match
        world = open_world(self.setup)
        self._run_recorder = Recorder() if last.prey.name == HUMAN else None
        self._follow(
            Match(world, last.prey, build_learner(self.setup, world, start), seed, 0, last.opponents_plugin)
        )
        return self.match

    @property
    def recorders(self) -> list[Recorder]:
        return [recorder for recorder in (self._recorder, self._run_recorder) if recorder]

    def save_run(self, path: Path) -> None:
        """Writes the recording of a person's latest run."""
        assert self._run_recorder
        self._run_recorder.save(path)

    @property
    def has_run_recording(self) -> bool:
        return self._run_recorder is not None

    def save_recording(self, findings: dict[str, Any] | None = None) -> str | None:
        """Returns a warning for the user if there is one."""
        return self._recorder.save(self._record, None, findings) if self._recorder and self._record else None

    def save_profile(self, learner: Learner, is_leaving: bool = False) -> None:
        if self._profile:
            if is_leaving:
                learner.catch_up()
            remember(self._profile, self.match.world, learner.snapshot())

    def detach_profile(self) -> None:
        """Nothing more is saved to the profile."""
        self._profile = None

    def save_outputs(self, findings: dict[str, Any] | None = None) -> list[str]:
        """Writes the recording and the trace, and returns any warnings for the user."""
        return list(
            filter(None, [self.save_recording(findings), self._tracer.save() if self._tracer else None])
        )

    def _follow(self, match: Match) -> None:
        self.match = match
        for recorder in self.recorders:
            recorder.follow(match, self.setup.opponents_title)
        if self._tracer:
            match.observers.append(self._tracer)
