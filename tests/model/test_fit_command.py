"""`fit`, on traces that the product writes."""

import csv
import io
import random
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pytest
from msgspec.structs import replace

from preyground.errors import UserError
from preyground.learning.player_model.choices import ChoiceLog
from preyground.learning.player_model.scoring import positions, predict_trace
from preyground.match.build import build_match
from preyground.match.options import parse_setup
from preyground.match.recording.trace import Tracer
from preyground.store.traces import MAX_TRACE_BYTES, read_trace
from preyground.worlds.engine.moves import MOVES
from preyground.worlds.registry import GAMES

STEPS = 400


def features_seen(log, board, state):
    log.see_options(board, state)
    return log.in_hand[0][0].copy()


@cache
def played(game):
    """The text of a trace, its world, and the features that the model saw live in the first round."""
    bot = GAMES[game].default_bot
    match = build_match(parse_setup(game, player=bot, learner="off"))
    log, live = ChoiceLog(match.world.modelling), []
    with TemporaryDirectory() as folder:
        match.observers.append(tracer := Tracer(Path(folder, "trace.csv")))
        for _ in range(STEPS):
            if not len(match.rounds):
                live.append(features_seen(log, match.world.board, match.state))
            match.step()
        tracer.save()
        return tracer.path.read_text(), match.world, live


def write_trace(folder, text=None):
    (path := folder / "trace.csv").write_text(text or played("pacman")[0])
    return path


def edited(change):
    """The Pac-Man trace, after `change(index, row)` has had each row."""
    rows = list(csv.DictReader(io.StringIO(played("pacman")[0])))
    for index, row in enumerate(rows):
        change(index, row)
    writer = csv.DictWriter(text := io.StringIO(), rows[0], lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def read_predictions(path):
    assert path.read_text().startswith("up,down,left,right,stay\n")
    return np.loadtxt(path, delimiter=",", skiprows=1)


@pytest.mark.parametrize("game", GAMES)
def test_a_trace_shows_the_model_what_it_would_have_seen_in_play(game, tmp_path):
    text, world, live = played(game)
    trace, log = read_trace(write_trace(tmp_path, text), world.game), ChoiceLog(world.modelling)
    traced = [name != "way to fruit" for name in world.modelling.features.names]
    assert len(live) > 3
    for seen, position in zip(live, positions(world.modelling, trace), strict=False):
        again = features_seen(log, position.board, position.state)
        np.testing.assert_allclose(again[..., traced], seen[..., traced], atol=1e-4)


@pytest.mark.parametrize("game", GAMES)
def test_fitting_a_bot_helps_and_the_score_is_that_of_the_predictions(game, cli, tmp_path):
    path = write_trace(tmp_path, played(game)[0])
    result = cli("fit", game, path, "--learn-steps", 250, "--predictions", "p.csv", "--json").json()
    predictions = read_predictions(tmp_path / "p.csv")
    moves = [MOVES.index(row["move"]) for row in csv.DictReader(path.read_text().splitlines())]
    assert predictions.sum(axis=1) == pytest.approx(np.ones(STEPS))
    assert -np.log2(predictions[range(STEPS), moves])[250:].mean() == pytest.approx(result["bits_per_step"])
    assert result["bits_per_step"] < result["population_bits_per_step"]


@pytest.mark.parametrize("first_changed", [0, 150, 249, 250, 320])
def test_a_prediction_depends_on_no_move_from_its_own_row_on(normal, tmp_path, first_changed):
    def scramble(index, row):
        if index >= first_changed:
            row["move"] = MOVES[(MOVES.index(row["move"]) + 1 + index % 4) % len(MOVES)]

    honest, scrambled = (
        predict_trace(normal.modelling, read_trace(write_trace(tmp_path, text), normal.game), 250).fitted
        for text in (None, edited(scramble))
    )
    assert np.array_equal(honest[: first_changed + 1], scrambled[: first_changed + 1])
    assert not np.array_equal(honest, scrambled)


def test_format_1_opens(normal):
    trace = read_trace(Path(__file__).parents[1] / "samples" / "trace-1.csv", normal.game)
    assert [row.step for row in trace.rows] == list(range(30))
    assert (list(trace.stages), len(trace.rows[0].hunting)) == (["normal"], 4)


def test_the_model_is_frozen_after_the_rows_that_it_learns_from(normal, tmp_path):
    trace = read_trace(write_trace(tmp_path), normal.game)
    whole, cut = (
        predict_trace(normal.modelling, each, 250).model.fit.player.weights
        for each in (trace, trace._replace(rows=trace.rows[:250]))
    )
    assert np.array_equal(whole, cut)


def test_gaps_rows_inside_walls_and_a_stage_file_beside_the_trace_are_taken_in(normal, cli, tmp_path):
    def roughen(index, row):
        row["stage"] = "mine.lay"
        row.update(
            {10: {"move": ""}, 20: {"x": 0, "y": 0}, 30: {"opponent_0_x": 0, "opponent_0_y": 0}}.get(
                index, {}
            )
        )

    (folder := tmp_path / "elsewhere").mkdir()
    normal.options.stage.write(folder / "mine.lay")
    finished = cli("fit", "pacman", write_trace(folder, edited(roughen)), "--learn-steps", 0)
    assert finished.status == 0
    assert "1 row; check the stage" in finished.out


def test_with_no_rows_left_to_score_it_still_gives_its_notes(cli, tmp_path):
    result = cli("fit", "pacman", write_trace(tmp_path), "--learn-steps", 10**6, "--json").json()
    assert (result["learn_steps"], result["bits_per_step"]) == (STEPS, None)
    assert result["learned"]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace(",", "\t").encode("utf-16"),
        lambda text: ("\n" + text.replace(",", "; ").replace("\n", "\n\n").upper()).encode(),
    ],
)
def test_a_trace_saved_in_another_ordinary_way_reads_alike(normal, tmp_path, save):
    clean = read_trace(path := write_trace(tmp_path), normal.game)
    path.write_bytes(save(path.read_text()))
    rows = read_trace(path, normal.game).rows
    assert [replace(row, line=0, stage="") for row in rows] == [
        replace(row, line=0, stage="") for row in clean.rows
    ]


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"move": "jump"}, "line 7: 'move' has 'jump'"),
        ({"x": "nan"}, "line 7: 'x' has 'nan'"),
        ({"step": "1,000"}, "line 7: 'step' has '1,000'"),
        ({"opponent_1_state": ""}, "line 7: 'opponent_1_state' has nothing"),
        ({"y": 99}, "Line 7 of the trace has the position"),
        ({"stage": "lost.lay"}, "no such file is beside it"),
        ({"stage": "yard"}, "no Pac-Man stage 'yard'"),
    ],
)
def test_a_bad_row_is_named(cli, tmp_path, cells, cause):
    path = write_trace(tmp_path, edited(lambda index, row: row.update(cells if index == 5 else {})))
    assert cause in cli("fit", "pacman", path, "--predictions", "p.csv").refusal()
    assert not (tmp_path / "p.csv").exists()


