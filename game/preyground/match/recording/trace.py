"""Writes a trace: a CSV row a step, with where everyone stood and the move that the player then made."""

import csv
import io
import re
import tempfile
import weakref
from hashlib import sha256
from pathlib import Path
from typing import Final

from preyground.files import is_stream, replacing, write_text
from preyground.store.traces import COLUMNS, OPPONENT_COLUMNS
from preyground.worlds.contract.world import AWAY, World
from preyground.worlds.engine.moves import MOVES
from preyground.worlds.engine.state import OUTCOMES, PLAYING, State

_LAST_COLUMNS: Final = ("score", "outcome")  # as the step left them


class Tracer:
    """An observer of any number of matches in turn. Each `save` writes all that it has seen."""

    def __init__(self, path: Path) -> None:
        self.path = path
        # The header depends on the stage with the most opponents, so the rows wait here.
        self._spool = tempfile.TemporaryFile("w+", encoding="utf-8", newline="")  # noqa: SIM115
        weakref.finalize(self, self._spool.close)
        self._rows = csv.writer(self._spool)
        self._most_opponents = 0
        self._stage_files: dict[str, str] = {}  # the name of each text that is not shipped
        self._game = self._round = self._game_seen = -1
        self._state: State | None = None
        self._begun: tuple[list[object], list[object]] | None = None  # the columns around `move`

    def before_tick(self, world: World, state: State) -> None:
        clock = state.clock[0]
        if clock["mid_step"]:
            return
        if not clock["tick"]:
            if state is not self._state or clock["game"] != self._game_seen:
                self._game, self._round = self._game + 1, -1
            self._state, self._game_seen, self._round = state, int(clock["game"]), self._round + 1
        view, (level, part) = world.describe(state), world.level(state)
        opponents: list[object] = []
        for place, condition in zip(view.opponents, world.opponent_states(state), strict=True):
            opponents += [*(("", "") if condition == AWAY else place), condition]
        first = [
            self._game,
            self._round,
            level,
            int(clock["step"]),
            self._stage_name(world, part),
            *view.player,
        ]
        self._begun = (first, opponents)
        self._most_opponents = max(self._most_opponents, world.opponent_count)

    def after_tick(self, world: World, state: State) -> None:
        clock = state.clock[0]
        is_over = clock["outcome"] != PLAYING
        if self._begun and (is_over or not clock["mid_step"]):
            (first, opponents), self._begun = self._begun, None
            last = (clock["score"], OUTCOMES[clock["outcome"]] if is_over else "")
            self._rows.writerow([*first, MOVES[clock["move"]], *opponents, *last])

    def save(self) -> str | None:
        """Returns a warning for the user if there is one."""
        if not self._spool.tell():
            return f"Nothing was played, so '{self.path}' was not written."
        for text, name in self._stage_files.items():
            if not is_stream(self.path):
                write_text(self.path.with_name(name), text)
        self._spool.seek(0)
        try:
            self._write_rows()
        finally:
            self._spool.seek(0, io.SEEK_END)
        return None

    def _write_rows(self) -> None:
        seats = range(self._most_opponents)
        opponents = [f"opponent_{seat}_{column}" for seat in seats for column in OPPONENT_COLUMNS]
        header, cut = [*COLUMNS, *opponents, *_LAST_COLUMNS], -len(_LAST_COLUMNS)
        with replacing(self.path) as file:
            text = io.TextIOWrapper(file, encoding="utf-8", newline="")
            rows = csv.writer(text, lineterminator="\n")
            rows.writerow(header)
            for row in csv.reader(self._spool):
                absent = ["", "", AWAY] * ((len(header) - len(row)) // len(OPPONENT_COLUMNS))
                rows.writerow([*row[:cut], *absent, *row[cut:]])
            text.detach()

    def _stage_name(self, world: World, part: int) -> str:
        """A shipped stage's name, or that of the copy which is written beside the trace."""
        stage = world.options.stage
        if stage.is_shipped:
            return world.game.stage_parts(stage.name)[part]
        text = stage.texts[part]
        if text not in self._stage_files:
            # Letters and digits alone, so that no spreadsheet takes the name for a formula.
            stem = "-".join(re.findall(r"[^\W_]+", Path(stage.name).stem))[:40] or "stage"
            self._stage_files[text] = (
                f"{stem}-{sha256(text.encode()).hexdigest()[:8]}{world.game.stage_suffix}"
            )
        return self._stage_files[text]
