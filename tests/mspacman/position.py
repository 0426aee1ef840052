"""Sets up a position by hand and plays it a frame at a time, through the real kernel."""

import tempfile
from functools import cache
from pathlib import Path

import numpy as np

from preyground.worlds.contract.game import WorldOptions
from preyground.worlds.engine.moves import DX, DY, STAY
from preyground.worlds.engine.seats import CLASSIC, COMMANDED, Player, Team
from preyground.worlds.engine.state import PLAYING, WON, new_rounds
from preyground.worlds.maze.gliding import TILE
from preyground.worlds.maze.graph import FAR
from preyground.worlds.mspacman import GAME
from preyground.worlds.mspacman.state import HOUSED, ROAMING

LONG_CHASE = 10_000  # frames of the mode clock: past both reversals


@cache
def open_stage(stage="arcade"):
    """A shipped stage by name, or a maze drawn in the text itself."""
    if "\n" not in stage:
        return GAME.open(WorldOptions(GAME.load_stage(stage)))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "stage.lay")
        path.write_text(stage)
        return GAME.open(WorldOptions(GAME.load_stage(str(path))))


def scripted(world, brain=CLASSIC):
    return Team(brain, np.zeros((world.opponent_count, world.genes[brain])))


class Position:
    def __init__(self, stage="arcade", level=1, seed=0, brain=CLASSIC):
        self.world = open_stage(stage)
        self.board = self.world.board
        self.state = self.world.new_state(seed)
        self.team = scripted(self.world, brain)
        self.clock, self.play, self.prey = self.state.clock[0], self.state.play[0], self.state.prey[0]
        self.ghosts, self.fruit = self.state.ghosts, self.state.fruit[0]
        self.next_round()
        if level > 1:
            self.play["level"], self.play["pills_left"], self.clock["outcome"] = level - 1, 0, WON
            self.next_round()

    def next_round(self):
        self.run(0)

    def run(self, frames, move=STAY):
        """Stops early at the end of a round."""
        player = Player(COMMANDED, commands=np.array([move], np.int8))
        return self.world.advance(self.state, self.team, player, new_rounds(1), max_ticks=frames)

    def step(self, move, steps=1):
        player = Player(COMMANDED, commands=np.array([move], np.int8))
        return self.world.advance(self.state, self.team, player, new_rounds(1), max_steps=steps)

    def frames_until(self, holds, move=STAY, most=3000):
        for frame in range(1, most):
            self.run(1, move)
            if holds():
                return frame
            assert self.clock["outcome"] == PLAYING
        raise AssertionError("it never happened")

    def cell(self, x, y):
        return int(self.board.maze.cell_at[self.play["maze"], y, x])

    def tile(self, mover):
        return int(self.board.maze.xs[mover["cell"]]), int(self.board.maze.ys[mover["cell"]])

    def ghost_point(self, index):
        """In 1/80 px."""
        ghost, (x, y) = self.ghosts[index], self.tile(self.ghosts[index])
        return x * TILE + ghost["offset"] * DX[ghost["heading"]], y * TILE + ghost["offset"] * DY[
            ghost["heading"]
        ]

    def player_point(self):
        x, y = self.tile(self.prey)
        return x * TILE + self.prey["dx"], y * TILE + self.prey["dy"]

    def put_player(self, x, y, heading=None):
        self.prey["cell"], self.prey["dx"], self.prey["dy"] = self.cell(x, y), 0, 0
        if heading is not None:
            self.prey["heading"] = heading
        return self

    def put_ghost(self, index, x, y, heading, offset=0, frightened=False):
        ghost = self.ghosts[index]
        ghost["cell"], ghost["heading"], ghost["last_move"] = self.cell(x, y), heading, heading
        ghost["offset"], ghost["phase"], ghost["frightened"] = offset, ROAMING, frightened
        if frightened:
            self.play["fright"] = 1000
        return self

    def without_ghosts(self):
        """Freezes them all in the house for good, in the chase. `put_ghost` brings one back."""
        self.ghosts["phase"], self.ghosts["cell"] = HOUSED, self.board.homes[self.play["maze"]]
        self.play["housed"], self.play["mode_frames"] = 0, LONG_CHASE
        return self

    def without_pills(self):
        """The count of pills left stays as it was."""
        self.state.no_pill[:] = self.state.no_power_pill[:] = self.state.no_food[:] = FAR
        return self

    def feed(self, pills=1, power=False):
        """Has her eat so many pills on the spot, by rocking between her tile and the next."""
        for _ in range(pills):
            move = next(m for m in range(STAY) if self.board.maze.exits[self.prey["cell"]] >> m & 1)
            target = self.board.maze.neighbours[self.prey["cell"], move]
            home = int(self.prey["cell"])
            (self.state.no_power_pill if power else self.state.no_pill)[target] = 0
            if power:
                self.state.no_pill[target] = FAR
            self.prey["halt"], self.prey["dx"], self.prey["dy"] = 0, DX[move] * 319, DY[move] * 319
            self.run(1, move)
            self.prey["cell"], self.prey["dx"], self.prey["dy"] = home, 0, 0
        return self
