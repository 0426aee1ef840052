"""Outwit's world in a maze."""

from typing import Any, Final, cast

import numpy as np

from preyground.worlds.contract.world import World
from preyground.worlds.engine.moves import OPPOSITE, STAY
from preyground.worlds.engine.state import State
from preyground.worlds.maze.graph import WALL, Distances, Ints
from preyground.worlds.maze.layout import Layout, Mask
from preyground.worlds.outwit.maze import movement, prediction  # noqa: F401 (they implement the field's hooks)
from preyground.worlds.outwit.maze.board import MazeBoard, blank_field, build_board
from preyground.worlds.outwit.rules.state import OutwitState, blank_state, build_tables
from preyground.worlds.outwit.tables.settings import RunSettings
from preyground.worlds.outwit.tables.tactics import POWER_PILL
from preyground.worlds.outwit.world.base import OutwitWorld
from preyground.worlds.outwit.world.status import Point
from preyground.worlds.outwit.world.view import MazeView

TOUCHING: Final = 0.75  # cells


class MazeWorld(OutwitWorld):
    board: MazeBoard

    def __init__(
        self,
        classic: World,
        settings: RunSettings,
        layout: Layout,
        cell_at: Ints,
        speeds: tuple[float, float],
    ) -> None:
        """`speeds` are the ghosts', as shares of the player's, as the run begins and as it ends."""
        super().__init__(classic, settings)
        self.layout, self.cell_at = layout, cell_at
        tables = build_tables(settings, speeds, TOUCHING)
        self.board = build_board(tables, classic.board, layout, cell_at, POWER_PILL in self.tactics)
        maze = self.board.maze
        self._points: list[Point] = list(zip(maze.xs.tolist(), maze.ys.tolist(), strict=True))
        self._exits: list[int] = maze.exits.tolist()
        self._is_floor = cell_at != WALL
        self.entries = [self._points[cell] for cell in self.board.entries.tolist()]
        self.homes = layout.ghosts

    def blank_state(self) -> OutwitState:
        cells = len(self.board.no_pellet)
        return blank_state(cells, self.opponent_count, blank_field(self.board), self.classic.blank_state())

    def food(self, state: State) -> tuple[list[Point], list[Point]]:
        field = cast(OutwitState, state).field
        pellets, pills = (field.no_food == 0) & (field.no_power_pill != 0), field.no_power_pill == 0
        small, large = ([self._points[cell] for cell in np.flatnonzero(each)] for each in (pellets, pills))
        return small, large

    def legal_moves(self, state: State) -> int:
        return self._exits[cast(OutwitState, state).prey["cell"].item()] | 1 << STAY  # type: ignore[no-any-return]

    def opponents_legal_moves(self, state: State) -> list[int]:
        ghosts = cast(OutwitState, state).opponents[["cell", "heading"]].tolist()
        ways = ((self._exits[cell], 1 << OPPOSITE[heading]) for cell, heading in ghosts)
        return [exits & ~back or exits or 1 << STAY for exits, back in ways]

    def describe(self, state: State) -> MazeView:
        state = cast(OutwitState, state)
        return MazeView(
            **self._view_fields(state, self._cells_of),
            walls=self.layout.walls.view(),
            pellets=self._mask(state.field.no_food),
            power_pills=self._mask(state.field.no_power_pill),
        )

    def _cells_of(self, records: Any) -> tuple[Point, ...]:
        return tuple(self._points[cell] for cell in records["cell"].tolist())

    def _mask(self, absent: Distances) -> Mask:
        present: Mask = (absent[self.cell_at] == 0) & self._is_floor
        present.flags.writeable = False
        return present
