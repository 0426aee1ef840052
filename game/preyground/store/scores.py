"""The best runs of each game, in a table for each mode."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime, timedelta
from typing import Annotated, Final

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from preyground.store.documents import Document
from preyground.store.personal import PersonalFile, Warn
from preyground.worlds.registry import GAMES

FORMAT: Final = 3  # format 1 had one table a game, and no names; format 2 had Outwit's earlier rules
PLACES: Final = 10
OUTWIT, DAILY, CLASSIC, CUSTOM, TALK = "outwit", "daily", "classic", "custom", "talk"
TABLES: Final = {OUTWIT: "Outwit", DAILY: "Daily", CLASSIC: "Classic", CUSTOM: "Custom", TALK: "Talk"}
# Runs of Outwit under its earlier rules are listed apart. Nothing enters these tables any more.
EARLIER_OUTWIT, EARLIER_CUSTOM = "earlier_outwit", "earlier_custom"
EARLIER_TABLES: Final = {EARLIER_OUTWIT: "Old Outwit", EARLIER_CUSTOM: "Old Custom"}
_EARLIER_STAGES: Final = re.compile(r"Maze \d+|Lawn|Paddock|Orchard|Alley|Market|Courtyard|Docks|Pound")

Count = Annotated[int, Meta(ge=0, lt=10**12)]


def daily_date() -> date:
    """The day of the daily run. It turns at midnight UTC, so that everyone has the same run at once."""
    return datetime.now(UTC).date()


class Score(Struct, frozen=True):
    points: Count
    rounds_won: Count
    stage: str
    opponents: str
    date: str
    name: str = ""
    difficulty: str = ""
    table: str = CLASSIC
    speed: Annotated[int, Meta(ge=1, le=1000)] = 100  # the Game speed setting, in percent
    earlier_rules: bool = False  # it is a run of Outwit as it was before it had tools and traits

    def is_in(self, table: str, day: str = "") -> bool:
        """Daily and Talk hold one day's runs, by default today's. A daily run counts in Outwit's too."""
        if self.earlier_rules:
            return table == (EARLIER_CUSTOM if self.table == CUSTOM else EARLIER_OUTWIT)
        if table in (DAILY, TALK):
            return (self.table, self.date) == (table, day or _today(table))
        return self.table == table or (self.table, table) == (DAILY, OUTWIT)


class ScoresFile(Document, kw_only=True):
    kind: str = "scores"
    format: int = FORMAT
    games: dict[str, list[Score]] = field(default_factory=dict)
    last_name: str = ""


class HighScores:
    def __init__(self, warn: Warn) -> None:
        self.warn = warn
        self._file = PersonalFile("scores.json", ScoresFile, warn)
        self._stored = _migrated(self._file.load())

    @property
    def last_name(self) -> str:
        """The name that was last given to a score."""
        return self._stored.last_name

    def table(self, game: str, table: str = CLASSIC, day: str = "") -> list[Score]:
        scores = [score for score in self._stored.games.get(game, []) if score.is_in(table, day)]
        return sorted(scores, key=lambda score: -score.points)[:PLACES]

    def best(self, game: str, table: str = CLASSIC) -> int:
        return max((score.points for score in self.table(game, table)), default=0)

    def daily_streak(self) -> int:
        """The days in a row with a daily run. Yesterday's streak lasts until today is over."""
        played = {
            each.date for scores in self._stored.games.values() for each in scores if each.table == DAILY
        }
        today = daily_date()
        last, streak = today if today.isoformat() in played else today - timedelta(1), 0
        while (last - timedelta(streak)).isoformat() in played:
            streak += 1
        return streak

    def add(self, game: str, score: Score) -> int | None:
        """Its place in its table, counted from 1, if it is good enough for one."""
        with self._editing() as stored:
            place = sum(other.points >= score.points for other in self.table(game, score.table, score.date))
            if place >= PLACES or not score.points:
                return None
            stored.games[game] = _best_of_each_table([*stored.games.get(game, []), score])
        return place + 1

    def rename(self, game: str, score: Score, name: str) -> Score:
        """Gives a name to a score that was added, and returns it as it now stands."""
        with self._editing() as stored:
            renamed, scores = replace(score, name=name), stored.games.get(game, [])
            if score in scores:
                scores[scores.index(score)] = renamed
            stored.last_name = name
        return renamed

    @contextmanager
    def _editing(self) -> Iterator[ScoresFile]:
        """The file as it is now, with other windows' scores, and any of ours that could not be saved."""
        unsaved = {} if self._file.is_saved else self._stored.games
        with self._file.editing() as stored:
            self._stored = _migrated(stored)
            for game, scores in unsaved.items():
                ours = {replace(score, name="") for score in scores}  # we may have renamed one
                others = [each for each in stored.games.get(game, []) if replace(each, name="") not in ours]
                stored.games[game] = [*scores, *others]
            yield stored


def _today(table: str) -> str:
    return (daily_date() if table == DAILY else date.today()).isoformat()


def _best_of_each_table(scores: list[Score]) -> list[Score]:
    """Each day has its own Daily and Talk tables, which stay in the file when the day is over."""
    kept: list[Score] = []
    counts: Counter[tuple[str, str]] = Counter()
    for score in sorted(scores, key=lambda score: -score.points):
        table = (score.table, score.date if score.table in (DAILY, TALK) else "")
        counts[table] += not score.earlier_rules
        if score.earlier_rules or counts[table] <= PLACES:
            kept.append(score)
    return kept


def _migrated(stored: ScoresFile) -> ScoresFile:
    """Moves format 1's scores from users' own stages to the custom table, and marks format 2's of Outwit."""
    if stored.format == 2:
        for name, scores in stored.games.items():
            stored.games[name] = [replace(score, earlier_rules=_was_outwit(score)) for score in scores]
    if stored.format == 1:
        for name in GAMES.keys() & stored.games.keys():
            stored.games[name] = [
                score if score.stage in GAMES[name].stages else replace(score, table=CUSTOM)
                for score in stored.games[name]
            ]
    stored.format = FORMAT
    return stored


def _was_outwit(score: Score) -> bool:
    """Format 2 did not name the mode of a custom run, but a generated stage gives Outwit away."""
    if score.table == CUSTOM:
        return bool(_EARLIER_STAGES.fullmatch(score.stage))
    return score.table in (OUTWIT, DAILY)
