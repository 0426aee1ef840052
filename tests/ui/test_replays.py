"""Recordings: made, checked, watched and filmed."""

import base64
import json
import shutil
import subprocess
import zlib
from pathlib import Path

import numpy as np
import pygame
import pytest
from PIL import Image, ImageChops

from preyground.match.options import parse_setup
from preyground.match.recording.playback import Playback
from preyground.store.recordings import load_recording
from preyground.ui.screens.play import open_play
from preyground.ui.screens.replay import Replay
from preyground.worlds.engine.state import ROUND, WON
from preyground.worlds.registry import GAMES

SAMPLES = Path(__file__).parents[1] / "samples"
HUNTERS_OWN = ("hunted", "near_steps", "cut_offs", "fakeouts")  # counts that only the director's team keeps
REPLAYED = [name for name in ROUND.names if name not in HUNTERS_OWN]
DIRECTED = "--learner director --rehearsal-steps 100000"


def sample(game="pacman"):
    return SAMPLES / f"recording-1-{game}.json"


def opened(path):
    return Playback(path, *load_recording(path))


def played_rounds(playback):
    ends = (playback.tick() for _ in range(playback.ticks))
    return [playback.finished[REPLAYED][0].item() for is_end in ends if is_end]


def edited(folder, game, column, place):
    """A sample with one byte of a column changed."""
    document = json.loads(sample(game).read_text())
    columns = document["reels"][0]["columns"]
    tape = bytearray(zlib.decompress(base64.b64decode(columns[column])))
    tape[place] = (tape[place] + 1) % 4
    columns[column] = base64.b64encode(zlib.compress(tape)).decode()
    (path := folder / "edited.json").write_text(json.dumps(document))
    return path