def test_other_files_are_refused_and_the_trace_is_never_overwritten(cli, tmp_path):
    header = played("pacman")[0].partition("\n")[0]
    for text, cause in (
        ("\n", "is empty"),
        (header, "has no rows"),
        ("a,b\n1,2\n", "lacks the columns game,"),
    ):
        assert cause in cli("fit", "pacman", write_trace(tmp_path, text)).refusal()
    path = write_trace(tmp_path)
    assert "Give each its own file" in cli("fit", "pacman", path, "--predictions", path).refusal()
    with path.open("r+b") as file:
        file.truncate(MAX_TRACE_BYTES + 1)
    assert "over the limit" in cli("fit", "pacman", path).refusal()


@pytest.mark.parametrize("game", GAMES)
def test_a_mangled_trace_is_refused_or_gives_probabilities(game, tmp_path):
    text, world, _ = played(game)
    rng, read = random.Random(0), 0
    words = ["", "0", "1", "7", "-1", "1e300", "2.5", '"', "up", "away", "edible", "x", "\n", ",", "../.."]
    for _ in range(30):
        lines = [line.split(",") for line in text.splitlines()[:12]]
        line = rng.choice(lines)
        line[rng.randrange(len(line))] = rng.choice(words)
        with suppress(UserError):
            trace = read_trace(write_trace(tmp_path, "\n".join(map(",".join, lines))), world.game)
            assert predict_trace(world.modelling, trace, 0).fitted.sum(axis=1) == pytest.approx(1)
            read += 1
    assert 0 < read < 30


def test_a_stage_spelt_another_way_in_one_row_is_the_same_stage(cli):
    cli("run", "pacman", "--games", 1, "--learner", "off", "--trace", "trace.csv")
    clean = cli("fit", "pacman", "trace.csv", "--json").json()
    lines = Path("trace.csv").read_text().splitlines()
    lines[20] = lines[20].replace("normal", "NORMAL")
    assert "NORMAL" in lines[20]
    Path("trace.csv").write_text("\n".join(lines))
    assert cli("fit", "pacman", "trace.csv", "--json").json() == clean
