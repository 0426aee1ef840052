"""The contract every game meets. Learners, the metric, the HUD and the commands see nothing else."""

import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from preyground.interest import Floats, Metric
from preyground.worlds.contract.breeding import Breeding
from preyground.worlds.contract.events import Event, RoundSetup
from preyground.worlds.contract.game import Game, RoundKind, WorldOptions
from preyground.worlds.contract.view import View
from preyground.worlds.engine.seats import (
    COMMAND,
    COMMANDED,
    HUNTERS,
    MODELLED,
    SLOWEST_HANDICAP,
    CommandedPlayer,
    HunterTeam,
    ModelledPlayer,
    Player,
    Team,
    TurnMemory,
)
from preyground.worlds.engine.state import (
    NEW_GAME,
    ROUND,
    SURVIVED,
    UNLIMITED,
    Progress,
    Records,
    State,
    copy_state,
)
from preyground.worlds.hunters.forecast import Forecast, read_forecast, read_turns
from preyground.worlds.hunters.ladder import Directing
from preyground.worlds.observations.formats import PLANES, Canvas, Observation, ObservationFormat
from preyground.worlds.player_model.definition import Modelling

HUNTING, EDIBLE, AWAY = "hunting", "edible", "away"  # what an opponent is to the player

_WEIGHT, _MOVE = np.dtype(np.float64), np.dtype(np.int8)


Counts = tuple[int, int, int]  # the fields of a Progress


class Played(NamedTuple):
    """A tick as a recording keeps it. A COMMANDED player and RECORDED opponents can play it again exactly."""

    command: int
    moves: list[int]  # the opponents'
    speeds: list[float]  # theirs too; empty in a game whose rules set them
    standing: list[float]  # where it left everyone. Recordings check this, so a change needs a new format.


class Layer(NamedTuple):
    """A layer of one opponent's network, as it stands now."""

    labels: Sequence[str]  # empty strings for hidden units
    activity: Sequence[float]
    weights: Floats | None = None  # [unit, unit of the layer before]


