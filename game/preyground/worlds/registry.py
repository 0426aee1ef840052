"""The one list of games."""

from importlib import import_module
from importlib.util import find_spec

from preyground.errors import choose
from preyground.worlds.game import Game

_PACKAGES = [f"preyground.worlds.{name}" for name in ("pacman", "deadend", "mspacman")]
GAMES: dict[str, Game] = {
    game.name: game for game in (import_module(name).GAME for name in _PACKAGES if find_spec(name))
}


def find_game(name: str) -> Game:
    return GAMES[choose("game", name, GAMES)]
