"""A renderer for each world: the module or package that a world names exports its class as RENDERER."""

from importlib import import_module

from preyground.ui.renderers.base import Renderer
from preyground.ui.theme import NEON, Theme
from preyground.worlds.contract.world import World


def open_renderer(world: World, theme: Theme = NEON) -> Renderer:
    renderer: Renderer = import_module(f"{__name__}.{world.renderer}").RENDERER(world, theme)
    return renderer
