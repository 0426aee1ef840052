"""The renderer and the training screen."""

import numpy as np
import pygame
import pytest

from mspacman.position import Position
from preyground.learning.recipe import Recipe
from preyground.store.agents import read_checkpoint
from preyground.store.personal import kept_agents
from preyground.ui.audio.tunes import synthesise
from preyground.ui.clock import Moment
from preyground.ui.renderers import open_renderer
from preyground.ui.renderers.mspacman import sounds
from preyground.ui.renderers.mspacman.renderer import FRIGHTENED
from preyground.ui.screens import training
from preyground.ui.screens.app import App
from preyground.ui.screens.title import Title
from preyground.ui.theme import HIGH_CONTRAST, NEON, Theme
from preyground.ui.window import WindowOptions
from preyground.worlds.engine.moves import LEFT, RIGHT, STAY
from preyground.worlds.engine.state import new_rounds
from preyground.worlds.mspacman.arcade import RED
from ui.driver import Driver


class Shown:
    def __init__(self, game, theme=NEON):
        self.game, self.renderer = game, open_renderer(game.world, theme)
        self.renderer.reset(game.state)

    def tick(self, move=STAY):
        self.game.run(1, move)
        return self.renderer.observe(self.game.state)

    def picture(self, **moment):
        surface = pygame.Surface((28 * 12, 31 * 12))
        self.renderer.draw(surface, surface.get_rect(), Moment(**moment))
        return pygame.surfarray.array3d(surface)

    def shows(self, colour, **moment):
        return (np.abs(self.picture(**moment) - colour).max(axis=2) < 6).sum() > 15


def test_eating_a_ghost_holds_play_shows_the_points_and_sends_eyes_home():
    game = Position().without_ghosts().put_player(5, 29).put_ghost(RED, 6, 29, LEFT, 300, frightened=True)
    shown = Shown(game)
    assert shown.shows(FRIGHTENED)
    assert sounds.GHOSTS[0] in shown.tick()
    assert shown.renderer.hold_seconds() > 0
    assert not shown.shows(NEON.player, held=0.5)
    heard = [tune for _ in range(20) for tune in shown.tick()]
    assert sounds.HOMING in heard
    assert shown.shows(NEON.player)
    assert not shown.shows(FRIGHTENED)
    assert not shown.shows(NEON.opponent(RED))


@pytest.mark.parametrize(("flashes", "most"), [(True, 8), (False, 1)])
def test_ghosts_flash_before_they_recover_unless_flashing_is_reduced(flashes, most):
    game, looks = Position().without_ghosts().put_ghost(RED, 6, 29, LEFT, frightened=True), []
    shown = Shown(game, Theme(flashes=flashes))
    for left in range(150, 0, -7):
        game.play["fright"] = left
        shown.renderer.reset(game.state)
        looks.append(shown.shows(FRIGHTENED))
    assert looks[0]
    assert most - 1 <= np.count_nonzero(np.diff(looks)) <= most
    assert not all(looks)


def test_the_last_death_plays_out_and_says_game_over():
    game = Position().without_ghosts().put_ghost(RED, 12, 23, RIGHT, 300)
    game.play["lives"] = 1
    shown = Shown(game)
    assert shown.tick() == [sounds.GAME_OVER]
    assert (shown.renderer.banner(), shown.renderer.readouts()["LIVES"]) == ("GAME OVER", "0")
    assert [shown.shows(NEON.player, held=held) for held in (0.3, 0.9)] == [True, False]


def test_she_is_warned_before_hunger_ends_the_game():
    shown = Shown(Position().without_ghosts())
    assert "EAT IN" not in shown.renderer.readouts()
    shown.game.run(3000)
    shown.tick()
    assert shown.renderer.readouts()["EAT IN"] == "10"


@pytest.mark.parametrize("stage", ["arcade", "normal", "%%%%%%%\n P.o.. \n%-%%%%%\n%G%%%%%\n%%%%%%%\n"])
def test_everyone_moves_smoothly_and_a_kept_picture_matches_a_fresh_one(stage):
    game = Position(stage, level=2)
    shown, champion = Shown(game, HIGH_CONTRAST), game.world.bot("champion")
    for frame in range(1500):
        before = np.array(shown.renderer.positions(Moment()))
        ended = game.world.advance(game.state, game.team, champion, new_rounds(1), max_ticks=1).rounds
        shown.renderer.observe(game.state)
        strides = np.abs(shown.renderer.positions(Moment()) - before)
        assert np.minimum(strides, shown.renderer.size - strides).max() < 0.4
        if ended or frame % 100 == 0:
            shown.picture(held=0.5 * ended)
        if ended:
            game.next_round()
            shown.renderer.reset(game.state)
    shown.renderer.reset(game.state)
    assert np.array_equal(shown.picture(), Shown(game, HIGH_CONTRAST).picture())


def test_every_tune_can_be_heard():
    tunes = [
        *sounds.GHOSTS,
        sounds.POWER_PILL,
        sounds.FRUIT,
        sounds.EXTRA_LIFE,
        sounds.GAME_OVER,
    ]
    assert all(2000 < np.abs(synthesise(tune, 22_050)).max() < 32_000 for tune in tunes)


@pytest.fixture
def driver(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr("preyground.match.warmup.is_compiled", lambda _: True)
    monkeypatch.setattr("preyground.learning.agent_training.RETEST_GAMES", 3)
    monkeypatch.setitem(training.RECIPES, "esnet", Recipe(generations=12))
    with App(WindowOptions((512, 384))) as app:
        app.push(Title(app))
        driver = Driver(app)
        driver.choose("Watch")
        driver.choose("Train an agent")
        driver.choose("Mutation", "left")
        driver.choose("Start")
        driver.wait(0.2)
        yield driver


def test_from_the_title_screen_an_agent_is_trained_watched_and_kept(driver):
    screen = driver.screen
    while screen.retest_mean is None:
        driver.wait(0.1)
    assert np.array_equal(screen.session.match.prey.player.weights, screen.training.best)
    driver.tap("escape")
    (path,) = kept_agents("mspacman")
    assert (read_checkpoint(path).generations, read_checkpoint(path).recipe.mutation_probability) == (12, 0.5)


def test_leaving_early_keeps_what_was_learned(driver):
    while not driver.screen.training.history:
        driver.wait(0.05)
    driver.tap("escape")
    assert 1 <= read_checkpoint(kept_agents("mspacman")[0]).generations < 12
