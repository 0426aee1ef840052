"""Pac-Man behind the world contract."""

from dataclasses import dataclass
from typing import Final, cast

import numpy as np

from preyground.interest import Metric
from preyground.worlds.contract.events import RoundSetup
from preyground.worlds.contract.game import RoundKind, WorldOptions
from preyground.worlds.contract.view import View
from preyground.worlds.contract.world import Layer, Played, World
from preyground.worlds.engine.moves import STAY
from preyground.worlds.engine.seats import FOLLOWERS, HUNTERS, NETWORK, PATROL, RANDOM, Team
from preyground.worlds.engine.state import State
from preyground.worlds.maze.graph import FAR
from preyground.worlds.maze.layout import Mask, Point
from preyground.worlds.maze.text import parse_layout
from preyground.worlds.observations.formats import Observation, ObservationFormat
from preyground.worlds.pacman import GAME, observation, rules
from preyground.worlds.pacman.hunters import DIRECTING, hunter_thoughts
from preyground.worlds.pacman.limits import stage_limits
from preyground.worlds.pacman.opponents import GENES, network_thoughts
from preyground.worlds.pacman.paper import BREEDING
from preyground.worlds.pacman.player_model import MODELLING
from preyground.worlds.pacman.state import Board, PacManState, blank_state, build_board

FULL_ROUND_T_MAXES: Final = 3


@dataclass(frozen=True)
class PacManView(View):
    walls: Mask
    pellets: Mask


class PacManWorld(World):
    game = GAME
    ticks_per_second = 8
    breeding = BREEDING
    directing = DIRECTING
    modelling = MODELLING
    board: Board

    def __init__(self, options: WorldOptions) -> None:
        self.options = options
        drawn = parse_layout(*options.stage.parts[0])
        self.layout = drawn.with_ghosts(options.opponent_count)
        self.layout.walls.flags.writeable = False
        self.opponent_count = len(self.layout.ghosts)
        self.genes = {RANDOM: 0, PATROL: 0, FOLLOWERS: 0, NETWORK: GENES, HUNTERS: len(DIRECTING.features)}
        self.kernel = rules.advance
        self.draw_kernel, self.batch_kernel = observation.observe, observation.step_games
        board = build_board(self.layout, step_limit=0)
        self.t_max, self.t_min = options.limits(lambda: stage_limits(drawn))
        is_full = options.round_kind is RoundKind.FULL
        self.board = board._replace(step_limit=self.t_max * (FULL_ROUND_T_MAXES if is_full else 1))
        self._points: list[Point] = list(zip(board.maze.xs.tolist(), board.maze.ys.tolist(), strict=True))
        self._exits: list[int] = board.maze.exits.tolist()
        self._shares = observation.cell_shares(board)

    def blank_state(self) -> PacManState:
        return blank_state(self.board)

    def metric(self, bot: str | None = None) -> Metric:
        return Metric(self.t_max, self.t_min)

    def early_catch_steps(self) -> float:
        return self.t_max / 5

    def played(self, state: State) -> Played:
        state = cast(PacManState, state)
        standing = [state.prey["cell"].item(), *state.ghosts.tolist()]
        return Played(state.clock["move"].item(), state.choices.tolist(), [], standing)

    def observation_format(self, kind: int) -> ObservationFormat:
        return observation.observation_format(
            kind, self.board, self.layout.walls, self.options.stage.is_generated
        )

    def locate(self, state: State) -> Observation:
        return self._shares[cast(PacManState, state).ghosts]

    def legal_moves(self, state: State) -> int:
        return self._exits[int(cast(PacManState, state).prey["cell"][0])] | 1 << STAY

    def opponents_legal_moves(self, state: State) -> list[int]:
        return [self._exits[cell] or 1 << STAY for cell in cast(PacManState, state).ghosts.tolist()]

    def set_up_round(self, state: State, setup: RoundSetup) -> None:
        state = cast(PacManState, state)
        state.no_pellet[list(setup.eaten)] = FAR
        state.prey["pellets_left"] = self.board.pellet_count - len(setup.eaten)

    def describe(self, state: State) -> PacManView:
        state = cast(PacManState, state)
        pellets = np.zeros_like(self.layout.walls)
        pellets[self.board.maze.ys, self.board.maze.xs] = state.no_pellet == 0
        pellets.flags.writeable = False
        return PacManView(
            step=int(state.clock[0]["step"]),
            player=self._points[state.prey[0]["cell"]],
            opponents=tuple(self._points[cell] for cell in state.ghosts),
            walls=self.layout.walls.view(),
            pellets=pellets,
        )

    def thoughts(self, state: State, team: Team, member: int) -> list[Layer]:
        think = {NETWORK: network_thoughts, HUNTERS: hunter_thoughts}.get(team.brain)
        return think(self.board, cast(PacManState, state), team.weights[member], member) if think else []
