"""Ms. Pac-Man behind the world contract."""

import json
from functools import cache, cached_property
from typing import Final, cast

import numpy as np

from preyground.files import ASSETS
from preyground.interest import Floats, Metric
from preyground.worlds.contract.events import Event, EventKind, RoundSetup
from preyground.worlds.contract.game import WorldOptions
from preyground.worlds.contract.trainable import AgentWorld, Network
from preyground.worlds.contract.world import AWAY, EDIBLE, HUNTING, Layer, Played
from preyground.worlds.engine.moves import STAY
from preyground.worlds.engine.seats import CLASSIC, FOLLOWERS, HUNTERS, PATROL, RANDOM, Player, Team
from preyground.worlds.engine.state import State
from preyground.worlds.maze.graph import FAR, WALL
from preyground.worlds.maze.text import parse_layout
from preyground.worlds.mspacman import GAME, bot_champion, bots, observation, paper, rules, view
from preyground.worlds.mspacman.arcade import EXTRA_LIFE_SCORE, FRAMES_A_SECOND
from preyground.worlds.mspacman.board import Board, build_board
from preyground.worlds.mspacman.hunters import DIRECTING, hunter_thoughts
from preyground.worlds.mspacman.limits import SHIPPED_LIMITS, limits_by_play
from preyground.worlds.mspacman.opponents import onward_moves
from preyground.worlds.mspacman.player_model import MODELLING
from preyground.worlds.mspacman.state import ATE_GHOST, ROAMING, MsPacManState, blank_state
from preyground.worlds.observations.formats import Observation, ObservationFormat

NETWORKS: Final = {
    "esnet": Network(bots.ESNET, paper.GENES),
    "esnet-straight": Network(bots.ESNET_STRAIGHT, paper.GENES),
    "champion": Network(bots.CHAMPION, bot_champion.GENES),
}
PAPER_NETWORKS: Final = {"path": "esnet", "straight": "esnet-straight"}


class MsPacManWorld(AgentWorld):
    game = GAME
    ticks_per_second = FRAMES_A_SECOND
    networks = NETWORKS
    paper_networks = PAPER_NETWORKS
    strongest_network = "champion"
    directing = DIRECTING
    modelling = MODELLING
    board: Board

    def __init__(self, options: WorldOptions) -> None:
        self.options = options
        self.maze_names = GAME.stage_parts(options.stage.name)
        self._drawn = [parse_layout(*part) for part in options.stage.parts]
        self.layouts = [layout.with_ghosts(options.opponent_count) for layout in self._drawn]
        for layout in self.layouts:
            layout.walls.flags.writeable = False
        self.opponent_count = len(self.layouts[0].ghosts)
        self.genes = {CLASSIC: 0, FOLLOWERS: 0, RANDOM: 0, PATROL: 0, HUNTERS: len(DIRECTING.features)}
        self.kernel = rules.advance
        self.draw_kernel, self.batch_kernel = observation.observe, observation.step_games
        self.board = build_board(self.layouts)

    @cached_property
    def _metric(self) -> Metric:
        stage = self.options.stage
        known = SHIPPED_LIMITS.get(stage.name) if stage.is_shipped else None
        return Metric(*self.options.limits(lambda: known or limits_by_play(build_board(self._drawn))))

    def blank_state(self) -> MsPacManState:
        return blank_state(self.board)

    def metric(self, bot: str | None = None) -> Metric:
        return self._metric

    def early_catch_steps(self) -> float:
        return self._metric.t_max / 5

    def bot(self, name: str) -> Player:
        return NETWORKS[name].player(_shipped_weights(name)) if name in NETWORKS else super().bot(name)

    def legal_moves(self, state: State) -> int:
        return int(self.board.maze.exits[cast(MsPacManState, state).prey["cell"][0]]) | 1 << STAY

    def opponents_legal_moves(self, state: State) -> list[int]:
        ghosts = cast(MsPacManState, state).ghosts[["cell", "heading"]].tolist()
        return [onward_moves(self.board, cell, heading) or 1 << STAY for cell, heading in ghosts]

    def opponent_states(self, state: State) -> list[str]:
        ghosts = cast(MsPacManState, state).ghosts[["phase", "frightened"]].tolist()
        return [AWAY if phase != ROAMING else EDIBLE if is_blue else HUNTING for phase, is_blue in ghosts]

    def level(self, state: State) -> tuple[int, int]:
        level, maze = cast(MsPacManState, state).play[["level", "maze"]].tolist()[0]
        return level, maze

    def events(self, state: State) -> list[Event]:
        if not state.clock["events"].item() & ATE_GHOST:
            return []
        maze, ghosts = self.board.maze, cast(MsPacManState, state).ghosts[["points", "eaten_at"]].tolist()
        eaten = [
            Event(EventKind.OPPONENT_EATEN, seat, points, (maze.xs.item(cell), maze.ys.item(cell)))
            for seat, (points, cell) in enumerate(ghosts)
            if cell != WALL
        ]
        return sorted(eaten, key=lambda event: event.points)  # each in a chain is worth more than the last

    def set_up_round(self, state: State, setup: RoundSetup) -> None:
        """The level sets everyone's speed and the fruit. The game gives no extra life from now on."""
        state, board, eaten = cast(MsPacManState, state), self.board, list(setup.eaten)
        play, level = state.play[0], min(setup.level, len(board.paces))
        state.pace[0] = pace = board.paces[level - 1]
        state.no_pill[:], state.no_power_pill[:] = board.no_pill, board.no_power_pill
        state.no_pill[eaten] = state.no_power_pill[eaten] = FAR
        state.no_food[:] = state.no_pill & state.no_power_pill
        play["level"], play["lives"], play["score"] = level, setup.lives, EXTRA_LIFE_SCORE
        play["pills_left"] = board.plans[pace["maze"]]["pills"] - len(eaten)

    def describe(self, state: State) -> view.MsPacManView:
        state = cast(MsPacManState, state)
        return view.make_view(self.board, state, self.layouts[state.play[0]["maze"]].walls)

    def played(self, state: State) -> Played:
        state = cast(MsPacManState, state)
        ghosts, (cell, dx, dy, _, wish, *_) = state.ghosts, state.prey.item()
        standing = [cell, dx, dy, state.fruit["cell"].item()]
        standing += ghosts["cell"].tolist() + ghosts["offset"].tolist()
        return Played(wish, ghosts["heading"].tolist(), [], standing)

    def thoughts(self, state: State, team: Team, member: int) -> list[Layer]:
        if team.brain != HUNTERS:
            return []
        return hunter_thoughts(self.board, cast(MsPacManState, state), team.weights[member], member)

    def observation_format(self, kind: int) -> ObservationFormat:
        return observation.observation_format(
            kind, self.board, np.stack([each.walls for each in self.layouts]), self.options.stage.is_generated
        )

    def locate(self, state: State) -> Observation:
        return observation.locate(self.board, cast(MsPacManState, state))


@cache
def _shipped_weights(name: str) -> Floats:
    return np.array(json.loads((ASSETS / "agents" / f"{name}.json").read_bytes())["weights"])
