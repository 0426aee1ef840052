"""What is kept of a person's run when it ends: its result, its high score and its replay."""

from datetime import date
from math import dist
from pathlib import Path
from typing import TYPE_CHECKING

from preyground.match.match import Match
from preyground.match.modes.result import Catch, RunResult, opponent_name
from preyground.store.replays import keep_replay
from preyground.store.scores import HighScores, Score
from preyground.worlds.contract.world import HUNTING

if TYPE_CHECKING:
    from preyground.match.modes.base import Mode


def find_catch(match: Match) -> Catch:
    """Who has just caught the player."""
    world, state = match.world, match.state
    view, states = world.describe(state), world.opponent_states(state)
    seat = min(
        range(world.opponent_count),
        key=lambda each: (states[each] != HUNTING, dist(view.player, view.opponents[each])),
    )
    plans = world.forecast(state, match.learner.team).plans
    return Catch(seat, opponent_name(world.game, seat), plans[seat].role if plans else "")


def record_run(mode: "Mode", ending: str, catch: Catch | None, scores: HighScores) -> RunResult:
    game, points, series = mode.match.world.game.name, mode.points, mode.series
    result = RunResult(
        game=game,
        mode=mode.name,
        points=points,
        parts=mode.parts(),
        figures=mode.figures(),
        ending=ending,
        catch=catch,
        rank=mode.rank,
        learned=mode.report.learned if mode.report else [],
        table=mode.table,
        is_eligible=mode.run.is_eligible,
        best_before=mode.best,
    )
    if result.is_eligible:
        score = _score(mode)
        result.place = scores.add(game, score)
        result.score = score if result.place else None
    if points and series.has_run_recording:
        result.replay = keep_replay(series.save_run, game, mode.name, points, mode.player_name, scores.warn)
    return result


def _score(mode: "Mode") -> Score:
    stage = Path(mode.series.first_stage.name).stem
    opponents = Path(mode.series.setup.opponents_title).stem.removeprefix("the ")
    today = date.today().isoformat()
    return Score(
        mode.points,
        mode.run.rounds_won,
        stage,
        opponents,
        today,
        mode.player_name,
        mode.difficulty,
        mode.table,
    )
