"""Schedules the pairings, and keeps their results."""

import shutil
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

from preyground.files import replacing
from preyground.lab.jobs import Pool
from preyground.lab.limits import Limits, load_kernels
from preyground.lab.tournament.entrants import BOT, TEAM, Entrant, numbered
from preyground.lab.tournament.pairing import Forfeit, Pairing, Played, Result, has_given_up
from preyground.match.build import world_of
from preyground.match.setup import Setup
from preyground.plugins import Plugin
from preyground.worlds.registry import GAMES

REPLAYS: Final = "replays"
# By default a pairing has as many games as give each entrant about GAMES_AN_ENTRANT, within these bounds.
FEWEST_GAMES, MOST_GAMES, GAMES_AN_ENTRANT = 10, 50, 150
# An entrant that has finished no game is withdrawn once it has given up this many pairings for time.
PAIRINGS_TO_WITHDRAW: Final = 2

Pair = tuple[Entrant, Entrant]  # a bot and a team


class League:
    """The game's default bot or team stands in where a folder has none, or none that can play."""

    def __init__(
        self,
        setup: Setup,
        bots: Sequence[Entrant],
        teams: Sequence[Entrant],
        games: int | None,
        enters_team: bool,
    ) -> None:
        """With `enters_team`, the setup's team is one more entrant, and nothing stands in for it."""
        self.setup, self._enters_team = setup, enters_team
        bot = GAMES[setup.game].default_bot
        self._default_bot = Entrant(BOT, numbered([*(each.name for each in bots), bot])[-1], bot)
        team_name = numbered([*(each.name for each in teams), setup.opponents_title])[-1]
        self._default_team = Entrant(TEAM, team_name, setup.opponents)
        self.bots = list(bots) or [self._default_bot]
        self.teams = [*teams, self._default_team] if enters_team or not teams else list(teams)
        fewest_opponents = min(len(self.bots), len(self.teams))
        self.games = games or min(max(GAMES_AN_ENTRANT // fewest_opponents, FEWEST_GAMES), MOST_GAMES)
        self.results: dict[Pair, list[Result]] = {}
        self._own_results: dict[Entrant, list[list[Result]]] = {}
        self._best_scores: dict[Entrant, int] = {}
        everyone = list(dict.fromkeys([*self.bots, self._default_bot]))
        files = numbered([each.name for each in everyone], str.casefold)  # many file systems ignore case
        self.replays = {each: f"{REPLAYS}/{file}.json" for each, file in zip(everyone, files, strict=True)}

    def play(self, limits: Limits, out: Path, workers: int, report: Callable[[float], None]) -> None:
        """Round by round, so that who is withdrawn does not depend on the number of workers."""
        load_kernels(self.setup, world_of(self.setup))  # so that they are compiled only once
        with (
            TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
            Pool(workers, in_processes=True) as pool,
        ):

            def play_round(pairs: Sequence[Pair]) -> None:
                jobs = [self._pairing(pair, limits, Path(scratch, str(n))) for n, pair in enumerate(pairs)]
                for pair, job, results in zip(pairs, jobs, pool.map(Pairing.play, jobs), strict=True):
                    self._keep(pair, results, out)
                    shutil.rmtree(job.folder)
                    report(len(self.results))

            for pairs in round_robin(self.bots, self.teams):
                play_round([pair for pair in pairs if not any(map(self._is_withdrawn, pair))])
            play_round(self._pairs_with_stand_ins())

    def results_of(self, entrant: Entrant) -> list[Result]:
        return [result for results in self._own_results.get(entrant, ()) for result in results]

    def has_finished_a_game(self, entrant: Entrant) -> bool:
        return any(isinstance(result, Played) for result in self.results_of(entrant))

    def forfeits_of(self, entrant: Entrant) -> list[Forfeit]:
        return [
            each
            for each in self.results_of(entrant)
            if isinstance(each, Forfeit) and each.side == entrant.side
        ]

    def _pairing(self, pair: Pair, limits: Limits, folder: Path) -> Pairing:
        bot, team = pair
        brain = None if isinstance(team.controller, Plugin) else self.setup.brain
        setup = replace(self.setup, player=bot.controller, opponents=team.controller, brain=brain)
        return Pairing(setup, self.games, limits, folder, team.name)

    def _keep(self, pair: Pair, results: list[Result], out: Path) -> None:
        bot, recorded = pair[0], [each for each in results if isinstance(each, Played) and each.replay]
        best = max(recorded, key=lambda each: each.score, default=None)
        if best and best.replay and best.score > self._best_scores.get(bot, -1):
            self._best_scores[bot] = best.score
            with replacing(out / self.replays[bot]) as file:
                file.write(best.replay.read_bytes())
        self.results[pair] = results
        for entrant in pair:
            self._own_results.setdefault(entrant, []).append(results)

    def _is_withdrawn(self, entrant: Entrant) -> bool:
        """Each game that hangs takes seconds, so one such entrant could hold up the whole league."""
        given_up = sum(
            has_given_up(results) == entrant.side for results in self._own_results.get(entrant, ())
        )
        return given_up >= PAIRINGS_TO_WITHDRAW and not self.has_finished_a_game(entrant)

    def _pairs_with_stand_ins(self) -> list[Pair]:
        """For those who have had no game, through no fault of their own."""
        bots, teams = (
            [each for each in side if not self.has_finished_a_game(each) and not self.forfeits_of(each)]
            for side in (self.bots, self.teams)
        )
        bots = [each for each in bots if each != self._default_bot and not self._enters_team]
        teams = [each for each in teams if isinstance(each.controller, Plugin)]
        self.bots += [self._default_bot] * bool(teams)
        self.teams += [self._default_team] * bool(bots)
        return [(bot, self._default_team) for bot in bots] + [(self._default_bot, team) for team in teams]


def round_robin(bots: Sequence[Entrant], teams: Sequence[Entrant]) -> list[list[Pair]]:
    """Every pair once, in rounds. Each entrant of the larger side plays once a round."""
    places = range(max(len(bots), len(teams)))
    if len(bots) >= len(teams):
        return [[(bots[n], teams[(n + turn) % len(teams)]) for n in places] for turn in range(len(teams))]
    return [[(bots[(n + turn) % len(bots)], teams[n]) for n in places] for turn in range(len(bots))]
