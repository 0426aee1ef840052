"""The model in a profile."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from model.watching import hunters, watch
from preyground.learning.learner import Snapshot
from preyground.learning.player_model import PlayerModel
from preyground.match.saving.profiles import recall, remember
from preyground.store.profiles import profile_file
from preyground.worlds.maze.player_model.features import PELLET, POPULATION

SAMPLES = Path(__file__).parents[1] / "samples"


def profile_from(sample):
    profile = profile_file("Ada", pytest.fail)
    profile.path.parent.mkdir()
    shutil.copy(SAMPLES / sample, profile.path)
    return profile


def test_a_fit_comes_back_with_its_routes_and_notes(normal):
    model, profile = PlayerModel(normal.modelling), profile_file("Ada", pytest.fail)
    watch(normal, model, normal.modelling.player(weights={"right turn": 3}), 700)
    remember(profile, normal, Snapshot(hunters(normal), model.fit, rank=4))
    again = PlayerModel(normal.modelling, recall(profile, normal).fit)
    assert model.fit.routes.any()
    np.testing.assert_allclose(again.fit.player.weights, model.fit.player.weights, atol=1e-3, rtol=0)
    assert again.notes() == model.notes() == profile.load().games["pacman"].notes != []


def test_format_1_keeps_its_rank_and_weights_until_the_population_model_does_better(normal):
    profile = profile_from("profile-1.json")
    kept = recall(profile, normal)
    assert (kept.rank, kept.fit.delay, kept.fit.feature_weights[PELLET], kept.fit.std[PELLET]) == (
        3,
        2,
        1.5,
        0.2,
    )
    watch(normal, model := PlayerModel(normal.modelling, kept.fit), normal.bot("person"), 400)
    assert model.fit.feature_weights[POPULATION] == pytest.approx(1, abs=0.2)
    remember(profile, normal, Snapshot(kept.team, model.fit, kept.rank))
    stored = json.loads(profile.path.read_text())
    assert (stored["format"], stored["games"]["pacman"]["rank"]) == (3, 3)


def test_format_2_opens(normal):
    kept = recall(profile_from("profile-2.json"), normal)
    assert (kept.rank, kept.fit.prior.name, kept.fit.routes[:, 0].max()) == (5, "a person", 0.51)
    assert PlayerModel(normal.modelling, kept.fit).notes() == ["You double back more than most"]
