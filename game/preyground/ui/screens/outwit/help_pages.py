"""Outwit's pages of Help. Tools and traits come from their tables, so a new one is listed by itself."""

from collections.abc import Callable
from math import ceil
from typing import TYPE_CHECKING, Final

import pygame
from pygame import Rect, Surface, Vector2

from preyground.match.mode_kind import OUTWIT, find_mode
from preyground.ui.input.actions import Source
from preyground.ui.input.tools import tool_labels
from preyground.ui.layout import cut_bottom, cut_left, cut_top, draw_panel
from preyground.ui.renderers import sprites
from preyground.ui.renderers.outwit.tool_art import tool_icon
from preyground.ui.renderers.outwit.trait_art import silhouette
from preyground.ui.screens.toolkit.widgets import draw_titled_panel, write_bullets
from preyground.ui.text import Face, Style, write, write_wrapped
from preyground.ui.theme import Theme, mix
from preyground.worlds.engine.moves import DOWN, LEFT, RIGHT, STAY
from preyground.worlds.outwit.tables.tactics import STANDARD_TOOLS, TACTICS, TOOLS
from preyground.worlds.outwit.tables.traits import TRAITS

if TYPE_CHECKING:
    from preyground.ui.screens.app import App

INTEREST: Final = (
    "The value beside the field is a formula from Yannakakis and Hallam's paper, and not a measure of your "
    "fun. From 0 to 1, it is high when a team catches a player only sometimes, after varied times, and roams "
    "widely. A bot's games estimate it. The marks on its chart are births."
)
POUNCE: Final = (
    "An opponent marks the stretch where it expects you, and crouches. You have about a second.",
    "Take a turning, or turn back. If you are on the mark as it sweeps through, you are caught.",
    "If it misses, it crashes. That is a fake-out, and you can eat it while it is down.",
)
TRAITS_NOTE: Final = "Each child has one trait, which counters one of your tactics. Green is its weakness."


def draw_rules(app: "App", surface: Surface, room: Rect, unit: float) -> None:
    theme = app.theme
    interest = draw_titled_panel(surface, cut_bottom(room, 144 * unit), "Interest", theme, unit)
    write_wrapped(surface, INTEREST, Style(16 * unit, theme.text), interest)
    cut_bottom(room, 12 * unit)
    rules = draw_titled_panel(surface, room, "Rules", theme, unit)
    write_bullets(surface, find_mode(OUTWIT).rules, Style(17 * unit, theme.text), rules, theme, 8 * unit)


def draw_tricks(app: "App", surface: Surface, room: Rect, unit: float) -> None:
    theme = app.theme
    _draw_tools(
        app, surface, draw_titled_panel(surface, cut_left(room, 430 * unit), "Tools", theme, unit), unit
    )
    cut_left(room, 12 * unit)
    steps = draw_titled_panel(surface, room, "The pounce", theme, unit)
    height = steps.height / len(POUNCE)
    for number, words in enumerate(POUNCE):
        row = cut_top(steps, height)
        _draw_pounce(surface, cut_top(row, 84 * unit), number, theme, unit)
        write_wrapped(surface, words, Style(16 * unit, theme.text), row)