class World(ABC):
    """A game on one stage with one kind of round. It never changes: all that does is in a State."""

    game: Game
    options: WorldOptions
    opponent_count: int
    ticks_per_second: float  # at normal speed on screen
    player_keeps_moving = True  # with no key held; if False the player stands still
    genes: Mapping[int, int]  # the brains it has, and the weights that one member of each takes
    breeding: Breeding | None = None
    directing: Directing | None = None
    modelling: Modelling | None = None
    board: Any  # the NamedTuple of fixed arrays and numbers that its kernels read
    kernel: Callable[..., Counts]  # its compiled `loop.advance`
    draw_kernel: Callable[..., None]  # its compiled `writing.draw`
    batch_kernel: Callable[..., None]  # its compiled `batch.step_games`

    @abstractmethod
    def blank_state(self) -> State:
        """Zeroed arrays of the right shapes."""

    @abstractmethod
    def metric(self, bot: str | None = None) -> Metric:
        """The metric's parameters, which may depend on the bot that plays."""

    @abstractmethod
    def early_catch_steps(self) -> float:
        """A catch with a lifetime under this is early."""

    @abstractmethod
    def describe(self, state: State) -> View:
        """The game's own fields of a view."""

    @abstractmethod
    def legal_moves(self, state: State) -> int:
        """A bit for each move that is open to the player, STAY among them."""

    @abstractmethod
    def opponents_legal_moves(self, state: State) -> list[int]:
        """The open moves of each opponent, as bits. One that cannot move has STAY."""

    @abstractmethod
    def played(self, state: State) -> Played:
        """The last tick. In a tick, the rules must draw their own chance before the opponents draw theirs."""

    @abstractmethod
    def observation_format(self, kind: int) -> ObservationFormat:
        """Of one of `formats.OBSERVATIONS`."""

    @abstractmethod
    def locate(self, state: State) -> NDArray[np.float32]:
        """Each opponent's own facts, a row each, in [0, 1]: x and y as shares of the stage first."""

    def observe(self, state: State, kind: int = PLANES) -> Observation:
        """All that a player can see, for RL, as a new array."""
        layout = self.format_of(kind)
        observation, canvas = layout.new_canvas()
        self.draw(state, layout, canvas)
        return observation

    def format_of(self, kind: int) -> ObservationFormat:
        if kind not in self._formats:
            self._formats[kind] = self.observation_format(kind)
        return self._formats[kind]

    def draw(self, state: State, layout: ObservationFormat, canvas: Canvas, is_afresh: bool = True) -> None:
        """See `writing.draw`."""
        self._bound("draw", self.draw_kernel, self.board, state, layout.encoding, canvas, is_afresh)()

    def bind_batch(
        self, states: State, team: Team, layout: ObservationFormat, *buffers: Any
    ) -> Callable[[], None]:
        """A call of `batch.step_games` on these stacked states."""
        is_hunting = team.brain == HUNTERS
        arguments = (
            self.board,
            states,
            self._hunters(team) if is_hunting else team,
            layout.encoding,
            *buffers,
        )
        return self._bound(("batch", is_hunting), self.batch_kernel, *arguments)

    def view(self, state: State, team: Team) -> View:
        """What a plug-in is shown. It keeps a copy of the state, so it stays true as the game goes on."""
        return self.describe(state).attached(self, copy_state(state), team)

    @property
    def classic(self) -> "World":
        """The game's own world, where this one has a mode's rules. Rehearsal plays in it."""
        return self

    def classic_state(self, state: State) -> State:
        """The same position as a state of `classic`."""
        return state

    def command_for(self, state: State, move: int, tool: str | None) -> int:
        """The command for a step. A tool that is not ready is left out, and only Outwit has any."""
        return move

    def opponent_states(self, state: State) -> list[str]:
        return [HUNTING] * self.opponent_count

    def events(self, state: State) -> list[Event]:
        """What happened in the last `advance`, in order."""
        return []

    def set_up_round(self, state: State, setup: RoundSetup) -> None:
        """Changes a round that the rules have just begun, before its first tick."""
        return

    def set_opponent_speed(self, state: State, speed: float) -> None:
        """`speed` is a multiple of their usual speed. It holds until it is set again, in later rounds too."""
        state.clock["opponent_speed"] = speed

    @property
    def renderer(self) -> str:
        """The name of the module in `ui/renderers` that draws this world."""
        return self.game.name

    def level(self, state: State) -> tuple[int, int]:
        """The level, from 1, and which of the stage's texts it is played on."""
        return 1, 0

    def thoughts(self, state: State, team: Team, member: int) -> Sequence[Layer]:
        """A member's network from its inputs to its outputs; nothing for a scripted brain."""
        return ()

    def forecast(self, state: State, team: Team) -> Forecast:
        """The route that hunters expect the player to take, their plans, and the latest events."""
        return read_forecast(state) if team.brain == HUNTERS else Forecast()

    def remember(self, state: State, team: Team) -> Team:
        """The team, with what its hunters have learnt in this state of the player's turns."""
        if team.brain != HUNTERS or state.clock[0]["tracking"] == NEW_GAME:
            return team
        return team._replace(memory=read_turns(state, self.stage_key, team.memory))

    @cached_property
    def stage_key(self) -> int:
        """A checksum of the stage's text, which ignores its name and line endings."""
        lines = (line.rstrip() for text in self.options.stage.texts for line in text.strip().splitlines())
        return zlib.crc32("\n".join(lines).encode())

    @property
    def slowest_handicap(self) -> float:
        """The least speed that hunters may have. Paper rounds allow none, so that they compare with OLL."""
        return SLOWEST_HANDICAP if self.options.round_kind is RoundKind.FULL or not self.breeding else 1.0

    def least_speed(self, team: Team) -> float:
        """That a learner may give this team."""
        return self.slowest_handicap if team.brain == HUNTERS else SLOWEST_HANDICAP

    def admit(self, team: Team) -> Team:
        """The team at this world's size, with no more of a handicap than is allowed here."""
        return team.fitted(self.opponent_count)._replace(speed=max(team.speed, self.least_speed(team)))

    def bot(self, name: str) -> Player:
        if self.modelling and name in self.modelling.bots:
            return self.modelling.player(**self.modelling.bots[name])
        return Player(list(self.game.bots).index(name))

    def new_state(self, seed: int, first_game: int = 0) -> State:
        """A state whose next `advance` begins game number `first_game` of the run with this seed."""
        state = self.blank_state()
        clock = state.clock[0]
        clock["seed"], clock["game"], clock["game_over"] = seed, first_game - 1, 1
        clock["outcome"], clock["opponent_speed"] = SURVIVED, self.options.opponent_speed
        return state

    def advance(
        self,
        state: State,
        team: Team,
        player: Player,
        rounds: Records,
        max_steps: int = UNLIMITED,
        max_ticks: int = UNLIMITED,
    ) -> Progress:
        """Plays on until `rounds` is full of results or a limit is reached; a later call resumes.

        A round that has ended stays on the board until the next call, which begins another even if its
        limit is 0. With ASKED opponents it also stops, in mid-tick, whenever they are due to choose.
        """
        return Progress(*self.bind(state, team, player, rounds)(max_steps, max_ticks))

    def bind(self, state: State, team: Team, player: Player, rounds: Records) -> Callable[..., Counts]:
        """`advance` with all but its two limits given and checked, for a caller that takes many steps."""
        return partial(self.bind_sides(state, team, player, rounds), rounds)

    def bind_sides(self, state: State, team: Team, player: Player, rounds: Records) -> Callable[..., Counts]:
        """Like `bind`, but each call also takes the part of `rounds` to fill, which must not be empty."""
        self._check(state, team, player, rounds)
        opponents, prey = self._team_for_kernel(team), self._player_for_kernel(player)
        arguments, key = (self.board, state, opponents, prey), (type(opponents), type(prey))
        if key not in self._entries:
            self._entries[key] = _entry_point(self.kernel, (*arguments, rounds, UNLIMITED, UNLIMITED))
        return partial(self._entries[key], *arguments)

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle holds only what opens the world again."""
        return self.game.open, (self.options,)

    def __deepcopy__(self, _: object) -> "World":
        return self

    def _team_for_kernel(self, team: Team) -> Any:
        return self._hunters(team) if team.brain == HUNTERS else team

    def _player_for_kernel(self, player: Player) -> Any:
        if player.bot == MODELLED:
            return ModelledPlayer(*player)
        return CommandedPlayer(*player) if player.bot == COMMANDED and self.game.has_costly_bots else player

    def _bound(self, key: object, kernel: Any, *arguments: Any) -> Callable[[], None]:
        if key not in self._entries:
            self._entries[key] = _entry_point(kernel, arguments)
        return partial(self._entries[key], *arguments)

    def _hunters(self, team: Team) -> HunterTeam:
        memory = team.memory
        if memory.stage != self.stage_key and memory.counts.size:
            memory = memory._replace(counts=TurnMemory().counts)
        return HunterTeam(team.brain, team.weights, team.commands, team.speed, memory, team.traits)

    @cached_property
    def _entries(self) -> dict[object, Callable[..., Any]]:
        return {}

    @cached_property
    def _formats(self) -> dict[int, ObservationFormat]:
        return {}

    @cached_property
    def _state_class(self) -> type:
        return type(self.blank_state())

    def _check(self, state: State, team: Team, player: Player, rounds: Records) -> None:
        """Kernels check neither bounds nor types, so what they rely on is checked here."""
        shape = (self.opponent_count, self.genes[team.brain])
        if team.weights.shape != shape or {len(team.commands), len(team.traits)} - {0, self.opponent_count}:
            raise ValueError(f"a team of shape {team.weights.shape} does not fit this world")
        if not len(rounds) or not len(player.commands):
            raise ValueError("advance needs room for a round and at least one command")
        if type(state) is not self._state_class or len(state.approach) != self.opponent_count:
            raise TypeError("the state is another world's")
        for array, kind in (
            (team.weights, _WEIGHT),
            (player.weights, _WEIGHT),
            (player.commands, _MOVE),
            (team.commands, COMMAND),
            (team.traits, _MOVE),
            (rounds, ROUND),
        ):
            if (array.dtype is not kind and array.dtype != kind) or not array.flags.c_contiguous:
                raise TypeError(f"advance needs a contiguous array of {kind}, not this one of {array.dtype}")

    def open_period(self, state: State) -> None:
        """Starts one of OLL's evaluation periods."""
        state.approach.fill(0)

    def period_visits(self, state: State) -> NDArray[np.int32]:
        """The visits to each cell that OLL takes its H_n from: by default, those of the round so far."""
        return state.visits


def _entry_point(kernel: Any, arguments: tuple[Any, ...]) -> Callable[..., Any]:
    """The kernel compiled for the types of these arguments.

    Called as usual, numba works out the type of every array in every tuple, which takes ten times as long
    as the step that follows.
    """
    import numba  # the contract is read by menus too, which should not wait for numba

    if not hasattr(kernel, "compile"):  # NUMBA_DISABLE_JIT
        return cast(Callable[..., Any], kernel)
    return cast(Callable[..., Any], kernel.compile(tuple(map(numba.typeof, arguments))))
