"""What has been seen of a player: the latest choices and the route table. Idle play is left out."""

from collections.abc import Iterator
from typing import Any, Final

import numpy as np

from preyground.interest import Floats
from preyground.worlds.engine.moves import STAY
from preyground.worlds.engine.state import Records, State
from preyground.worlds.player_model.definition import (
    NO_MOVE,
    NO_PLACE,
    OPTIONS,
    ROUTE_COLUMNS,
    ROUTE_PLACE,
    ROUTE_ROWS,
    VIEWS,
    Modelling,
)
from preyground.worlds.player_model.likelihood import CHOICE
from preyground.worlds.player_model.modelled_player import Tables

MEMORY_CHOICES: Final = 4096
CHOICES_A_SLICE: Final = 128
# A longer stand is taken for a player who has let go of the keys, and so is a shorter one that ends a round.
IDLE_STEPS, IDLE_ENDING_STEPS = 24, 8
ROUTE_SMOOTHING: Final = 0.3  # the newest move's share of a row of the route table


def new_route_table() -> Floats:
    return np.zeros((ROUTE_ROWS, ROUTE_COLUMNS))


class ChoiceLog:
    """Numbers the choices from 0, and keeps the newest."""

    def __init__(self, modelling: Modelling, routes: Floats | None = None) -> None:
        # It changes only between rounds, as the model that is rehearsed against does.
        self.routes = new_route_table() if routes is None else routes.copy()
        self.settled = 0  # the choices before this are for fitting; the rest are a stand that may yet be idle
        self._modelling = modelling
        self._tables = np.zeros((MEMORY_CHOICES, VIEWS, OPTIONS, len(modelling.features)), np.float32)
        self._choices = np.zeros(MEMORY_CHOICES, CHOICE)
        self._seen = self._round_start = 0
        self._round_steps = self._standing = 0
        self._route: list[tuple[int, int]] = []  # this round's places, each with the move made there
        self._place = NO_PLACE
        self._is_deciding = False

    @property
    def oldest(self) -> int:
        """The oldest choice still kept. A few slots are reserved, for a stand that may prove idle."""
        return max(self.settled + IDLE_STEPS + 2 - MEMORY_CHOICES, 0)

    @property
    def in_hand(self) -> tuple[Tables, Records]:
        """The choice that `see_options` saw last, as arrays of length 1."""
        slot = self._seen % MEMORY_CHOICES
        return self._tables[slot : slot + 1], self._choices[slot : slot + 1]

    def see_options(self, board: Any, state: State) -> None:
        tables, choice = self.in_hand
        tables.fill(0)
        moves = self._modelling.record_moves(board, state, self.routes.ravel(), tables[0])
        history = state.history[0]
        choice[0] = (moves, state.clock[0]["move"], history["in_danger"], NO_MOVE, 0.0)
        self._place, self._is_deciding = int(history["place"]), True

    def see_move(self, move: int) -> None:
        """NO_MOVE, like any move that was not open, drops the pending choice."""
        choice, was_deciding, self._is_deciding = self.in_hand[1][0], self._is_deciding, False
        if not was_deciding or not choice["open"] >> move & 1:
            return
        choice["move"], choice["weight"] = move, 1.0
        self._seen += 1
        self._round_steps += 1
        self._standing = (self._standing + 1) * (move == STAY)
        if self._standing > IDLE_STEPS:
            self._seen = self.settled
        elif move != STAY:
            self.settled = self._seen
            if self._place != NO_PLACE:
                self._route.append((self._place, move))

    def end_round(self) -> bool:
        """Tells whether the player had stopped playing. A round that was mostly idle is forgotten whole."""
        steps, standing = self._round_steps, self._standing
        is_mostly_idle = 0 < steps == standing or standing >= max(IDLE_ENDING_STEPS, steps / 2)
        if is_mostly_idle or standing >= IDLE_ENDING_STEPS:
            self._seen = self.settled
        if is_mostly_idle:
            self.scale(range(max(self._round_start, self.oldest), self.settled), 0)
        else:
            self._learn_route()
        self._round_start = self.settled = self._seen
        self._round_steps = self._standing = 0
        self._route.clear()
        return is_mostly_idle or standing > IDLE_STEPS

    def scale(self, choices: range, factor: float) -> None:
        """Multiplies the choices' weights in later fits."""
        self._choices["weight"][np.arange(choices.start, choices.stop) % MEMORY_CHOICES] *= factor

    def weight_of(self, choices: range) -> float:
        return float(sum(part["weight"].sum() for _, part in self.slices(choices)))

    def slices(self, choices: range) -> Iterator[tuple[Tables, Records]]:
        first = choices.start
        while first < choices.stop:
            slot = first % MEMORY_CHOICES
            part = slice(slot, slot + min(CHOICES_A_SLICE, choices.stop - first))
            yield self._tables[part], self._choices[part]
            first += len(self._choices[part])

    def _learn_route(self) -> None:
        """Each row is an exponential moving average of which move was made at its place."""
        for place, move in self._route:
            row = self.routes[place % ROUTE_ROWS]
            row *= (1 - ROUTE_SMOOTHING) * (row[ROUTE_PLACE] == place)
            row[move] += ROUTE_SMOOTHING
            row[ROUTE_PLACE] = place
