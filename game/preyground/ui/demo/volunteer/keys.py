"""The keys, which are all that a volunteer is taught."""

from collections.abc import Sequence

from preyground.ui.demo.board import Board
from preyground.ui.layout import cut_left, cut_top, draw_panel, page_of
from preyground.worlds.outwit.tables.tactics import TOOLS
from preyground.worlds.outwit.world.status import ToolStatus


def draw_keys(
    board: Board, name: str, moving_keys: str, tool_keys: Sequence[str], tools: Sequence[ToolStatus]
) -> None:
    theme, unit = board.theme, board.unit
    board.draw_frame(name, "", "Eat dots, and keep clear of the ghosts. Move to start.", [])
    room = board.room.clip(page_of(board.surface)).inflate(-60 * unit, -40 * unit)
    rows = [
        (moving_keys, "Move", "You are yellow. Step off a marked corridor"),
        *(
            (key, tool.name.title(), TOOLS[tool.name].summary)
            for key, tool in zip(tool_keys, tools, strict=False)
        ),
    ]
    height = room.height / len(rows)
    for key, title, summary in rows:
        row = cut_top(room, height).inflate(0, -50 * unit)
        cap = cut_left(row, 240 * unit)
        draw_panel(board.surface, cap, theme, unit, theme.player)
        board.write_line(key, cap.inflate(-30 * unit, 0), 72, theme.player)
        cut_left(row, 30 * unit)
        board.write_line(title, cut_top(row, 0.6 * row.height), 56, theme.accent, "midleft")
        board.write_line(summary, row, 26, anchor="midleft")
