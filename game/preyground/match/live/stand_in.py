"""Finds the built-in bot that best predicts a person's or a plug-in's moves."""

from collections import deque
from typing import Final

from preyground.learning.learner import Slices
from preyground.worlds.contract.world import World
from preyground.worlds.engine.moves import STAY
from preyground.worlds.engine.seats import Player, Team
from preyground.worlds.engine.state import State, copy_state, new_rounds

MEMORY: Final = 0.995  # a move's weight halves in about 140 steps
LEAD_TO_SWITCH: Final = 2.0  # in moves predicted, so that the label does not flicker
BACKLOG: Final = 64
LEAST_MOVES: Final = 50


class StandIn:
    """Each bot is put in the player's place before each step, and scores if it makes the same move."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._bots = {name: world.bot(name) for name in world.game.plain_bots}
        self._hits = dict.fromkeys(self._bots, 0.0)
        self._unjudged: deque[tuple[State, Team, int]] = deque(maxlen=BACKLOG)
        self._judged = 0
        self._scratch = new_rounds(1)
        self.name = world.game.default_bot

    @property
    def is_chosen(self) -> bool:
        """Whether enough moves have been judged to say that this bot is the most like the player."""
        return self._judged >= LEAST_MOVES

    def choice(self) -> tuple[str, Player]:
        return self.name, self._bots[self.name]

    def saw(self, before: State, team: Team, move: int) -> None:
        if move != STAY:  # standing at a wall is no sign of a style
            self._unjudged.append((before, team, move))

    def catch_up(self) -> Slices:
        while self._unjudged:
            before, team, move = self._unjudged.popleft()
            for name, bot in self._bots.items():
                yield
                trial = copy_state(before)
                self._world.advance(trial, team, bot, self._scratch, max_ticks=1)
                self._hits[name] = MEMORY * self._hits[name] + bool(trial.clock[0]["move"] == move)
            self._judged += 1
            leader = max(self._hits, key=self._hits.__getitem__)
            if self._hits[leader] > self._hits[self.name] + LEAD_TO_SWITCH:
                self.name = leader
