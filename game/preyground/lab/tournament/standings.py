"""A league's results: as plain values for `--json`, and as tables.

A forfeited game counts as the worst result for the side at fault: no points and a catch for a bot, and no
catch for a team. It is left out of the other side's figures.
"""

from collections.abc import Iterator, Sequence
from math import isfinite
from pathlib import Path
from statistics import fmean
from typing import Any, Final, NamedTuple

from preyground.files import storable
from preyground.lab import stats
from preyground.lab.experiments.context import grouped
from preyground.lab.table_page import Link, TextTable, write_page
from preyground.lab.tournament.entrants import BOT, TEAM, Entrant
from preyground.lab.tournament.league import League
from preyground.lab.tournament.pairing import Forfeit, Played, Result

PAGE: Final = "ranking.html"
LONGEST_REASON: Final = 600  # letters
NO_SANDBOX: Final = "The limits on time and memory are not a security sandbox. Run only code that you trust."
_FORFEITS: Final = (
    "A fault forfeits one game. It counts as no points and a catch for a bot at fault, and as no catch for a "
    "team at fault. It is left out of the other side's figures."
)
_NOT_RANKED: Final = "These finished no game. A file enters as a team only if its class is named Opponents."

Row = dict[str, Any]


class Counted(NamedTuple):
    """A game, as it counts for one side."""

    number: int
    score: int | None  # None where a team forfeited
    catch_rate: float
    is_forfeit: bool = False


def standings(league: League) -> Row:
    """What `--json` prints. The games of entrants that failed count for nobody."""
    entrants = [*league.bots, *league.teams]
    counted: dict[Entrant, list[Counted]] = {
        each: [] for each in entrants if league.has_finished_a_game(each)
    }
    grid = []
    for pair in ((bot, team) for bot in league.bots for team in league.teams):
        if pair in league.results and all(each in counted for each in pair):
            grid.append({"bot": pair[0].name, "team": pair[1].name, **_cell(league.results[pair])})
            for entrant in pair:
                counted[entrant] += _counted(league.results[pair], entrant.side)
    bots, teams = ({each: own for each, own in counted.items() if each.side == side} for side in (BOT, TEAM))
    failed, faults = [], []
    for entrant in entrants:
        forfeits, named = league.forfeits_of(entrant), {"name": entrant.name, "side": entrant.side}
        if entrant in counted and forfeits:
            faults.append(named | {"forfeits": len(forfeits), "reason": _brief(forfeits[0].reason)})
        elif forfeits:
            failed.append(named | {"reason": _brief(forfeits[0].reason)})
        elif entrant not in counted and league.results_of(entrant):
            failed.append(named | {"reason": "It made no fault, but no opponent finished a game with it."})
    return {
        "game": league.setup.game,
        "games": league.games,
        "ranking": _bot_ranking(league, bots),
        "opponents_ranking": _team_ranking(teams),
        "grid": grid,
        "faults": faults,
        "failed": failed,
    }


def _counted(results: Sequence[Result], side: str) -> Iterator[Counted]:
    for number, result in enumerate(results):
        if isinstance(result, Played):
            yield Counted(number, result.score, result.catch_rate)
        elif result.side == side:
            yield Counted(number, 0, 1.0, True) if side == BOT else Counted(number, None, 0.0, True)


def _cell(results: Sequence[Result]) -> Row:
    """The means are of the games that were finished."""
    played = [each for each in results if isinstance(each, Played)]
    at_fault = [each.side for each in results if isinstance(each, Forfeit)]
    return {
        "finished": len(played),
        "mean_score": fmean(each.score for each in played) if played else None,
        "catch_rate": fmean(each.catch_rate for each in played) if played else None,
        "bot_forfeits": at_fault.count(BOT),
        "team_forfeits": at_fault.count(TEAM),
    }


def _bot_ranking(league: League, bots: dict[Entrant, list[Counted]]) -> list[Row]:
    best = {bot: max(game.score or 0 for game in games) for bot, games in bots.items()}
    limits = stats.Limits(0, max(best.values(), default=0))  # an unseen game may be as good as anyone's best
    rows = [
        {
            "name": bot.name,
            **_mean(
                ("mean_score", "score_low", "score_high"), [(g.number, g.score or 0) for g in games], limits
            ),
            "best_score": best[bot],
            "catch_rate": fmean(game.catch_rate for game in games),
            "forfeits": sum(game.is_forfeit for game in games),
            "replay": league.replays[bot],
        }
        for bot, games in bots.items()
    ]
    return _ranked(rows, "mean_score")


