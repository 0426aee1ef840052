"""What evolution strategies need from a game whose *player* can be trained."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from preyground.interest import Floats
from preyground.worlds.contract.world import World
from preyground.worlds.engine.seats import Player


class Network(NamedTuple):
    """A bot that plays by the weights it is handed."""

    bot: int
    genes: int

    def player(self, weights: Floats) -> Player:
        # Kernels check no bounds, and a read-only or strided array would be compiled for afresh.
        if weights.shape != (self.genes,):
            raise ValueError(f"this network takes {self.genes} weights, not {weights.shape}")
        return Player(self.bot, np.array(weights, np.float64))


class AgentWorld(World):
    """A world whose score an agent can be trained for, against the game's default team."""

    networks: Mapping[str, Network]  # by the name that agents' files give
    paper_networks: Mapping[str, str]  # the paper's network for each way of measuring distance
    strongest_network: str