@pytest.fixture
def no_display(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize(
    "words",
    [
        "pacman --opponents dull --games 40",
        "deadend --opponents dull --games 150",
        "deadend --round full --dogs 3 --games 30",
        f"pacman --player novice --games 3 {DIRECTED}",
        f"deadend --games 4 {DIRECTED}",
        f"mspacman --player randdir --games 2 {DIRECTED}0",
    ],
)
def test_a_run_with_learning_on_replays_to_the_same_results(cli, words):
    plain = cli("run", *words.split(), "--json").json()
    recorded = cli("run", *words.split(), "--json", "--record", "run.json").json()
    assert recorded["generations"] > 0
    assert cli("replay", "run.json", "--json").json() == recorded
    assert {**recorded, "sim_seconds": 0} == {**plain, "sim_seconds": 0}


@pytest.mark.parametrize("game", GAMES)
def test_a_persons_game_replays_through_swaps_and_fast_forward(driver, game, tmp_path):
    setup, path = parse_setup(game, player="human", learner="director"), tmp_path / "evening.json"
    driver.app.push(play := open_play(driver.app, setup, budget_ms=1, record=path))
    for key in ["left", "up", "right", "period", "p", "down"] * 2:
        driver.tap(key)
        driver.wait(0.3)
    driver.tap("b")
    play.reset_learning()
    play.session.fast_forward_until = play.session.match.games + 1
    while play.session.is_fast_forwarding:
        play.update(0.05)
    driver.app.quit()
    playback = opened(path)
    assert played_rounds(playback) == play.session.match.rounds[REPLAYED].tolist()
    assert [cast.player for cast in playback.reel.casts] == ["human", next(iter(GAMES[game].bots))]


def test_a_recording_goes_on_to_the_next_stage(driver, tmp_path, cli):
    setup = parse_setup("pacman", stage="easy-a", player="human", opponents="random")
    driver.app.push(play := open_play(driver.app, setup, budget_ms=0.1, record=tmp_path / "evening.json"))
    driver.tap("b", "b", "b")
    match = play.session.match
    while not len(match.rounds) or match.rounds[-1]["outcome"] != WON:
        play.session.step()
    while not play.session.is_human:
        driver.tap("b")
    driver.tap("p", "left")
    driver.wait(4)
    driver.app.quit()
    playback = opened(tmp_path / "evening.json")
    assert [reel.stage for reel in playback.recording.reels] == ["easy-a", "easy-b"]
    assert played_rounds(playback) == match.rounds[REPLAYED].tolist()


def test_a_recording_needs_none_of_the_files_that_it_was_made_from(cli, small_stage):
    Path("bot.py").write_text(
        "class Player:\n    def __init__(self, seed): ...\n    def act(self, view): return 'right'\n"
    )
    cast = ("--stage", small_stage, "--player", "bot.py:Player", "--games", 2)
    recorded = cli("run", "pacman", *cast, "--json", "--record", "run.json").json()
    for path in ("bot.py", small_stage):
        Path(path).unlink()
    assert cli("replay", "run.json", "--json").json() == recorded


def test_a_full_recording_keeps_its_start_and_says_so(cli, monkeypatch):
    monkeypatch.setattr("preyground.store.recordings.MAX_TAPE_BYTES", 14 * 500)  # a tick is 14 bytes here
    assert "first 500 ticks" in cli("run", "pacman", "--games", 30, "--record", "run.json").err
    assert 0 < cli("replay", "run.json", "--json").json()["games"] < 30


@pytest.mark.parametrize(
    ("game", "steps", "score"), [("pacman", 532, 1103), ("deadend", 28, 143), ("mspacman", 310, 870)]
)
def test_format_1_plays(cli, game, steps, score):
    figures = cli("replay", sample(game), "--json").json()
    assert (figures["rounds"], figures["steps"], round(figures["mean_score"])) == (3, steps, score)


@pytest.mark.parametrize("game", GAMES)
def test_the_first_tick_that_differs_is_named(cli, tmp_path, game):
    assert "at tick 101 of" in cli("replay", edited(tmp_path, game, "check", 2 * 100), "--json").refusal()


def test_a_changed_move_is_caught_in_its_own_tick(cli, tmp_path):
    assert "at tick 21 of" in cli("replay", edited(tmp_path, "pacman", "command", 20), "--json").refusal()


@pytest.mark.parametrize("game", GAMES)
def test_a_seek_in_either_direction_finds_what_playing_finds(game):
    straight, seeker = opened(sample(game)), opened(sample(game))
    goals, states = np.random.default_rng(0).integers(straight.ticks, size=12).tolist(), {}
    while not straight.is_over:
        straight.begin_round()
        states[straight.position] = straight.world.played(straight.state).standing, straight.score
        straight.tick()
    for goal in goals:
        seeker.seek(goal)
        assert (seeker.world.played(seeker.state).standing, seeker.score) == states[goal]


def test_keys_and_the_mouse_seek_step_and_change_speed(driver):
    driver.app.push(screen := Replay(driver.app, playback := opened(sample())))

    def position_after(*keys):
        driver.tap(*keys)
        while screen.viewer.goal is not None:
            driver.wait(0.05)
        return playback.position

    assert position_after("space", "right") == 5 * 8
    assert position_after("period") == 41
    assert position_after("left") == 1
    assert position_after("pagedown") == playback.round_starts[1]
    assert position_after("pageup") == 0
    assert position_after("end") == playback.ticks
    driver.send(pygame.MOUSEBUTTONDOWN, button=1, pos=screen.viewer.bar.center)
    assert position_after() == pytest.approx(playback.ticks / 2, abs=2)
    position_after("home", "up", "up", "space")
    driver.wait(0.6)
    assert playback.position == pytest.approx(2 * 8, abs=1)  # of 2.4 s, 0.4 s precede the round


def test_the_window_stops_before_a_tick_that_differs(driver, tmp_path):
    playback = opened(edited(tmp_path, "pacman", "check", 2 * 10))
    driver.app.push(screen := Replay(driver.app, playback, speed=8))
    driver.wait(0.5)
    assert (screen.is_paused, playback.position) == (True, 10)
    assert "at tick 11 of" in driver.app.notices.message


@pytest.mark.parametrize(
    "words",
    [*(["replay", sample(game)] for game in GAMES), ["play", "pacman", "--player", "adv"], ["demo"]],
    ids=[*GAMES, "play", "demo"],
)
def test_a_gif_needs_no_display(cli, no_display, words):
    assert cli(*words, "--export", "film.gif", "--size", "400x300", "--seconds", 1).status == 0
    with Image.open("film.gif") as film:
        first, milliseconds = film.convert("RGB"), 0
        for number in range(film.n_frames):
            film.seek(number)
            milliseconds += film.info["duration"]
        assert (film.size, milliseconds) == ((400, 300), 1000)
        assert ImageChops.difference(first, film.convert("RGB")).getbbox()


@pytest.mark.skipif(not shutil.which("ffprobe"), reason="needs ffmpeg")
def test_an_mp4_needs_no_display_and_takes_odd_sides(cli, no_display):
    assert cli("replay", sample(), "--export", "film.mp4", "--size", "401x301", "--seconds", 1).status == 0
    probe = "ffprobe -v error -show_entries stream={} -of csv=p=0 film.mp4"
    for asked, expected in (
        ("width,height,nb_frames", "402,302,30"),
        ("color_space,color_transfer,color_primaries", "bt709,bt709,bt709"),
    ):
        assert subprocess.check_output(probe.format(asked).split(), text=True).strip() == expected


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--export film.mp4", "ffmpeg"),
        ("--export film.avi", ".gif"),
        ("--export film.gif --seconds 500", "80 s at most"),
        ("--export film.gif --seconds nan", "--seconds"),
        ("--export film.gif --start 10:00", "ends after 66.5 s"),
        ("--export nowhere/film.gif --frames 3", "--frames"),
        ("--seconds 3", "--export"),
        ("--start soon", "2:30"),
        ("--speed 0", "--speed"),
    ],
)
def test_a_mistake_is_named_and_writes_nothing(cli, monkeypatch, tmp_path, words, cause):
    monkeypatch.setenv("PATH", "")
    assert cause in cli("replay", sample(), *words.split()).refusal()
    assert not list(tmp_path.iterdir())