def _team_ranking(teams: dict[Entrant, list[Counted]]) -> list[Row]:
    keys = ("catch_rate", "catch_rate_low", "catch_rate_high")
    rows = [
        {
            "name": team.name,
            **_mean(keys, [(game.number, game.catch_rate) for game in games], stats.UNIT),
            "mean_score": fmean(game.score for game in games if game.score is not None),
            "forfeits": sum(game.is_forfeit for game in games),
        }
        for team, games in teams.items()
    ]
    return _ranked(rows, "catch_rate")


def _mean(keys: Sequence[str], values: Sequence[tuple[int, float]], limits: stats.Limits) -> Row:
    """With its interval. Games of the same number share their seed, so together they give one value."""
    mean, seeds = fmean(value for _, value in values), grouped(values, lambda each: each[0]).values()
    interval = stats.mean((fmean(value for _, value in seed) for seed in seeds), limits, min(map(len, seeds)))
    numbers = mean, min(interval.low, mean), max(interval.high, mean)
    return {key: number if isfinite(number) else None for key, number in zip(keys, numbers, strict=True)}


def _ranked(rows: Sequence[Row], key: str) -> list[Row]:
    """Highest first. Equals share a rank."""
    ordered = sorted(rows, key=lambda row: (-row[key], row["name"]))
    return [{"rank": 1 + sum(other[key] > row[key] for other in rows), **row} for row in ordered]


def _brief(reason: str) -> str:
    half = LONGEST_REASON // 2
    return storable(reason if len(reason) <= LONGEST_REASON else f"{reason[:half]} ... {reason[-half:]}")


def tables(results: Row) -> list[TextTable]:
    """Those that have rows, without the grid, which is too wide for a terminal."""

    def interval(row: Row, key: str, style: str) -> str:
        return (
            ""
            if row[f"{key}_low"] is None
            else f"{row[f'{key}_low']:{style}} to {row[f'{key}_high']:{style}}"
        )

    bots = [
        (
            *(str(row["rank"]), row["name"], f"{row['mean_score']:,.0f}", interval(row, "score", ",.0f")),
            *(
                f"{row['catch_rate']:.0%}",
                str(row["forfeits"]),
                Link(f"{row['best_score']:,}", row["replay"]),
            ),
        )
        for row in results["ranking"]
    ]
    teams = [
        (
            *(str(row["rank"]), row["name"], f"{row['catch_rate']:.0%}", interval(row, "catch_rate", ".0%")),
            *(f"{row['mean_score']:,.0f}", str(row["forfeits"])),
        )
        for row in results["opponents_ranking"]
    ]
    faults = [(row["name"], row["side"], str(row["forfeits"]), row["reason"]) for row in results["faults"]]
    failed = [(row["name"], row["side"], row["reason"]) for row in results["failed"]]
    note = "Where intervals overlap, more games may change the order. Watch a game with `preyground replay`."
    every = [
        TextTable(
            "Bots",
            ("Rank", "Bot", "Mean score", "95% interval", "Caught", "Forfeits", "Best game"),
            bots,
            note,
        ),
        TextTable("Teams", ("Rank", "Team", "Catch rate", "95% interval", "Bots' score", "Forfeits"), teams),
        TextTable("Faults", ("Name", "Side", "Forfeits", "First fault"), faults, _FORFEITS),
        TextTable("Not ranked", ("Name", "Side", "Why"), failed, _NOT_RANKED),
    ]
    return [table for table in every if table.rows]


def grid_table(results: Row) -> TextTable:
    cells = {(cell["bot"], cell["team"]): cell for cell in results["grid"]}
    teams = [row["name"] for row in results["opponents_ranking"]]

    def words(cell: Row) -> str:
        lines = [f"{cell['mean_score']:,.0f}", f"{cell['catch_rate']:.0%}"] if cell.get("finished") else []
        lines += [f"{side} -{count}" for side in (BOT, TEAM) if (count := cell.get(f"{side}_forfeits"))]
        return "\n".join(lines)

    rows = [
        (row["name"], *(words(cells.get((row["name"], team), {})) for team in teams))
        for row in results["ranking"]
    ]
    note = (
        "The bot's mean score and the team's catch rate, in the games that were finished. "
        '"bot -2" means that the bot forfeited two.'
    )
    return TextTable("Every pairing", ("Bot", *teams), rows, note, "grid")


def write_standings(path: Path, title: str, league: League, results: Row) -> None:
    setup = league.setup
    about = (
        f"{league.games:,} games for each pair of a bot and a team, on {setup.stage.name}, seed {setup.seed}."
    )
    write_page(
        path,
        title,
        f"{about} {NO_SANDBOX}",
        [*tables(results), *[grid_table(results)] * bool(results["grid"])],
    )
