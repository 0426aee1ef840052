"""Modes: the classic rules with no window, and a subclass on the unchanged play screen."""

import subprocess
import sys

import pytest

from preyground.errors import UserError
from preyground.match.build import build_match
from preyground.match.mode_kind import find_mode
from preyground.match.modes.base import open_mode
from preyground.match.modes.classic.mode import Classic
from preyground.match.modes.status import Control, HudPart
from preyground.match.options import parse_setup
from preyground.match.saving.saver import Saver
from preyground.store.scores import HighScores
from preyground.ui.playing.session import Session
from preyground.ui.screens.play import Play
from preyground.ui.theme import NEON
from preyground.worlds.engine.moves import LEFT, RIGHT
from preyground.worlds.engine.state import CAUGHT, WON, new_rounds
from ui.page import Page


def classic(stage, player="human"):
    mode, scores = open_mode(parse_setup("pacman", stage=stage, player=player)), HighScores(pytest.fail)
    return mode, Saver(mode, scores=scores), scores


def finish_round(mode, move):
    rounds = mode.rounds
    while mode.rounds == rounds:
        mode.move_on()
        mode.tick(move)


def test_modes_are_described_without_loading_numba():
    code = (
        "import sys, preyground.match.mode_kind as m; sys.exit(not m.all_modes() or 'numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
    assert find_mode(" Classic").load() is Classic
    with pytest.raises(UserError, match="classic"):
        find_mode("clasic")


def test_a_run_adds_up_wins_until_a_game_is_lost(small_stage, monkeypatch):
    (mode, saver, scores), rounds = classic(small_stage), new_rounds(4)
    rounds["outcome"], rounds["score"] = [WON, CAUGHT, CAUGHT, WON], [100, 20, 3, 7]
    rounds["game_over"] = [True, False, True, True]
    mode.score_rounds(rounds[:1])
    monkeypatch.setattr(Classic, "multiplier", 2)
    mode.score_rounds(rounds[1:3])
    saver.after_play()
    assert [(score.points, score.rounds_won) for score in scores.table("pacman", "custom")] == [(146, 1)]
    assert (mode.result.points, mode.result.place, scores.table("pacman")) == (146, 1, [])
    mode.score_rounds(rounds[3:])
    assert mode.points == 14


@pytest.mark.parametrize(
    ("player", "pace", "recorded"),
    [("human", 1, [80]), ("human", 2, [80]), ("human", 0.5, []), ("adv", 1, [])],
)
def test_leaving_records_only_a_run_played_unaided(small_stage, player, pace, recorded):
    mode, saver, scores = classic(small_stage, player)
    session = Session(mode, 0, NEON, saver, lambda: False)
    session.pace = pace
    session.press(RIGHT)
    while mode.rounds < 2:
        session.update(0.05)
    saver.close()
    assert (mode.rounds, mode.rounds_won) == (2, 2)
    assert [score.points for score in scores.table("pacman", "custom")] == recorded


@pytest.mark.parametrize(("is_wanted", "stage"), [(True, "easy-b"), (False, "easy-a")])
def test_a_win_leads_to_the_next_stage_with_the_score_and_the_team(is_wanted, stage):
    mode, *_ = classic("easy-a")
    mode.learner.team = team = mode.learner.team._replace(weights=mode.learner.team.weights / 2)
    mode.match.state.prey[0]["pellets_left"] = 1
    finish_round(mode, LEFT)
    mode.begin_round()
    mode.between_rounds(is_wanted)
    assert (mode.stage, mode.points, mode.is_human) == (stage, 10, True)
    assert (mode.learner.team.weights == team.weights).all()


class OneBlindRound(Classic):
    controls, hud = Control(0), HudPart(0)

    @property
    def is_finished(self):
        return self.rounds >= 1


def test_a_subclass_locks_keys_hides_the_learner_and_ends_the_screen(driver, small_stage):
    setup = parse_setup("pacman", stage=small_stage, player="human")
    mode = OneBlindRound(setup, build_match(setup))
    driver.app.push(play := Play(driver.app, mode, 0.1))
    driver.tap("b", "l", "minus", "1")
    assert mode.is_human
    assert (play.session.pace, play.session.mode.is_frozen, play.dashboard.overlays) == (1, False, set())
    assert {"SCORE", "INTEREST"} & {each.words for each in Page(driver.app, (1024, 768)).written} == {"SCORE"}
    driver.tap("escape")
    labels = [item.label for item in driver.screen.items()]
    assert labels == ["Resume", "Restart", "Settings", "Help", "Leave the game"]
    driver.tap("escape", "right")
    driver.wait(6)
    assert (mode.points, mode.rounds) == (40, 1)
    assert play not in driver.app.screens


def test_a_new_run_begins_on_the_first_stage_and_is_listed_under_it():
    mode, saver, scores = classic("easy-a")
    mode.match.state.prey[0]["pellets_left"] = 1
    finish_round(mode, LEFT)
    finish_round(mode, LEFT)
    saver.after_play()
    assert (mode.stage, [score.stage for score in scores.table("pacman")]) == ("easy-b", ["easy-a"])
    mode.restart()
    assert mode.stage == "easy-a"
