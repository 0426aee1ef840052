"""Finds a test player from its name on the command line, such as `panel:Coward`."""

import inspect
from dataclasses import replace
from importlib import import_module
from pkgutil import iter_modules
from typing import Final

from preyground import panel
from preyground.errors import choose
from preyground.panel.routines import IDLERS, ToolMasher
from preyground.plugins import PANEL, PLAYER, Plugin, as_plugin
from preyground.worlds.contract.game import Game

ARENA_MODULES_WORD: Final = "field"  # in their names. The other modules' players need a maze


def players_for(game: Game) -> dict[str, type]:
    """By their names in lower case. The idlers suit any game."""
    found: list[type] = [*IDLERS, ToolMasher]
    for each in iter_modules(panel.__path__):
        if (ARENA_MODULES_WORD in each.name) == (game.stage_noun == "arena"):
            module = import_module(f"{panel.__name__}.{each.name}")
            classes = [kind for _, kind in inspect.getmembers(module, inspect.isclass)]
            found += [kind for kind in classes if kind.__module__ == module.__name__]
    return {
        kind.__name__.lower(): kind for kind in found if hasattr(kind, "act") and not inspect.isabstract(kind)
    }


def panel_player(game: Game, text: str) -> Plugin:
    name, bracket, arguments = text.partition(":")[2].partition("(")
    players = players_for(game)
    chosen = players[choose(f"{game.title} test player", name, sorted(players))]
    plugin = as_plugin(f"{inspect.getfile(chosen)}:{chosen.__name__}{bracket}{arguments}", PLAYER)
    assert plugin
    return replace(plugin, file_alias=PANEL)
