"""A small maze in which Outwit's rules can be worked by hand. The player covers a cell in 8 ticks."""

import numpy as np

from preyground.match.build import open_world
from preyground.match.options import parse_setup
from preyground.worlds.engine.moves import STAY
from preyground.worlds.engine.seats import COMMANDED, PACK, Player, scripted_team
from preyground.worlds.engine.stage import Stage
from preyground.worlds.engine.state import CAUGHT, new_rounds
from preyground.worlds.outwit.tables.tactics import command_of
from preyground.worlds.outwit.tables.traits import TRAIT_NUMBERS

# A ring with one ghost, a power pill, and a tunnel along the bottom.
RING = """
%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%
%%%.................P.....................%%%
%%%.%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%.%%%
%%%.%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%.%%%
   ..........o.......G....................   
%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%
"""  # noqa: W291
TOP, BOTTOM = 1, 4


class Case:
    """A position that is worked by hand. A subclass sets `world` and `state`."""

    @property
    def status(self):
        return self.world.status(self.state)

    @property
    def view(self):
        return self.world.describe(self.state)


class Ring(Case):
    def __init__(self, trait=None, tools="dash,decoy", pounces=False, **options):
        stage = Stage("ring", (RING,), limits=(100, 10))
        self.world = open_world(parse_setup("mspacman", mode="outwit", stage=stage, tools=tools, **options))
        self.team = scripted_team(PACK, 1)._replace(traits=np.array([TRAIT_NUMBERS.get(trait, 0)], np.int8))
        self.state, self.events = self.world.new_state(0), []
        self.world.advance(self.state, self.team, Player(COMMANDED), new_rounds(1), max_steps=0)
        if not pounces:
            self.state.run["next_pounce"] = 10**9

    def place(self, player, heading, ghost, ghost_heading, row=TOP):
        """The places are columns of one row."""
        for body, x, way in (
            (self.state.prey, player, heading),
            (self.state.opponents, ghost, ghost_heading),
        ):
            body["cell"], body["x"], body["y"], body["heading"] = self.world.cell_at[row, x], x, row, way
        self.state.opponents["may_turn_back"], self.state.clock["step"] = False, 1
        return self

    def play(self, move=STAY, ticks=1, tool=None, until=lambda: False):
        """It stops at a catch."""
        for tick in range(ticks):
            player = Player(COMMANDED, commands=np.array([command_of(move, None if tick else tool)], np.int8))
            ended = self.world.advance(self.state, self.team, player, new_rounds(1), max_ticks=1).rounds
            self.events += self.world.events(self.state)
            if ended or until():
                break
        return self

    def happened(self, kind):
        return [event for event in self.events if event.kind is kind]

    @property
    def is_caught(self):
        return self.state.clock["outcome"].item() == CAUGHT

    @property
    def ghost(self):
        return self.world.picture(self.state).opponents[0]
