from collections import Counter

import numpy as np
import pytest

from commanding import told_to
from preyground.worlds.contract.game import RoundKind, WorldOptions
from preyground.worlds.engine.moves import MOVES
from preyground.worlds.engine.seats import COMMANDED, Player
from preyground.worlds.engine.state import new_rounds
from preyground.worlds.pacman import GAME


class Scene:
    """A small stage on which a test moves the player and the ghosts itself."""

    def __init__(self, world):
        self.world, self.rounds = world, new_rounds(1)
        self.restart(seed=0)

    def restart(self, seed):
        self.state = self.world.new_state(seed)
        self.clock = self.state.clock[0]

    @property
    def view(self):
        return self.world.describe(self.state)

    def puppets(self, moves):
        return told_to(np.resize([MOVES.index(move) for move in moves.split()], self.world.opponent_count))

    def play(self, moves, ghosts="left"):
        """Plays the player's moves. `ghosts` is a team, or the move that each ghost keeps making."""
        commands = np.array([MOVES.index(move) for move in moves.split()], np.int8)
        team = self.puppets(ghosts) if isinstance(ghosts, str) else ghosts
        self.world.advance(self.state, team, Player(COMMANDED, commands=commands), self.rounds, len(commands))
        return self

    def bot_moves(self, bot, games=200, steps=1, ghosts="left"):
        """How often a bot makes each move at the last of `steps`."""
        moves = Counter()
        for seed in range(games):
            self.restart(seed)
            self.world.advance(self.state, self.puppets(ghosts), self.world.bot(bot), self.rounds, steps)
            moves[MOVES[self.clock["move"]]] += 1
        return moves

    def ghost_cells(self, team, games=100):
        """How often the first ghost's first move takes it to each cell."""
        cells = Counter()
        for seed in range(games):
            self.restart(seed)
            cells[self.play("stay stay", team).view.opponents[0]] += 1
        return cells


@pytest.fixture
def scene(tmp_path):
    def build(*rows, round_kind=RoundKind.PAPER):
        path = tmp_path / "scene.lay"
        path.write_text("\n".join(rows))
        return Scene(GAME.open(WorldOptions(GAME.load_stage(str(path)), round_kind)))

    return build
