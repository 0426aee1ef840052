"""The two cards of the results: the player's nemesis, and what the run has earned."""

from collections.abc import Sequence
from typing import Final

from pygame import Rect, Surface

from preyground.match.modes.outwit.career.career_run import CareerRun
from preyground.match.modes.outwit.career.feats import FEATS
from preyground.match.modes.outwit.career.nemeses import full_name
from preyground.match.modes.outwit.career.unlocks import feats_done, next_unlock
from preyground.match.modes.outwit.career.wording import catch_count
from preyground.ui.layout import cut_left, cut_right, cut_top, draw_panel
from preyground.ui.renderers import sprites
from preyground.ui.renderers.outwit.nemesis_art import GOLD, put_crown_on
from preyground.ui.renderers.outwit.tool_art import tool_icon
from preyground.ui.renderers.outwit.trait_art import SPAN
from preyground.ui.screens.outwit.family_tree import Portrait
from preyground.ui.text import Face, Style, write
from preyground.ui.theme import Colour, Theme

CARD_UNITS: Final = (494, 64)
PICTURE_UNITS: Final = 62

Line = tuple[str, Colour]


def draw_career_cards(
    surface: Surface, strip: Rect, run: CareerRun, portrait: Portrait, theme: Theme, unit: float
) -> None:
    left, right = cut_left(strip, CARD_UNITS[0] * unit), cut_right(strip, CARD_UNITS[0] * unit)
    x, y = _draw_card(surface, left, _nemesis_lines(run, theme), theme, unit)
    if record := run.nemesis or run.returned:
        nemesis, pixels, at = record.nemesis, round(PICTURE_UNITS * unit), (x, y + 4 * unit)
        sprites.stamp(surface, portrait(nemesis.seat, nemesis.trait, pixels), at)
        if run.nemesis:
            put_crown_on(surface, at, pixels / SPAN)
    middle = _draw_card(surface, right, _earnings_lines(run, theme), theme, unit)
    if run.new_tools:
        sprites.stamp(surface, tool_icon(round(40 * unit), run.new_tools[0], GOLD), middle)
    else:
        count = f"{feats_done(run.career)}/{len(FEATS)}"
        write(surface, count, Style(17 * unit, theme.text, Face.BOLD), middle, "center")


def _nemesis_lines(run: CareerRun, theme: Theme) -> list[Line]:
    lines: list[Line] = []
    if run.returned and run.returned.eaten_on:
        lines.append((f"You ate {full_name(run.returned.nemesis)}!", theme.good))
    if record := run.nemesis:
        standing = "is your new nemesis" if run.named else "stays your nemesis"
        lines.append((f"{full_name(record.nemesis)} {standing}", GOLD))
        lines += [(catch_count(record), theme.text), ("It returns until you have eaten it", theme.muted)]
    else:
        lines.append(("You have no nemesis", theme.text))
        lines.append(("It is whoever catches you most in a run", theme.muted))
    return lines[:3]


def _earnings_lines(run: CareerRun, theme: Theme) -> list[Line]:
    lines: list[Line] = []
    if run.new_tools:
        lines.append((f"Unlocked: {' and '.join(map(str.title, run.new_tools))}!", GOLD))
    if titles := [FEATS[name].title for name in run.new_feats]:
        more = f" and {len(titles) - 2} more" * (len(titles) > 2)
        lines.append((f"New feat{'s' * (len(titles) > 1)}: {', '.join(titles[:2])}{more}", theme.good))
    lines.append((next_unlock(run.career), theme.text))
    if to_do := [feat for name, feat in FEATS.items() if name not in run.career.feats]:
        nearest = max(to_do, key=lambda feat: run.figures.best[feat.figure] / feat.goal)
        lines.append((f"Try: {nearest.task} (got {int(run.figures.best[nearest.figure])})", theme.muted))
    return lines[:3]


def _draw_card(
    surface: Surface, card: Rect, lines: Sequence[Line], theme: Theme, unit: float
) -> tuple[int, int]:
    """Returns the middle of the room that it leaves for a picture."""
    draw_panel(surface, card, theme, unit, GOLD if any(colour == GOLD for _, colour in lines) else None)
    room = card.inflate(-12 * unit, 19 * unit * len(lines) - card.height)
    picture = cut_left(room, (PICTURE_UNITS + 2) * unit)
    for words, colour in lines:
        is_news = colour in (GOLD, theme.good)
        style = Style((14 if is_news else 12) * unit, colour, Face.BOLD if is_news else Face.PLAIN)
        write(surface, words, style, cut_top(room, 19 * unit).midleft, "midleft", room.width)
    return picture.center
