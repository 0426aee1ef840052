import pytest

from preyground.ui.screens.app import App
from preyground.ui.window import WindowOptions
from ui.driver import Driver


@pytest.fixture(autouse=True)
def no_devices(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")


@pytest.fixture
def driver(monkeypatch):
    monkeypatch.setattr("preyground.match.warmup.is_compiled", lambda _: True)  # it compiles in this process
    with App(WindowOptions((512, 384))) as app:
        yield Driver(app)


@pytest.fixture
def small_stage(tmp_path):
    """The player's pellets lie to its right, and the ghost is walled off."""
    path = tmp_path / "corridor.lay"
    path.write_text("%%%%%%%\n%P....%\n%%%%%%%\n%G    %\n%%%%%%%\n")
    return str(path)
