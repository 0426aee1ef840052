"""A speaker's own images."""

from pathlib import Path
from typing import Final

import pygame
from PIL import Image, ImageOps
from pygame import Surface

from preyground.errors import UserError
from preyground.files import is_file

FORMATS: Final = ("PNG", "JPEG", "GIF", "BMP", "WEBP")
MOST_PIXELS: Final = 64_000_000
LARGEST_SIZE: Final = (3840, 2160)  # that is kept


def load_picture(path: Path) -> Surface:
    """It is turned as its camera was held, and laid on white, as most diagrams with no background expect."""
    if not is_file(path):
        raise UserError(f"There is no image '{path}'. Give its path from the tour's own folder.")
    too_large = UserError(f"The image '{path}' has over {MOST_PIXELS:,} pixels. Make it smaller.")
    try:
        with Image.open(path, formats=FORMATS) as file:
            if file.width * file.height > MOST_PIXELS:
                raise too_large
            image = ImageOps.exif_transpose(file)
            if image.mode == "I;16":  # converting would clip 16-bit grey to white
                image = image.point(lambda level: level / 257)
            image = image.convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):  # Pillow raises any of these for a damaged file
        raise UserError(f"Cannot read the image '{path}'. Save it as one of {', '.join(FORMATS)}.") from None
    image.thumbnail(LARGEST_SIZE)
    picture = Surface(image.size, depth=32)
    picture.fill("white")
    picture.blit(pygame.image.frombytes(image.tobytes(), image.size, "RGBA"))
    return picture
