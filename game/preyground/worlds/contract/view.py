"""What a plug-in is shown, and the copies of the game that it may search in."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Final, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from preyground.errors import UserError, choose
from preyground.worlds.engine.moves import MOVE_NAMES, MOVES
from preyground.worlds.engine.seats import COMMANDED, HELD, Player, Team, new_commands
from preyground.worlds.engine.state import OUTCOMES, PLAYING, UNLIMITED, State, copy_state, new_rounds
from preyground.worlds.observations.formats import observation_kind

if TYPE_CHECKING:
    from preyground.worlds.contract.world import World

Observation = NDArray[np.float32]

_NUMBERS: Final = {name: move for move, name in enumerate(MOVES)}
_UNREAD_ROUND: Final = new_rounds(1)  # a simulation reads its outcome from the clock
# A multiplier for each stream spreads seeds over the generator's cycle, so that near ones share no draws.
_WORLD_SPREAD, _PLAYER_SPREAD, _CYCLE = 0xD1342543DE82EF95, 0xF1357AEA2E62A9C5, 2**64


class _Position(NamedTuple):
    world: "World"
    state: State
    team: Team


@dataclass(frozen=True)
class View:
    """One moment of a game. A game adds fields of its own. The properties are worked out on first use."""

    step: int
    player: tuple[float, float]
    opponents: Sequence[tuple[float, float]]
    # Outwit fills these in. Elsewhere they are empty, so that one bot can play every mode.
    tools: tuple[str, ...] = field(default=(), kw_only=True)  # those that are ready now
    # For each pounce that is announced, the cells that it will sweep.
    pounces: tuple[tuple[tuple[float, float], ...], ...] = field(default=(), kw_only=True)

    __slots__ = ("__dict__", "_position")  # so that `vars(view)` holds plain data alone
    if TYPE_CHECKING:

        @property
        def _position(self) -> _Position: ...

    def attached(self, world: "World", state: State, team: Team) -> Self:
        state.rng.fill(0)  # the real game's chance is no business of a plug-in's
        object.__setattr__(self, "_position", _Position(world, state, team))
        return self

    @cached_property
    def traits(self) -> tuple[str | None, ...]:
        return (None,) * len(self.opponents)

    @cached_property
    def legal(self) -> tuple[str, ...]:
        """The player's open moves. Standing is always one, and comes last."""
        return MOVE_NAMES[self._position.world.legal_moves(self._position.state)]

    @cached_property
    def opponents_legal(self) -> tuple[tuple[str, ...], ...]:
        world, state, _ = self._position
        return tuple(MOVE_NAMES[moves] for moves in world.opponents_legal_moves(state))

    @cached_property
    def observation(self) -> Observation:
        """What the Gymnasium environment would return."""
        return self._position.world.observe(self._position.state)

    @cached_property
    def opponents_observations(self) -> list[dict[str, Observation]]:
        """What the PettingZoo environment would return, for each opponent in turn."""
        rows = self._position.world.locate(self._position.state)
        return [{"field": self.observation.copy(), "own": own} for own in rows]

    def observe(self, kind: str) -> NDArray[Any]:
        """What the Gymnasium environment would return with `observation=kind`."""
        return self._position.world.observe(self._position.state, observation_kind(kind))

    @cached_property
    def opponents_vectors(self) -> list[Observation]:
        """What the PettingZoo environment would return with `observation="vector"`."""
        field = self.observe("vector")
        return [np.concatenate([field, own]) for own in self._position.world.locate(self._position.state)]

    def simulate(self, seed: int) -> "Simulation":
        """A copy of the game whose chance comes from `seed`."""
        if not hasattr(self, "_position"):
            raise UserError("A copied or unpickled view cannot simulate. Use the one that `act` was given.")
        return Simulation(*self._position, seed)

    def __getstate__(self) -> dict[str, Any]:
        """A pickle holds all that the view shows, but no game to simulate."""
        shown = ("legal", "opponents_legal", "observation", "opponents_observations")
        return {name: getattr(self, name) for name in (*vars(self), *shown)}


class Simulation:
    """The rest of one round, against the team as it stands. Nothing done here reaches the real game."""

    def __init__(self, world: "World", state: State, team: Team, seed: int) -> None:
        self._world, self._team = world, team
        self._state = state = copy_state(state)
        seed = int(seed) + 1
        state.rng[0], state.rng[1] = seed * _WORLD_SPREAD % _CYCLE, seed * _PLAYER_SPREAD % _CYCLE
        self._outcome = state.clock["outcome"]
        self._player = Player(COMMANDED, commands=np.zeros(1, np.int8))
        self._advance: Any = None

    @property
    def outcome(self) -> str | None:
        """`caught`, `won` or `survived`, or None while the round goes on."""
        outcome = self._outcome.item()
        return None if outcome == PLAYING else str(OUTCOMES[outcome])

    @property
    def score(self) -> int:
        """The round's points so far, those from before the copy included."""
        return int(self._state.clock["score"].item())

    @property
    def legal(self) -> tuple[str, ...]:
        """`view.legal`, without the cost of a view."""
        return MOVE_NAMES[self._world.legal_moves(self._state)]

    @property
    def view(self) -> View:
        return self._world.view(self._state, self._team)

    def copy(self, seed: int) -> "Simulation":
        return Simulation(self._world, self._state, self._team, seed)

    def step(self, move: str | tuple[str, str | None], opponents: Sequence[str] | None = None) -> str | None:
        """Plays one step, unless the round is over, and returns `outcome`.

        `move` may be a move and a tool. `opponents` gives each opponent's move in place of its brain's.
        """
        if isinstance(move, tuple):
            self._player.commands[0] = self._world.command_for(self._state, _number_of(move[0]), move[1])
        else:
            self._player.commands[0] = _number_of(move)
        if self._outcome.item() != PLAYING:
            return self.outcome
        if opponents is not None:
            self._world.advance(self._state, self._told(opponents), self._player, _UNREAD_ROUND, 1)
            return self.outcome
        if self._advance is None:
            self._advance = self._world.bind(self._state, self._team, self._player, _UNREAD_ROUND)
        self._advance(1, UNLIMITED)
        return self.outcome

    def rollout(self, steps: int = UNLIMITED, player: str = "random") -> str | None:
        """Plays up to `steps` steps in compiled code, as a built-in bot, and returns `outcome`."""
        world = self._world
        bot = world.bot(player if player in world.game.bots else choose("bot", player, world.game.bots))
        if self._outcome.item() == PLAYING:
            world.advance(self._state, self._team, bot, _UNREAD_ROUND, min(int(steps), UNLIMITED))
        return self.outcome

    def _told(self, moves: Sequence[str]) -> Team:
        commands = new_commands(self._world.opponent_count, HELD)
        if len(moves) != len(commands):
            raise UserError(f"Give a move for each of the {len(commands)} opponents, not {moves!r}.")
        commands["move"] = [_number_of(move) for move in moves]
        return self._team._replace(commands=commands)


def _number_of(move: str) -> int:
    return _NUMBERS[move if move in MOVES else choose("move", str(move), MOVES)]
