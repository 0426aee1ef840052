"""The volunteer's run: the field, and beside it their tricks as they are counted and the ghosts' answer."""

from collections.abc import Sequence
from typing import Final, cast

from pygame import Rect

from preyground.match.modes.outwit.wording import birth_headline
from preyground.match.modes.status import OutwitStatus
from preyground.match.modes.volunteer.habits import USUAL_RATES
from preyground.match.modes.volunteer.mode import Volunteer
from preyground.ui.demo.board import GAP_UNITS, Board, columns
from preyground.ui.hud.dashboard import Dashboard
from preyground.ui.hud.parts.scoreboard import time_left
from preyground.ui.layout import cut_bottom, cut_left, cut_right, cut_top, draw_bar
from preyground.ui.renderers import sprites
from preyground.ui.renderers.outwit.renderer import OutwitRenderer
from preyground.ui.text import write
from preyground.worlds.outwit.tables.tactics import TACTICS
from preyground.worlds.outwit.tables.traits import TRAITS

PANEL_SHARE: Final = 0.44  # of the width
BIRTH_SECONDS: Final = 7.0  # of play, for which a birth is announced
LEAST_FULL_BAR: Final = 10  # uses


def draw_run(
    board: Board, name: str, mode: Volunteer, dashboard: Dashboard, tool_keys: Sequence[str]
) -> None:
    status, renderer = dashboard.session.status.outwit, cast(OutwitRenderer, dashboard.session.renderer)
    assert status
    room, unit, run = board.room, board.unit, status.run
    is_birth_new = bool(status.births) and run.seconds < status.births[-1].seconds + BIRTH_SECONDS
    if status.trials is not None:
        caption = "They are trying children on your last escapes."
    elif is_birth_new:
        caption = f"{birth_headline(mode.world.game, status.births[-1])}."
    else:
        caption = "Get away any way you can. They remember how."
    board.draw_frame(name, "", caption, [1 - run.seconds_left / mode.world.settings.seconds])
    side = cut_right(room, PANEL_SHARE * room.width)
    cut_right(room, GAP_UNITS * unit)
    dashboard.draw_field(board.surface, room, unit)
    clock, score = columns(cut_top(side, 84 * unit), 2)
    board.draw_figure(clock, "TIME", time_left(run.seconds_left), board.theme.text, 44)
    board.draw_figure(score, f"SCORE x{run.multiplier}", f"{run.score:,}", board.theme.player, 44)
    _draw_tools(board, cut_top(side, 58 * unit), status, tool_keys)
    ghosts = cut_bottom(side, 180 * unit)
    cut_bottom(side, 10 * unit)
    _draw_tricks(board, board.draw_box(side, "YOUR TRICKS"), mode)
    if status.trials is not None:
        _draw_trials(board, ghosts, status, renderer)
    else:
        _draw_team(board, ghosts, status, renderer, status.births[-1].child.seat if is_birth_new else None)


def _draw_tools(board: Board, strip: Rect, status: OutwitStatus, keys: Sequence[str]) -> None:
    theme, unit = board.theme, board.unit
    for tool, key, cell in zip(status.run.tools, keys, columns(strip, len(keys)), strict=True):
        colour, room = theme.accent if tool.charge >= 1 else theme.muted, cell.inflate(-24 * unit, 0)
        board.write_line(f"{key} {tool.name.title()}", cut_top(room, 36 * unit), 26, colour)
        draw_bar(board.surface, cut_top(room, 8 * unit), tool.charge, colour, theme)


def _draw_tricks(board: Board, room: Rect, mode: Volunteer) -> None:
    """One lights up once it counts as a habit."""
    theme, unit, uses, habit = board.theme, board.unit, mode.habits.counted, mode.habits.habit()
    height, most = room.height / len(USUAL_RATES), max(LEAST_FULL_BAR, *(uses[each] for each in USUAL_RATES))
    for tactic in USUAL_RATES:
        row, is_habit = cut_top(room, height), habit and habit.tactic == tactic
        colour = theme.player if is_habit else theme.text
        board.write_line(TACTICS[tactic].title, cut_left(row, 190 * unit), 24, colour, "midleft")
        board.write_line(str(uses[tactic]), cut_right(row, 50 * unit), 28, colour, "midright")
        bar = row.inflate(0, 14 * unit - row.height)
        draw_bar(board.surface, bar, uses[tactic] / most, theme.player if is_habit else theme.muted, theme)


def _draw_trials(board: Board, area: Rect, status: OutwitStatus, renderer: OutwitRenderer) -> None:
    theme, choices = board.theme, renderer.world.trait_choices
    room = board.draw_box(area, "ESCAPES EACH CHILD WOULD END", theme.accent)
    ended = {trial.trait: trial.ended for trial in status.trials or ()}
    for trait, cell in zip(choices, columns(room, len(choices)), strict=True):
        figure = cut_bottom(cell, 44 * board.unit)
        sprites.stamp(board.surface, renderer.child_portrait(trait, min(cell.size)), cell.center)
        if trait in ended:
            is_best = 0 < ended[trait] == max(ended.values())
            board.write_line(str(ended[trait]), figure, 36, theme.accent if is_best else theme.muted)


def _draw_team(
    board: Board, area: Rect, status: OutwitStatus, renderer: OutwitRenderer, newborn: int | None
) -> None:
    theme, traits = board.theme, status.traits
    if newborn is None:
        room = board.draw_box(
            area, f"THE GHOSTS, AFTER {len(status.births)} BIRTH{'S' * (len(status.births) != 1)}"
        )
        for seat, cell in enumerate(columns(room, len(traits))):
            sprites.stamp(
                board.surface, renderer.trait_portrait(seat, traits[seat], min(cell.size)), cell.center
            )
        return
    birth, colour = status.births[-1], theme.opponent(newborn)
    room = board.draw_box(area, "BORN", colour)
    stand = cut_left(room, room.height)
    sprites.stamp(
        board.surface, renderer.trait_portrait(newborn, birth.child.trait, stand.height), stand.center
    )
    board.write_line(TRAITS[birth.child.trait].name.upper(), cut_top(room, 0.6 * room.height), 44, colour)
    write(board.surface, f"vs {TACTICS[birth.tactic].title.lower()}", board.bold(24), room.midtop, "midtop")
