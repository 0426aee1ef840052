"""A view for each game: the module or package with the game's name, which exports its class as VIEW."""

from importlib import import_module

from preyground.ui.theme import NEON, Theme
from preyground.ui.views.base import GameView
from preyground.worlds.contract import World


def open_view(world: World, theme: Theme = NEON) -> GameView:
    view: GameView = import_module(f"{__name__}.{world.game.name}").VIEW(world, theme)
    return view
