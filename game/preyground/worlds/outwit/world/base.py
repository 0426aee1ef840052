"""The `World` that plays Outwit. Each game has a subclass, which `Game.outwit_world` names."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property
from pkgutil import resolve_name
from typing import Any, ClassVar, Final, cast

import numpy as np
from numpy.typing import NDArray

from preyground.errors import choose
from preyground.interest import Metric
from preyground.worlds.contract.events import Event, EventKind
from preyground.worlds.contract.world import AWAY, EDIBLE, HUNTING, Played, World
from preyground.worlds.engine.moves import MOVES
from preyground.worlds.engine.seats import COMMANDED, PACK, CommandedPlayer, PackTeam, Player, Team
from preyground.worlds.engine.state import CAUGHT, State
from preyground.worlds.observations.formats import Canvas, ObservationFormat
from preyground.worlds.outwit.rules.pounces import LEAP_TICKS, WARNING_TICKS
from preyground.worlds.outwit.rules.scoring import METER_A_LEVEL, multiplier_of
from preyground.worlds.outwit.rules.state import KEPT_EVENTS, TAPE_TICKS, OutwitState
from preyground.worlds.outwit.tables import phases
from preyground.worlds.outwit.tables.settings import MAX_MULTIPLIER, TICKS_A_SECOND, RunSettings
from preyground.worlds.outwit.tables.tactics import DECOY, TACTICS, TOOLS, command_of
from preyground.worlds.outwit.tables.traits import TRAITS, trait_name
from preyground.worlds.outwit.world.status import (
    OpponentPicture,
    Picture,
    Point,
    PouncePicture,
    RunStatus,
    Source,
    ToolStatus,
)

_TO_THE_PLAYER: Final = (HUNTING, HUNTING, HUNTING, EDIBLE, EDIBLE, AWAY, AWAY, AWAY, AWAY)  # by phase
_KINDS: Final = {kind.value: kind for kind in EventKind}


def open_outwit(classic: World, settings: RunSettings) -> "OutwitWorld":
    world: OutwitWorld = resolve_name(f"preyground.worlds.{classic.game.outwit_world}")(classic, settings)
    return world


class OutwitWorld(World):
    ticks_per_second = TICKS_A_SECOND
    field_tactics: ClassVar[tuple[int, ...]]  # those that need no tool
    show_kernel: Callable[..., None]  # the game's compiled `players.show_game`
    homes: Sequence[Point]  # where each opponent waits while it is away
    entries: Sequence[Point]  # and where it comes on

    def __init__(self, classic: World, settings: RunSettings) -> None:
        """`classic` is the game's own world on the same stage."""
        self._classic, self.settings = classic, settings
        self.game, self.options, self.opponent_count = classic.game, classic.options, classic.opponent_count
        self.genes = {**classic.genes, PACK: 0}
        self.modelling, self.directing = classic.modelling, classic.directing
        self.tactics = (*self.field_tactics, *(TOOLS[name].tactic for name in settings.tools))

    @abstractmethod
    def blank_state(self) -> OutwitState: ...

    @abstractmethod
    def food(self, state: State) -> tuple[list[Point], list[Point]]:
        """Where the small food lies, and where the power pills do."""

    @property
    def classic(self) -> World:
        return self._classic

    @property
    def trait_choices(self) -> list[int]:
        """The traits that can make any difference in this run."""
        return [number for number, trait in enumerate(TRAITS) if trait.resists in self.tactics]

    def status(self, state: State) -> RunStatus:
        state = cast(OutwitState, state)
        run, uses = _fields(state.run), state.tactics["uses"].tolist()
        multiplier = multiplier_of(run["meter"])
        return RunStatus(
            score=run["score"],
            multiplier=multiplier,
            multiplier_progress=run["meter"] / METER_A_LEVEL % 1 if multiplier < MAX_MULTIPLIER else 1.0,
            best_multiplier=run["best_multiplier"],
            is_hungry=run["tick"] > run["fed_until"],
            seconds=run["tick"] / TICKS_A_SECOND,
            seconds_left=self._seconds_left(run),
            catches=run["catches"],
            pounce_catches=run["pounce_catches"],
            clears=run["clears"],
            tactics={TACTICS[tactic].name: uses[tactic] for tactic in self.tactics},
            sources=tuple(map(Source._make, state.sources.tolist())),
            tools=self._tools(state),
            has_ended_in_a_catch=state.clock["outcome"].item() == CAUGHT,
        )

    def picture(self, state: State) -> Picture:
        state = cast(OutwitState, state)
        opponents = tuple(
            OpponentPicture(
                place=(each["x"], each["y"]),
                heading=each["heading"],
                trait=each["trait"],
                phase=each["phase"],
                progress=1 - each["timer"] / max(each["phase_ticks"], 1),
                seconds_left=each["timer"] / TICKS_A_SECOND,
                is_sprinting=each["sprint"] > 0,
                is_lured=bool(each["is_lured"]),
                is_fleeing=bool(each["is_fleeing"]),
                phase_began_at=(each["from_x"], each["from_y"]),
                home=self.homes[seat],
                entry=self.entries[seat],
            )
            for seat, each in enumerate(_fields(state.opponents, seat) for seat in range(self.opponent_count))
        )
        prey = _fields(state.prey)
        return Picture((prey["x"], prey["y"]), prey["heading"], opponents, _pounce(state), self._tools(state))

    def events(self, state: State) -> list[Event]:
        return self.events_since(state, cast(OutwitState, state).run["earlier_events"].item())

    def event_count(self, state: State) -> int:
        return int(cast(OutwitState, state).run["events"].item())

    def events_since(self, state: State, earlier_count: int) -> list[Event]:
        """At most the last KEPT_EVENTS, which is several seconds' worth."""
        state, count = cast(OutwitState, state), self.event_count(state)
        numbers = range(max(count - KEPT_EVENTS, earlier_count), count)
        rows = (state.events.item(number % KEPT_EVENTS) for number in numbers)
        return [
            Event(_KINDS[kind], None if seat == phases.NOBODY else seat, points, (x, y), detail)
            for kind, seat, detail, points, x, y in rows
        ]

    def run_tick(self, state: State) -> int:
        """The ticks played in this run."""
        return int(cast(OutwitState, state).run["tick"].item())

    def commands_since(self, state: State, tick: int) -> NDArray[np.int8]:
        """The player's, from that tick of the run until now. It must be at most TAPE_TICKS ago."""
        return cast(OutwitState, state).tape[np.arange(tick, self.run_tick(state)) % TAPE_TICKS]

    def traits_on_field(self, state: State) -> NDArray[np.int8]:
        return np.asarray(cast(OutwitState, state).opponents["trait"], np.int8)

    def stand_in(self, state: State, seat: int, trait: int) -> None:
        """Gives an opponent a trait as if it had had it all along, with no hatching."""
        cast(OutwitState, state).opponents["trait"][seat] = trait

    def classic_state(self, state: State) -> State:
        """The same position as a state of `classic`. It is overwritten by the next call."""
        self._bound("show", self.show_kernel, self.board, state)()
        game: State = cast(OutwitState, state).game
        return game

    # The rest of the contract.

    def metric(self, bot: str | None = None) -> Metric:
        return self.classic.metric()

    def early_catch_steps(self) -> float:
        return self.classic.early_catch_steps()

    def bot(self, name: str) -> Player:
        return self.classic.bot(name)

    @property
    def slowest_handicap(self) -> float:
        """Speed follows the clock and the difficulty alone."""
        return 1.0

    @property
    def renderer(self) -> str:
        return "outwit"

    def level(self, state: State) -> tuple[int, int]:
        """It rises whenever food comes back, which is how a trace shows that."""
        return 1 + cast(OutwitState, state).run["clears"].item(), 0

    def command_for(self, state: State, move: int, tool: str | None) -> int:
        name = tool and choose("tool", tool, TOOLS)
        is_charging = name and cast(OutwitState, state).tactics["recharge"].item(TOOLS[name].tactic)
        return command_of(move, None if is_charging else name)

    def opponent_states(self, state: State) -> list[str]:
        return [_TO_THE_PLAYER[phase] for phase in cast(OutwitState, state).opponents["phase"].tolist()]

    def played(self, state: State) -> Played:
        state = cast(OutwitState, state)
        prey, opponents = state.prey, state.opponents
        standing = [prey["x"].item(), prey["y"].item(), *opponents["x"].tolist(), *opponents["y"].tolist()]
        return Played(prey["command"].item(), opponents["choice"].tolist(), [], standing)

    def observation_format(self, kind: int) -> ObservationFormat:
        return self.classic.observation_format(kind)

    def draw(self, state: State, layout: ObservationFormat, canvas: Canvas, is_afresh: bool = True) -> None:
        self.classic.draw(self.classic_state(state), layout, canvas)

    def locate(self, state: State) -> NDArray[np.float32]:
        return self.classic.locate(self.classic_state(state))

    def remember(self, state: State, team: Team) -> Team:
        return self.classic.remember(cast(OutwitState, state).game, team)

    def __reduce__(self) -> tuple[Any, ...]:
        return open_outwit, (self.classic, self.settings)

    def _team_for_kernel(self, team: Team) -> Any:
        if team.brain == PACK:
            return PackTeam(team.commands, 1.0, team.traits)
        return super()._team_for_kernel(team._replace(speed=1.0))

    def _player_for_kernel(self, player: Player) -> Any:
        return CommandedPlayer(*player) if player.bot == COMMANDED else super()._player_for_kernel(player)

    def _view_fields(self, state: OutwitState, place_of: Callable[[Any], Any]) -> dict[str, Any]:
        """Those of an OutwitView. `place_of` gives the places of records that have a cell, x and y."""
        run, opponents = _fields(state.run), state.opponents
        phase_of, recharges = opponents["phase"].tolist(), state.tactics["recharge"].tolist()
        edible = tuple(_TO_THE_PLAYER[phase] == EDIBLE for phase in phase_of)
        timers = [
            timer for timer, is_edible in zip(opponents["timer"].tolist(), edible, strict=True) if is_edible
        ]
        return {
            "step": run["step"],
            "player": place_of(state.prey)[0],
            "opponents": place_of(opponents),
            "tools": tuple(name for name in self.settings.tools if not recharges[TOOLS[name].tactic]),
            "traits": tuple(map(trait_name, opponents["trait"].tolist())),
            "pounces": () if run["pouncer"] == phases.NOBODY else (place_of(state.stretch),),
            "heading": MOVES[state.prey["heading"].item()],
            "opponent_headings": tuple(MOVES[heading] for heading in opponents["heading"].tolist()),
            "edible": edible,
            "eaten": tuple(phase >= phases.FROZEN for phase in phase_of),
            "fright": min(timers, default=0),
            "decoy": place_of(state.spots)[DECOY] if state.tactics["ticks_left"].item(DECOY) else None,
            "score": run["score"],
            "multiplier": multiplier_of(run["meter"]),
            "seconds_left": self._seconds_left(run),
        }

    def _seconds_left(self, run: dict[str, Any]) -> float:
        return float(max(self.board.tables.run_ticks - run["tick"] - run["lost_ticks"], 0) / TICKS_A_SECOND)

    def _tools(self, state: OutwitState) -> tuple[ToolStatus, ...]:
        return tuple(
            ToolStatus(
                name,
                charge=1 - state.tactics["recharge"].item(tactic) / recharge,
                effect_left=state.tactics["ticks_left"].item(tactic) / ticks,
                place=state.spots.item(tactic)[1:],
            )
            for name, tactic, ticks, recharge in self._carried
        )

    @cached_property
    def _carried(self) -> list[tuple[Any, ...]]:
        """Each tool's name and tactic, and the ticks of its effect and of its recharge."""
        tactics = {name: TOOLS[name].tactic for name in self.settings.tools}
        return [(name, tactic, *self.board.tables.tools.item(tactic)) for name, tactic in tactics.items()]


def _fields(records: Any, index: int = 0) -> dict[str, Any]:
    """One record as plain numbers, which is several times quicker than reading its fields one by one."""
    return dict(zip(records.dtype.names, records.item(index), strict=True))


def _pounce(state: OutwitState) -> PouncePicture | None:
    seat = state.run["pouncer"].item()
    if seat == phases.NOBODY:
        return None
    opponent = _fields(state.opponents, seat)
    until_landing = {phases.CROUCHING: opponent["timer"] + LEAP_TICKS, phases.LEAPING: opponent["timer"]}
    stretch = tuple((x, y) for _, x, y in state.stretch.tolist())
    return PouncePicture(seat, stretch, 1 - until_landing.get(opponent["phase"], 0) / WARNING_TICKS)
