"""The phases that an opponent goes through."""

from typing import Final

# The first three can catch the player, the next two are edible, and the rest cannot be touched.
HUNTING, CROUCHING, CHARGING, STUNNED, FRIGHTENED, LEAPING, HATCHING, AWAY = range(8)

NOBODY: Final = -1  # in place of a seat
