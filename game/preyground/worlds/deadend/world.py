"""Dead End behind the world contract."""

from dataclasses import dataclass, replace
from typing import Final, cast

import numpy as np
from numpy.typing import NDArray

from preyground.errors import UserError
from preyground.interest import Metric
from preyground.worlds.contract.game import RoundKind, WorldOptions
from preyground.worlds.contract.view import View
from preyground.worlds.contract.world import Layer, Played, World
from preyground.worlds.deadend import GAME, observation, rules
from preyground.worlds.deadend.arena import Arena, Point
from preyground.worlds.deadend.geometry import EXIT_Y, moves_from
from preyground.worlds.deadend.hunters import DIRECTING
from preyground.worlds.deadend.opponents import GENES
from preyground.worlds.deadend.paper import BREEDING, EA_T_MAX, FIELD_SIDE, METRIC, ROUND_STEPS
from preyground.worlds.deadend.player_model import MODELLING
from preyground.worlds.deadend.state import Board, DeadEndState, blank_state, build_board
from preyground.worlds.deadend.thoughts import thoughts
from preyground.worlds.engine.seats import FOLLOWERS, HUNTERS, NETWORK, PATROL, RANDOM, Team
from preyground.worlds.engine.state import State
from preyground.worlds.observations.formats import Observation, ObservationFormat

STEPS_A_SECOND: Final = 3
SUB_STEPS: Final = {RoundKind.PAPER: 1, RoundKind.FULL: 10}
EARLY_STEPS: Final = 3


@dataclass(frozen=True)
class DeadEndView(View):
    exit: Point  # its centre
    exit_width: float
    width: float
    height: float


class DeadEndWorld(World):
    game = GAME
    player_keeps_moving = False
    breeding = BREEDING
    directing = DIRECTING
    modelling = MODELLING
    board: Board

    def __init__(self, options: WorldOptions, arena: Arena) -> None:
        self.options, self.arena = options, arena
        self.opponent_count = options.opponent_count or arena.usual_dogs
        if self.opponent_count > len(arena.dog_starts):
            raise UserError(
                f"The arena '{options.stage.name}' has starts for {len(arena.dog_starts)} of the "
                f"{self.opponent_count} dogs asked for. Add 'dog' lines to it, or ask for fewer."
            )
        self.genes = {RANDOM: 0, PATROL: 0, FOLLOWERS: 0, NETWORK: GENES, HUNTERS: len(DIRECTING.features)}
        self.kernel = rules.advance
        self.draw_kernel, self.batch_kernel = observation.observe, observation.step_games
        t_max, t_min = options.limits(lambda: (METRIC.t_max, METRIC.t_min))
        self._metric = replace(METRIC, t_max=t_max, t_min=t_min)
        self.board = build_board(arena, self.opponent_count, SUB_STEPS[options.round_kind], t_max)
        self.ticks_per_second = STEPS_A_SECOND * self.board.sub_steps

    def blank_state(self) -> DeadEndState:
        return blank_state(self.board)

    def metric(self, bot: str | None = None) -> Metric:
        is_ruled = self._metric != METRIC
        return replace(METRIC, t_max=self._eas_t_max()) if bot == "ea" and not is_ruled else self._metric

    def early_catch_steps(self) -> float:
        return EARLY_STEPS + 1

    def legal_moves(self, state: State) -> int:
        return moves_from(self.board, *cast(DeadEndState, state).cat[["x", "y"]].tolist()[0])

    def opponents_legal_moves(self, state: State) -> list[int]:
        return [moves_from(self.board, x, y) for x, y in cast(DeadEndState, state).dogs[["x", "y"]].tolist()]

    def describe(self, state: State) -> DeadEndView:
        state, board = cast(DeadEndState, state), self.board
        return DeadEndView(
            step=int(state.clock[0]["step"]),
            player=(float(state.cat[0]["x"]), float(state.cat[0]["y"])),
            opponents=tuple(zip(state.dogs["x"].tolist(), state.dogs["y"].tolist(), strict=True)),
            exit=(board.exit_x, EXIT_Y),
            exit_width=board.exit_width,
            width=board.width,
            height=board.height,
        )

    def played(self, state: State) -> Played:
        state = cast(DeadEndState, state)
        cat, dogs = state.cat, state.dogs
        standing = [cat["x"].item(), cat["y"].item(), *dogs["x"].tolist(), *dogs["y"].tolist()]
        return Played(cat["move"].item(), dogs["move"].tolist(), dogs["speed"].tolist(), standing)

    def observation_format(self, kind: int) -> ObservationFormat:
        return observation.observation_format(kind, self.board)

    def locate(self, state: State) -> Observation:
        return observation.locate(self.board, cast(DeadEndState, state))

    def thoughts(self, state: State, team: Team, member: int) -> list[Layer]:
        return thoughts(self.board, cast(DeadEndState, state), team, member)

    def open_period(self, state: State) -> None:
        super().open_period(state)
        self.period_visits(state).fill(0)

    def period_visits(self, state: State) -> NDArray[np.int32]:
        return cast(DeadEndState, state).period_visits

    def _eas_t_max(self) -> int:
        """The paper's, scaled up in a larger field by the way from the far corner to the Exit."""
        board = self.board
        way = max(board.exit_x, board.width - board.exit_x) + board.height
        return min(max(round(EA_T_MAX * way / (1.5 * FIELD_SIDE)), EA_T_MAX), ROUND_STEPS)
