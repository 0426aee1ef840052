"""The files that a headless run leaves behind."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from preyground.errors import UserError
from preyground.files import check_outputs
from preyground.interest import Metric
from preyground.lab.summary import write_log
from preyground.match.match import Match
from preyground.match.recording.recorder import Recorder
from preyground.match.recording.trace import Tracer
from preyground.match.setup import Setup
from preyground.plugins import Plugin
from preyground.store.teams import save_team
from preyground.worlds.engine.state import Records


class RunOutputs:
    """Call `check` before any work, `follow` before the first tick, and `save` at the end."""

    def __init__(self, log: Path | None, team: Path | None, record: Path | None, trace: Path | None) -> None:
        self.log, self.team, self.record, self.trace = log, team, record, trace
        self._recorder: Recorder | None = None
        self._tracer: Tracer | None = None

    def check(self, setup: Setup) -> None:
        if self.team and isinstance(setup.opponents, Plugin):
            raise UserError(
                f"'{setup.opponents}' is a plug-in, and has no weights to save. Leave out --save-team."
            )
        inputs, others = (
            setup.input_files(),
            {"--log": self.log, "--record": self.record, "--trace": self.trace},
        )
        check_outputs(others, inputs)
        inputs.pop("--opponents", None)  # a team may be saved over the one that it began as
        check_outputs({**others, "--save-team": self.team}, inputs)

    def follow(self, match: Match, setup: Setup) -> None:
        if self.record:
            self._recorder = Recorder()
            self._recorder.follow(match, setup.opponents_title)
        if self.trace:
            self._tracer = Tracer(self.trace)
            match.observers.append(self._tracer)

    def save(
        self, match: Match, rounds: Records, metric: Metric, findings: dict[str, Any], command: str
    ) -> tuple[list[str], list[str]]:
        """Returns warnings, and the errors of the files that failed: one full disk costs no other file."""
        saves: list[Callable[[], str | None]] = []
        has_whole_game = rounds["game_over"].any()
        if (team := self.team) and has_whole_game:
            saves.append(lambda: save_team(team, match.world, match.learner.team, command))
        if (log := self.log) and has_whole_game:
            saves.append(lambda: write_log(log, rounds, metric))
        if (recorder := self._recorder) and (record := self.record):
            saves.append(lambda: recorder.save(record, metric, findings))
        if self._tracer:
            saves.append(self._tracer.save)
        warnings: list[str] = []
        errors: list[str] = []
        for save in saves:
            try:
                warnings += filter(None, [save()])
            except UserError as error:
                errors.append(str(error))
        return warnings, errors
