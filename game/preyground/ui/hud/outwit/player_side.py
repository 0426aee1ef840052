"""The panel on the left: the clock, the score, the multiplier, the tools and the tactics used."""

from typing import Final

import pygame
from pygame import Rect

from preyground.ui.hud.outwit.frame import Frame
from preyground.ui.hud.outwit.race import Race
from preyground.ui.hud.parts.ranks import draw_rank
from preyground.ui.hud.parts.scoreboard import time_left
from preyground.ui.layout import cut_bottom, cut_left, cut_right, draw_bar, draw_panel
from preyground.ui.renderers import sprites
from preyground.ui.renderers.outwit.tool_art import tool_icon
from preyground.ui.text import Face, write
from preyground.worlds.outwit.tables.settings import CATCH_SECONDS
from preyground.worlds.outwit.tables.tactics import TACTICS
from preyground.worlds.outwit.world.status import ToolStatus

LOW_SECONDS: Final = 10
SECTION_GAP: Final = 14  # units, as are the next
RANK_UNITS: Final = 98
_TITLES: Final = {tactic.name: tactic.title for tactic in TACTICS}


def draw_player_side(frame: Frame, area: Rect) -> None:
    draw_panel(frame.surface, area, frame.theme, frame.unit)
    room = area.inflate(-24 * frame.unit, -24 * frame.unit)
    for draw_section in (_draw_clock, _draw_score, _draw_multiplier, _draw_tools, _draw_tactics):
        draw_section(frame, room)
        frame.skip(room, SECTION_GAP)
    if frame.rank and room.height >= (RANK_UNITS - 1) * frame.unit:
        draw_rank(
            frame.surface, cut_bottom(room, RANK_UNITS * frame.unit), frame.rank, frame.theme, frame.unit
        )


def _draw_clock(frame: Frame, room: Rect) -> None:
    """During the pause after a catch, the seconds that it costs run off the clock."""
    run, theme = frame.status.run, frame.theme
    seconds, is_losing = run.seconds_left, run.has_ended_in_a_catch and run.seconds_left > 0
    if is_losing:
        seconds += CATCH_SECONDS * max(1 - 1.3 * frame.moment.held, 0)
    frame.label(room, "TIME")
    colour = theme.bad if is_losing or seconds <= LOW_SECONDS else theme.text
    strip = frame.figure(room, time_left(seconds), colour, 36)
    if is_losing:
        write(
            frame.surface,
            f"-{CATCH_SECONDS}s",
            frame.style(theme.bad, 24, Face.BOLD),
            strip.midright,
            "midright",
        )
    draw_bar(
        frame.surface, frame.skip(room, 6), seconds / frame.renderer.world.settings.seconds, colour, theme
    )


def _draw_score(frame: Frame, room: Rect) -> None:
    frame.label(room, frame.status.player_name.upper() or "SCORE")
    frame.figure(room, f"{frame.status.run.score:,}", frame.theme.player, 32)
    if frame.race:
        _draw_race(frame, room, frame.race)
    elif frame.status.to_beat is not None:
        frame.label(room, f"To beat {frame.status.to_beat:,}")
    elif frame.best:
        frame.label(room, f"Best {frame.best:,}")


def _draw_race(frame: Frame, room: Rect, race: Race) -> None:
    run, theme, target = frame.status.run, frame.theme, race.challenge.score
    colour = theme.good if run.score > target else theme.text
    frame.skip(room, 4)
    frame.label(room, "BEATEN" if run.score > target else "TO BEAT" if race.shadow else "TO BEAT, CLAIMED")
    frame.figure(room, f"{target:,}", colour, 20)
    frame.skip(room, 3)
    draw_bar(frame.surface, frame.skip(room, 5), run.score / max(target, 1), colour, theme)
    if race.shadow:
        theirs = race.shadow.pose(run.seconds_left).score
        frame.skip(room, 6)
        frame.label(room, race.challenge.sender)
        strip, lead = frame.skip(room, 20), run.score - theirs
        size = 16 if len(f"{theirs:,}{lead:+,}") < 14 else 13
        write(
            frame.surface, f"{theirs:,}", frame.style(theme.text, size, Face.BOLD), strip.midleft, "midleft"
        )
        style = frame.style(theme.bad if lead < 0 else theme.good, size, Face.BOLD)
        write(frame.surface, f"{lead:+,}", style, strip.midright, "midright")


def _draw_multiplier(frame: Frame, room: Rect) -> None:
    run, theme = frame.status.run, frame.theme
    colour = theme.good if run.multiplier > 1 and not run.is_hungry else theme.muted
    frame.label(room, "MULTIPLIER")
    strip = frame.figure(room, f"x{run.multiplier}", colour, 36)
    if run.is_hungry:
        write(frame.surface, "EAT!", frame.style(theme.player, 20, Face.BOLD), strip.midright, "midright")
    draw_bar(frame.surface, frame.skip(room, 8), run.multiplier_progress, colour, theme)


def _draw_tools(frame: Frame, room: Rect) -> None:
    for slot, tool in enumerate(frame.status.run.tools):
        _draw_tool(frame, frame.skip(room, 44), tool, "".join(frame.tool_keys[slot : slot + 1]))
        frame.skip(room, 4)


def _draw_tool(frame: Frame, row: Rect, tool: ToolStatus, key: str) -> None:
    surface, theme, unit, is_ready = frame.surface, frame.theme, frame.unit, tool.charge >= 1
    colour, radius = theme.accent if is_ready else theme.muted, round(6 * unit)
    pygame.draw.rect(
        surface, colour if is_ready else theme.line, row, max(1, round((1 + is_ready) * unit)), radius
    )
    row = row.inflate(-14 * unit, -12 * unit)
    sprites.stamp(surface, tool_icon(round(24 * unit), tool.name, colour), cut_left(row, 24 * unit).center)
    cut_left(row, 6 * unit)
    if key:
        cap = cut_right(row, min(14 + 11 * len(key), 48) * unit).inflate(0, -4 * unit)
        pygame.draw.rect(surface, colour, cap, border_radius=radius)
        style = frame.style(theme.background, 18 if len(key) < 4 else 12, Face.BOLD)
        write(surface, key, style, cap.center, "center", cap.width)
        cut_right(row, 6 * unit)
    if not is_ready:
        draw_bar(surface, cut_bottom(row, 6 * unit), tool.charge, theme.accent, theme)
    style = frame.style(theme.text if is_ready else theme.muted, 16, Face.BOLD)
    write(surface, _TITLES[tool.name], style, row.midleft, "midleft", row.width)


def _draw_tactics(frame: Frame, room: Rect) -> None:
    """The most used stands out, as that is the one that they are likeliest to counter."""
    theme, uses = frame.theme, frame.status.run.tactics
    frame.label(room, "YOUR TACTICS")
    for name, count in uses.items():
        if room.height >= 19 * frame.unit:
            strip, is_most = frame.skip(room, 19), 0 < count == max(uses.values())
            style = frame.style(theme.player if is_most else theme.text if count else theme.muted)
            write(frame.surface, _TITLES[name], style, strip.midleft, "midleft")
            write(frame.surface, str(count), style, strip.midright, "midright")
