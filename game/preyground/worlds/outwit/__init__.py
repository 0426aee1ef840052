"""Outwit's rules, which all three games share. docs/outwit.md describes them for a player.

The player has tactics, two of them tools on a button. Each opponent has one trait, which resists a tactic and
has a weakness. Now and then an opponent marks where it expects the player, and pounces there. A run is one
game against a clock, and a round ends with a catch or, in an arena, an escape.

    tables/   the tactics, tools and traits as data, and a run's settings. They load no kernels.
    rules/    what those do, and the score, in compiled code. They know nothing of walls or cells.
    maze/     the field of Pac-Man and Ms. Pac-Man: moving, steering, pellets and the predicted route
    world/    the `World` that plays them, and what it shows to plug-ins and to the screen

Dead End's field is in its own folder. Each game's `outwit` module joins a field to the game's own bots and
brains. Everything that decides the score is in the state, so a run depends on its seed and its moves alone.
"""
