"""Checks that the pygame we imported is the one we were built for."""

import pygame

from preyground.errors import UserError


def require_pygame_ce() -> None:
    if not getattr(pygame, "IS_CE", False):
        raise UserError(
            "Plain pygame has overwritten pygame-ce. To repair it, run: "
            "pip uninstall -y pygame pygame-ce && pip install pygame-ce"
        )
