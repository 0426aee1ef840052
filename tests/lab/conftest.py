import os
import sys

import pytest

from preyground.lab.report import charts


@pytest.fixture
def no_drawing(monkeypatch):
    """Drawing takes most of a small report's time."""
    monkeypatch.setattr(charts, "draw", lambda chart: {"png": b""})


@pytest.fixture
def sweep_file(tmp_path):
    def write(text):
        path = tmp_path / "grid.toml"
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return path

    return write


@pytest.fixture
def dask():
    """For every test that starts Dask. Under Wine, its thread would spin and slow all later tests."""
    if sys.platform == "win32" and "WINEPREFIX" in os.environ:
        pytest.skip("Dask waits for Windows' coarse clock to repeat a reading, and Wine's never does")
