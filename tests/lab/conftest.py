import pytest

from preyground.lab.report import charts


@pytest.fixture
def no_drawing(monkeypatch):
    """Drawing takes most of a small report's time."""
    monkeypatch.setattr(charts, "draw", lambda chart: b"")


@pytest.fixture
def sweep_file(tmp_path):
    def write(text):
        path = tmp_path / "grid.toml"
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return path

    return write
