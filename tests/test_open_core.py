"""Anyone's opponents, learners and objectives, and what a plug-in is shown."""

import csv
import pickle
import re
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pytest

import preyground
from preyground.learning import registry
from preyground.learning.options import SWITCH, LearnerOptions, option
from preyground.match.build import build_match
from preyground.match.options import parse_setup
from preyground.worlds.registry import GAMES

EXAMPLES = Path(__file__).parents[1] / "examples"
CORRIDOR = "%%%%%%%%%%%\n%G...P....%\n%%%%%%%%%%%\n"


def first_view(game, **options):
    match = build_match(parse_setup(game, **options))
    return match, match.world.view(match.state, match.learner.team)


class FirstLegal:
    def __init__(self, seed):
        self.results = []

    def act(self, view):
        return [moves[0] for moves in view.opponents_legal]


@pytest.mark.parametrize("game", GAMES)
def test_plug_in_opponents_play_every_game_and_their_recording_replays(cli, game):
    played = preyground.run(game, player="random", opponents=FirstLegal, games=2, record="games.replay")
    replayed = cli("replay", "games.replay", "--json").json()
    assert [replayed[key] for key in ("steps", "interest")] == [
        played.summary[key] for key in ("steps", "interest")
    ]


def test_a_plug_in_that_copies_the_followers_plays_like_them():
    ours, theirs = (
        preyground.run("pacman", player="cb", opponents=team, games=300).games
        for team in ("followers", f"{EXAMPLES}/opponents.py:Followers")
    )
    for measure in ("lifetime", "entropy"):
        samples = np.array([[game[measure] for game in games] for games in (ours, theirs)])
        assert abs(np.diff(samples.mean(axis=1))) < 3 * np.sqrt(samples.var(axis=1).sum() / 300)


@pytest.mark.parametrize("game", GAMES)
def test_a_trained_policy_steers_the_opponents(game):
    assert preyground.run(game, player="random", opponents=f"{EXAMPLES}/opponents.py:Trained", games=1).games


@pytest.mark.parametrize(
    ("flag", "source", "said"),
    [
        ("--opponents", "def act(self, view): return ['up']", "Return a list of 4 moves"),
        ("--opponents", "def act(self, view): return 1 / 0", "line 3: def act"),
        ("--learner", "def end_round(self, result, weights, rehearse): return [1]", "weights of shape"),
        (
            "--learner",
            "def end_round(self, result, weights, rehearse): rehearse(weights, 0)",
            "1 to 1,000,000",
        ),
    ],
)
def test_a_plug_ins_mistake_is_named(cli, flag, source, said):
    Path("mine.py").write_text(f"class Mine:\n    def __init__(self, seed): pass\n    {source}\n")
    assert said in cli("run", "pacman", flag, "mine.py:Mine", "--games", 2).refusal()


def test_a_learners_weights_take_the_field_and_its_rehearsals_are_measured(tmp_path):
    seen = []

    class Halver:
        def __init__(self, seed):
            pass

        def end_round(self, result, weights, rehearse):
            stats = rehearse(weights, 20)
            seen.append((result.game, weights, stats.interest, stats["mean_lifetime"]))
            return weights / 2

    preyground.run("pacman", learner=Halver, opponents="hunters", games=2, save_team=tmp_path / "team.json")
    (first, before, interest, lifetime), (second, after, _, _) = seen
    assert (first, second) == (0, 1)
    assert np.array_equal(after, before / 2)
    assert 0 < interest < 1 < lifetime


def test_the_director_maximises_an_objective_of_ones_own():
    def predicted(objective):
        run = preyground.run(
            "pacman", learner="director", objective=objective, games=2, rehearsal_steps=10**6
        )
        return run.summary["predicted_catch_rate"]

    assert predicted(lambda stats: stats.catch_rate) > predicted(lambda stats: -stats.catch_rate) + 0.3


def test_the_example_learner_runs_in_a_sweep_beside_the_built_in_ones(tmp_path):
    sweep = (
        (EXAMPLES / "learners.toml").read_text().replace("learner.py", f"{EXAMPLES.as_posix()}/learner.py")
    )
    small = re.sub(r"(seeds|games) = \d+", r"\1 = 2", sweep)
    (tmp_path / "sweep.toml").write_text(f"{small}rehearsal_steps = 50000\n")
    results = preyground.sweep(tmp_path / "sweep.toml", tmp_path / "out")
    assert not results.failures
    learners = {
        Path(row["learner"]).name for rows in results.tables.values() for row in rows if "learner" in row
    }
    assert learners == {"learner.py:HillClimber", "oll", "director"}


