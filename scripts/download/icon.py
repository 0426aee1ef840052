"""Draws the window's ghost into the Windows icon file that is its argument."""

import sys

import pygame
from PIL import Image

from preyground.ui.renderers import sprites
from preyground.ui.theme import NEON
from preyground.worlds.engine.moves import RIGHT

PIXELS = 256  # the largest that an icon holds; Pillow adds the smaller sizes

ghost = sprites.ghost(PIXELS, NEON.opponent(0), 0, RIGHT, 0)
Image.frombytes("RGBA", ghost.size, pygame.image.tobytes(ghost, "RGBA")).save(sys.argv[1])
