"""Outwit on screen, in all three games.

renderer         puts a frame together from the world's picture and events
stages           each game's scenery, food and characters
opponents        how an opponent looks in each phase
trait_art        each trait's silhouette and sound, as a table
tool_art         each tool's icon, effect and sound, as a table
nemesis_art      a nemesis's crown
pounce           the marked stretch, and the leap
flourishes       sparks, rings and labels
sounds           what each event sounds like
title_animation  a dash, a birth and a counter, acted on the title screen
"""

from importlib import import_module


def __getattr__(name: str) -> object:
    """RENDERER is imported on first use: it loads the kernels, and the title needs the art without them."""
    if name != "RENDERER":
        raise AttributeError(name)
    return import_module(f"{__name__}.renderer").OutwitRenderer
