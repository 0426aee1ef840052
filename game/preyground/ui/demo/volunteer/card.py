"""The volunteer's card: their habit, evolution's answer to it, and today's best scores."""

from collections.abc import Sequence
from typing import Final, cast

from pygame import Rect

from preyground.match.modes.volunteer import wording
from preyground.match.modes.volunteer.mode import Verdict, Volunteer
from preyground.store.scores import Score
from preyground.ui.demo.board import GAP_UNITS, Board
from preyground.ui.layout import cut_right, cut_top, page_of
from preyground.ui.renderers import sprites
from preyground.ui.renderers.base import Renderer
from preyground.ui.renderers.outwit.renderer import OutwitRenderer
from preyground.worlds.outwit.tables.tactics import TACTICS
from preyground.worlds.outwit.tables.traits import TRAITS

LISTED: Final = 5  # on the leaderboard


def draw_card(
    board: Board, name: str, mode: Volunteer, verdict: Verdict, renderer: Renderer, scores: Sequence[Score]
) -> None:
    theme, unit, gap = board.theme, board.unit, GAP_UNITS * board.unit
    board.draw_frame(name, "", wording.conclusion(verdict), [])
    room = board.room.clip(page_of(board.surface))
    side = board.draw_box(cut_right(room, 370 * unit))
    board.draw_figure(cut_top(side, 150 * unit), "SCORE", f"{mode.points:,}", theme.player)
    _draw_leaderboard(board, side, scores, mode.result.place if mode.result else None)
    cut_right(room, gap)

    box, habit = board.draw_box(cut_top(room, (room.height - gap) / 2), "YOUR HABIT"), verdict.habit
    title, colour = (TACTICS[habit.tactic].title, theme.player) if habit else ("None found", theme.muted)
    board.write_line(title, cut_top(box, 90 * unit), 64, colour, "midleft")
    board.write_paragraph(wording.against_chance(habit) if habit else wording.NO_HABIT, box, 26)
    cut_top(room, gap)

    box = board.draw_box(room, "THEIR ANSWER")
    head = cut_top(box, 90 * unit)
    if verdict.counters and verdict.shown:
        child, stand = verdict.shown.birth.child, cut_right(head, 120 * unit).move(0, -20 * unit)
        portrait = cast(OutwitRenderer, renderer).trait_portrait(child.seat, child.trait, stand.width)
        sprites.stamp(board.surface, portrait, stand.center)
        board.write_line(TRAITS[child.trait].name.title(), head, 64, theme.opponent(child.seat), "midleft")
    else:
        count = len(mode.births)
        board.write_line(f"{count or 'No'} birth{'s' * (count != 1)}", head, 64, theme.muted, "midleft")
    board.write_paragraph(wording.answer(verdict, mode.births), box, 26)


def _draw_leaderboard(board: Board, room: Rect, scores: Sequence[Score], own: int | None) -> None:
    board.write_line("TODAY'S BEST", cut_top(room, 50 * board.unit), 20, board.theme.muted)
    places = list(enumerate(scores, start=1))
    if own and own > LISTED:
        places[LISTED - 1] = places[own - 1]
    for place, score in places[:LISTED]:
        row, colour = cut_top(room, 60 * board.unit), board.theme.player if place == own else None
        taken = board.write_line(f"{score.points:,}", row, 26, colour, "midright")
        cut_right(row, taken.width + 12 * board.unit)
        board.write_line(f"{place} {score.name}", row, 26, colour, "midleft")
