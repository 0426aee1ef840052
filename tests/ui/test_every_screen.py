"""What must hold on every screen: any input is survived, and its words fit."""

import random
from pathlib import Path

import pygame
import pytest

from preyground.learning.recipe import Recipe
from preyground.match.modes.outwit.practice import Practice
from preyground.match.modes.volunteer import volunteer_setup
from preyground.match.options import parse_setup
from preyground.match.recording.playback import Playback
from preyground.store.recordings import load_recording
from preyground.ui.demo.tour import LOOP, TALK, Staging, read_tour
from preyground.ui.input.keyboard import FIXED_KEYS, USUAL_KEYS
from preyground.ui.screens import training
from preyground.ui.screens.game_menu import GameMenu
from preyground.ui.screens.help import Help
from preyground.ui.screens.lobby import Lobby
from preyground.ui.screens.outwit_practice import PracticeScreen
from preyground.ui.screens.play import open_play
from preyground.ui.screens.profile_page import ProfilePage
from preyground.ui.screens.profiles import Profiles
from preyground.ui.screens.recent_replays import RecentReplays
from preyground.ui.screens.replay import Replay
from preyground.ui.screens.scores import Scores
from preyground.ui.screens.settings import KeysMenu, SettingsMenu
from preyground.ui.screens.talk.clicker import Clicker
from preyground.ui.screens.talk.demo import Demo
from preyground.ui.screens.talk.volunteer import VolunteerPlay
from preyground.ui.screens.title import Title
from preyground.ui.screens.toolkit.loading import Loading
from preyground.ui.screens.toolkit.menu import Menu
from preyground.ui.screens.toolkit.name_entry import NameEntry
from preyground.ui.screens.training_progress import TrainingProgress
from preyground.worlds.registry import GAMES
from ui.driver import key_event
from ui.page import Page


def random_event(rng):
    keys = [*USUAL_KEYS.values(), *FIXED_KEYS, "q", "backspace"]
    pad, place = rng.randrange(3), (rng.randrange(-20, 700), rng.randrange(-20, 500))
    others = [
        key_event(pygame.KEYUP, rng.choice(keys)),
        pygame.Event(pygame.MOUSEMOTION, pos=place),
        pygame.Event(pygame.MOUSEBUTTONDOWN, pos=place, button=rng.choice([1, 1, 1, 2, 3, 4])),
        pygame.Event(pygame.MOUSEWHEEL, y=rng.randint(-30, 30)),
        pygame.Event(pygame.JOYDEVICEADDED, device_index=pad),
        pygame.Event(pygame.JOYDEVICEREMOVED, instance_id=pad),
        pygame.Event(pygame.JOYAXISMOTION, instance_id=pad, axis=rng.randrange(6), value=rng.uniform(-1, 1)),
        pygame.Event(
            pygame.JOYHATMOTION, instance_id=pad, hat=0, value=(rng.randint(-1, 1), rng.randint(-1, 1))
        ),
        pygame.Event(pygame.JOYBUTTONDOWN, instance_id=pad, button=rng.randrange(20)),
        pygame.Event(pygame.JOYBUTTONUP, instance_id=pad, button=rng.randrange(20)),
        pygame.Event(pygame.WINDOWFOCUSLOST),
    ]
    return key_event(pygame.KEYDOWN, rng.choice(keys)) if rng.random() < 0.5 else rng.choice(others)


RECORDING = Path(__file__).parents[1] / "samples" / "recording-1-pacman.json"
SCREENS = {
    "title": Title,
    "help": Help,
    "scores": Scores,
    "settings": SettingsMenu,
    "keys": KeysMenu,
    "profiles": Profiles,
    "profile": ProfilePage,
    "replays": RecentReplays,
    "naming": lambda app: NameEntry(app, "Your name", print),
    "lobby": lambda app: Lobby(app, GAMES["pacman"]),
    "loading": lambda app: Loading(app, "pacman", lambda: Help(app)),
    "director": lambda app: open_play(
        app, parse_setup("pacman", player="human", learner="director"), 0.3, "Ada"
    ),
    **{game: lambda app, game=game: open_play(app, parse_setup(game, player="human"), 0.3) for game in GAMES},
    "training": training.open_screen,
    "evolving": lambda app: TrainingProgress(app, parse_setup("mspacman"), Recipe(), "ESNet"),
    "replay": lambda app: Replay(app, Playback(RECORDING, *load_recording(RECORDING))),
    "demo": lambda app: Demo(app, Staging(read_tour(LOOP))),
    "talk": lambda app: Demo(app, Staging(read_tour(TALK))),
    "volunteer": lambda app: VolunteerPlay(app, "Ada", volunteer_setup(0), Clicker(), print),
    "practice": lambda app: PracticeScreen(
        app, Practice(parse_setup("mspacman", mode="outwit", player="human", learner="off"), ["dash"]), None
    ),
    "outwit": lambda app: open_play(app, parse_setup("mspacman", mode="outwit", player="human"), 0.3),
}


@pytest.mark.parametrize("name", SCREENS)
def test_random_events_crash_no_screen(driver, name, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)
    monkeypatch.setattr("gc.collect", lambda: None)
    app, rng = driver.app, random.Random(name)
    for number in range(1000):
        if not app.screens:
            app.push(SCREENS[name](app))
        app.handle(random_event(rng))
        is_own = app.screens and (len(app.screens) == 1 or isinstance(app.screens[-1], GameMenu | Help))
        if len(app.screens) > 1 and not is_own:
            app.pop()  # every screen has a turn of its own
        if number % 100 == 0:
            app.window.size = (rng.randint(320, 900), rng.randint(240, 600))
        if number % 10 == 0:
            app.frame(rng.choice([0, 0.016, 0.1, 5]))


@pytest.mark.parametrize("name", SCREENS)
def test_no_words_are_cut_short_or_overlap(driver, name):
    driver.app.push(SCREENS[name](driver.app))
    driver.tap(*"1234")
    driver.wait(0.1)
    for _ in driver.screen.items() if isinstance(driver.screen, Menu) else [driver.screen]:
        assert Page(driver.app, (1024, 768)).faults() == []
        driver.tap("down")
    assert Page(driver.app, (1920, 1080)).faults() == Page(driver.app, (3840, 2160)).faults() == []


@pytest.mark.parametrize("name", SCREENS)
def test_a_window_manager_may_force_any_size(driver, name):
    driver.app.push(SCREENS[name](driver.app))
    driver.tap(*"1234")
    for size in [(1, 1), (100, 100), (100, 900), (900, 100)]:
        driver.app.draw(pygame.Surface(size))
