"""Classic play: each game by its own rules."""

from typing import Final

from preyground.match.mode_kind import CLASSIC, ModeKind


class ClassicKind(ModeKind):
    name = CLASSIC
    description = "The game's own rules. A run lasts until you lose a game."
    rules = (
        "Clear the maze, or in Dead End reach the Exit, without being caught.",
        "A run lasts until you lose a game or run out of time.",
        "Against the director, your rank multiplies your points.",
        "If it must slow its team down to give you a chance, the screen says so.",
    )
    target = "classic.mode:Classic"
    counts = "game"


MODE: Final = ClassicKind()
