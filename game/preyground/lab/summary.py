"""A run's log of games, and a team's figures on fresh ones."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Final

import numpy as np

from preyground.files import replacing
from preyground.interest import Metric
from preyground.learning.measures import Summary, summarise
from preyground.learning.rollouts import play_rounds
from preyground.learning.seeds import derive_seed
from preyground.worlds.contract.world import World
from preyground.worlds.engine.seats import Player, Team
from preyground.worlds.engine.state import OUTCOMES, Records, round_entropies

LOG_COLUMNS: Final = ("game", "outcome", "lifetime", "entropy", "score")


def assess_team(world: World, team: Team, player: Player, metric: Metric, seed: int, rounds: int) -> Summary:
    """A frozen team's figures on fresh games: no run or training with this seed plays them."""
    played = play_rounds(world, world.admit(team), player, derive_seed(seed, "fresh"), rounds)
    return summarise(world, played, metric)


def tally_games(rounds: Records, metric: Metric) -> Iterator[dict[str, str | float]]:
    """A row a finished game. A game of several rounds has its last outcome, mean H_n, and totals."""
    lasts = np.flatnonzero(rounds["game_over"])
    firsts = np.concatenate([[0], lasts[:-1] + 1])
    rounds = rounds[: lasts[-1] + 1]
    columns = (
        map(int, rounds["game"][lasts]),
        (OUTCOMES[outcome] for outcome in rounds["outcome"][lasts]),
        map(int, np.add.reduceat(rounds["lifetime"], firsts)),
        map(float, np.add.reduceat(round_entropies(rounds, metric), firsts) / (lasts - firsts + 1)),
        map(int, np.add.reduceat(rounds["score"], firsts)),
    )
    return (dict(zip(LOG_COLUMNS, row, strict=True)) for row in zip(*columns, strict=True))


def write_log(path: Path, rows: Iterable[Mapping[str, object]]) -> None:
    with replacing(path) as file:
        for number, row in enumerate(rows):
            for cells in [row, row.values()] if number == 0 else [row.values()]:
                file.write(f"{','.join(map(str, cells))}\n".encode())
