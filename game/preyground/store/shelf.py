"""Where agents trained in the window are kept. It loads no kernels, so menus can list them."""

from contextlib import suppress
from pathlib import Path
from typing import Final

from preyground.store.personal import home

LISTED: Final = 6


def agents_folder(game: str) -> Path:
    return home() / "agents" / game


def kept_agents(game: str) -> list[Path]:
    """The newest few, newest first."""
    with suppress(OSError):
        return sorted(agents_folder(game).glob("*.json"), key=lambda path: -path.stat().st_mtime)[:LISTED]
    return []
