"""The one list of games."""

from preyground.errors import choose
from preyground.worlds import deadend, mspacman, pacman
from preyground.worlds.contract.game import Game

GAMES: dict[str, Game] = {game.name: game for game in (pacman.GAME, deadend.GAME, mspacman.GAME)}


def find_game(name: str) -> Game:
    return GAMES[choose("game", name, GAMES)]
