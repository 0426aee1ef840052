"""The title's scripted animation."""

import subprocess
import sys

import pygame
import pytest
from pygame import Rect, Surface

from preyground.ui.renderers.outwit import title_animation
from preyground.ui.theme import NEON


def test_the_title_opens_without_loading_numba():
    code = "import sys, preyground.ui.screens.title; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize("first_second", [0, 7])
def test_it_tells_of_a_dash_a_birth_and_a_block_again_and_again(monkeypatch, first_second):
    pygame.font.init()
    said = []
    monkeypatch.setattr(title_animation, "write", lambda _, words, *rest: said.append(words))
    surface, loop = Surface((1024, 200)), Rect((130, 30), title_animation.LOOP_UNITS)
    for tenth in range(70):
        title_animation.draw_title_animation(surface, loop, first_second + tenth / 10, NEON, 1)
    assert list(dict.fromkeys(said)) == ["Dash!", "They evolve…", "Blocked!"]