def draw_traits(app: "App", surface: Surface, room: Rect, unit: float) -> None:
    theme, traits = app.theme, [trait for trait in TRAITS if trait.name]
    write(surface, TRAITS_NOTE, Style(16 * unit, theme.text), cut_top(room, 30 * unit).midtop, "midtop")
    width, height = room.width / 2, min(room.height / ceil(len(traits) / 2), 130 * unit)
    for number, trait in enumerate(traits):
        card = Rect(room.left + width * (number % 2), room.top + height * (number // 2), width, height)
        draw_panel(surface, card := card.inflate(-8 * unit, -8 * unit), theme, unit)
        colour, at, body = theme.opponent(number % 4), cut_left(card, 112 * unit).center, round(0.44 * height)
        sprites.stamp(surface, silhouette(body, trait.name, mix(colour, sprites.WHITE, 0.7)), at)
        sprites.stamp(surface, sprites.ghost(body, colour, None, STAY, 0), at)
        card.inflate_ip(0, 76 * unit - card.height)
        name, countered = cut_top(card, 30 * unit), TACTICS[trait.resists].plural
        write(surface, trait.name.title(), Style(20 * unit, colour, Face.BOLD), name.midleft, "midleft")
        style = Style(14 * unit, theme.muted)
        write(surface, f"against {countered}", style, (name.right - 14 * unit, name.centery), "midright")
        for words, shade in ((trait.strength, theme.text), (trait.weakness, theme.good)):
            write(
                surface, f"It {words}.", Style(15 * unit, shade), cut_top(card, 23 * unit).midleft, "midleft"
            )


def _draw_tools(app: "App", surface: Surface, room: Rect, unit: float) -> None:
    theme, keys = app.theme, cut_bottom(room, 96 * unit)
    height = min(room.height / len(TOOLS), 100 * unit)
    for name, tool in TOOLS.items():
        row, colour = cut_top(room, height), theme.player if name in STANDARD_TOOLS else theme.muted
        icon = cut_left(row, 50 * unit).move(-6 * unit, 20 * unit).midtop
        sprites.stamp(surface, tool_icon(round(34 * unit), name, colour), icon)
        title = cut_top(row, 24 * unit)
        write(
            surface, TACTICS[tool.tactic].title, Style(18 * unit, colour, Face.BOLD), title.midleft, "midleft"
        )
        note = f"{'' if name in STANDARD_TOOLS else 'unlockable; '}recharges in {tool.recharge_seconds:g} s"
        write(surface, note, Style(14 * unit, theme.muted), title.midright, "midright")
        write_wrapped(surface, f"{tool.summary}.", Style(15 * unit, theme.text), row)
    steering = {
        "With the arrows": Source.ARROWS,
        "With the letters": Source.LETTERS,
        "On a pad": Source.FIRST_PAD,
    }
    rows = {"": tuple(name.title() for name in STANDARD_TOOLS)}
    rows |= {words: tool_labels(app.keyboard, source) for words, source in steering.items()}
    for words, labels in rows.items():
        row = cut_top(keys, 24 * unit)
        write(surface, words, Style(16 * unit, theme.muted), cut_left(row, 190 * unit).midleft, "midleft")
        style = Style(18 * unit, theme.player if words else theme.text, Face.BOLD)
        for label in labels:
            cell = cut_left(row, 100 * unit)
            write(surface, label, style, cell.center, "center", cell.width)


def _draw_pounce(surface: Surface, strip: Rect, step: int, theme: Theme, unit: float) -> None:
    """A corridor with a side turning, at one of the three steps of POUNCE."""
    colour, body = theme.opponent(0), round(30 * unit)

    def at(along: float, down: float = 0) -> Vector2:
        return Vector2(strip.left + along * strip.width, strip.top + (22 + down) * unit)

    corridor = Rect(strip.left, at(0, -18).y, strip.width, 36 * unit)
    for floor in (corridor, Rect(0, 0, 36 * unit, 74 * unit).move_to(midtop=at(0.3, -18))):
        pygame.draw.rect(surface, mix(theme.panel, theme.wall, 0.22), floor, border_radius=round(8 * unit))
    if step < 2:
        mark = Rect(at(0.44, -11), at(0.74, 11) - at(0.44, -11))
        pygame.draw.rect(surface, mix(theme.background, colour, 0.45), mark, border_radius=mark.height // 2)
        pygame.draw.rect(surface, colour, mark, max(1, round(2 * unit)), mark.height // 2)
    player, heading = ((at(0.1), RIGHT), (at(0.3, 36), DOWN), (at(0.33), RIGHT))[step]
    sprites.stamp(surface, sprites.muncher(body, theme.player, heading, 36), player)
    ghost = sprites.ghost(body, theme.wall if step == 2 else colour, None, LEFT, 0, step == 2)
    sprites.stamp(surface, ghost, at((0.92, 0.64, 0.46)[step]))


PAGES: Final[dict[str, tuple[str, Callable[["App", Surface, Rect, float], None]]]] = {
    OUTWIT: ("Outwit", draw_rules),
    "tricks": ("Tricks", draw_tricks),
    "traits": ("Traits", draw_traits),
}
