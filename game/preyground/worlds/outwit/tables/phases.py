"""The phases that an opponent goes through."""

from typing import Final

# The first three can catch the player, the next two are edible, and the rest cannot be touched.
HUNTING, CROUCHING, CHARGING, STUNNED, FRIGHTENED, LEAPING, FROZEN, HATCHING, AWAY = range(9)

NOBODY: Final = -1  # in place of a seat