def test_rehearsed_oll_lifts_a_dull_team_and_repeats(tmp_path):
    for name in ("team", "again"):
        options = {"games": 2, "rehearsal_steps": 1_000_000, "save_team": tmp_path / f"{name}.json"}
        preyground.run("pacman", learner="oll-rehearsal", **options)
    dull, lifted, again = (
        preyground.run("pacman", opponents=team, learner="off", seed=1).summary["interest"]
        for team in ("dull", tmp_path / "team.json", tmp_path / "again.json")
    )
    assert lifted == again > dull + 0.1


def test_a_learners_new_option_needs_no_other_change(monkeypatch):
    @dataclass(frozen=True)
    class Options(LearnerOptions):
        is_bold: bool = option(False, SWITCH, "Be bold.")

    monkeypatch.setitem(registry.LEARNERS, "new", replace(registry.OFF, name="new", options=Options))
    setup = parse_setup("pacman", learner="new", is_bold=True)
    assert setup.learner_options.is_bold
    assert "--is-bold" in setup.words()


def test_nothing_outside_learning_asks_which_learner_it_has():
    package = Path(preyground.__file__).parent
    asking = re.compile(r'isinstance\(.*\b(Director|Oll|RehearsedOll)\)|[=!]= "(off|oll|director)"')
    assert [path.name for path in package.rglob("*.py") if asking.search(path.read_text("utf-8"))] == []


@pytest.mark.parametrize("game", GAMES)
def test_a_simulation_repeats_by_its_seed_and_leaves_the_game_alone(game):
    match, view = first_view(game, opponents="random")
    before = [array.copy() for array in match.state]

    def opponents_after(seed):
        simulation = view.simulate(seed)
        for _ in range(8):
            simulation.step(simulation.legal[0])
        return simulation.copy(0).view.opponents

    assert opponents_after(1) == opponents_after(1)
    assert len({tuple(opponents_after(seed)) for seed in range(6)}) > 1
    assert view.simulate(0).rollout() in ("caught", "won", "survived")
    assert all(map(np.array_equal, before, match.state))
    assert np.array_equal(pickle.loads(pickle.dumps(view)).observation, match.world.observe(match.state))


def test_a_simulation_cannot_foresee_random_ghosts():
    foreseen = 0
    for seed in range(20):
        match, view = first_view("pacman", player="human", opponents="random", seed=seed)
        simulation = view.simulate(seed)
        for _ in range(12):
            match.step()
            simulation.step("stay")
        foreseen += simulation.view.opponents == match.world.describe(match.state).opponents
    assert foreseen == 0


@pytest.mark.parametrize("game", GAMES)
def test_the_tree_search_example_plays_a_step_of_every_game(game):
    match = build_match(parse_setup(game, player=f"{EXAMPLES}/mcts.py:Mcts"))
    assert match.step().steps == 1


def test_a_trace_of_a_stage_made_in_memory_worked_by_hand(tmp_path):
    class Rightwards:
        def __init__(self, seed):
            pass

        def act(self, view):
            assert view.legal[-1] == "stay"
            return "right" if "right" in view.legal else "stay"

    stage = replace(preyground.Stage.from_text(CORRIDOR), limits=(5, 1))
    trace = tmp_path / "trace.csv"
    preyground.run("pacman", stage=stage, player=Rightwards, opponents="followers", games=1, trace=trace)
    rows = list(csv.DictReader(trace.read_text().splitlines()))
    assert [(row["x"], row["move"], row["opponent_0_x"]) for row in rows] == [
        ("5", "right", "1"),
        ("6", "right", "1"),
        ("7", "right", "2"),
        ("8", "right", "2"),
        ("9", "stay", "3"),
    ]
    assert (tmp_path / rows[0]["stage"]).read_text() == CORRIDOR
    assert rows[-1]["outcome"] == "survived"


@pytest.mark.parametrize("game", GAMES)
def test_a_replays_trace_is_the_runs_trace(cli, game):
    words = ("--player", "random", "--games", 2, "--record", "games.replay", "--trace", "run.csv", "--json")
    steps = cli("run", game, *words).json()["steps"]
    assert cli("replay", "games.replay", "--trace", "replay.csv", "--json").status == 0
    assert Path("run.csv").read_text() == Path("replay.csv").read_text()
    assert len(Path("run.csv").read_text().splitlines()) == 1 + steps
