"""The files that a headless run leaves behind."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from preyground.errors import UserError
from preyground.files import check_outputs
from preyground.lab.run import Runner
from preyground.lab.summary import write_log
from preyground.match.build import world_of
from preyground.match.modes.base import Mode
from preyground.match.saving.saver import Saver
from preyground.match.setup import Setup
from preyground.plugins import Plugin
from preyground.store.teams import save_team


class RunOutputs:
    """Call `check` before any work, `follow` before the first tick, and `save` at the end."""

    def __init__(self, log: Path | None, team: Path | None, record: Path | None, trace: Path | None) -> None:
        self.log, self.team, self.record, self.trace = log, team, record, trace

    def check(self, setup: Setup) -> None:
        if self.team and isinstance(setup.opponents, Plugin):
            raise UserError(
                f"'{setup.opponents}' is a plug-in, and has no weights to save. Leave out --save-team."
            )
        inputs = setup.input_files()
        others = {"--log": self.log, "--record": self.record, "--trace": self.trace}
        check_outputs(others, inputs)
        inputs.pop("--opponents", None)  # a team may be saved over the one that it began as
        check_outputs({**others, "--save-team": self.team}, inputs)

    def follow(self, mode: Mode) -> None:
        self._saver = Saver(mode, self.record, self.trace)

    def save(self, runner: Runner, command: str) -> tuple[list[str], list[str]]:
        """Returns warnings, and the errors of the files that failed: one full disk costs no other file."""
        saves: list[Callable[[], str | None]] = []
        if (path := self.team) and runner.finished and runner.played.last:
            stage, team = runner.played.last
            world = world_of(replace(runner.mode.setup, stage=stage))
            saves.append(lambda: save_team(path, world, team, command))
        if (log := self.log) and runner.finished:
            saves.append(lambda: write_log(log, runner.log_rows()))
        metric = None if runner.metric == runner.mode.metric else runner.metric
        saves += [lambda: self._saver.save_recording(metric, runner.findings()), self._saver.save_trace]
        warnings: list[str] = []
        errors: list[str] = []
        for save in saves:
            try:
                warnings += filter(None, [save()])
            except UserError as error:
                errors.append(str(error))
        return warnings, errors
