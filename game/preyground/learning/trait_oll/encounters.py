"""The player's recent encounters, kept so that they can be replayed with another opponent in them.

An encounter is the few seconds around a tactic that was used against a near opponent. If it did not end in a
catch, it is an escape. A replay repeats the player's moves as they were: it needs no model of the player.
Those moves did not answer the stand-in, so they are trusted only while the player keeps running: a replay
ends just after they next stopped or turned back, and has them run on instead.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from preyground.worlds.contract.events import Event, EventKind
from preyground.worlds.engine.moves import OPPOSITE, STAY
from preyground.worlds.engine.seats import COMMANDED, Player, Team
from preyground.worlds.engine.state import PLAYING, State, copy_state, new_rounds
from preyground.worlds.outwit.tables.settings import ticks_in
from preyground.worlds.outwit.tables.tactics import TOOL_STRIDE, TURN_BACK
from preyground.worlds.outwit.world.base import OutwitWorld

TICKS_BETWEEN_SNAPSHOTS: Final = ticks_in(0.5)
LEAD_IN_TICKS: Final = ticks_in(0.5)  # at least, before the tactic
FOLLOW_UP_TICKS: Final = ticks_in(2.5)  # after it
REACTION_TICKS: Final = ticks_in(0.3)  # after the tactic, before the player could have answered a stand-in
RUN_ON_TICKS: Final = ticks_in(0.3)  # where a replay's moves run out early, the last is held so long
KEPT_ENCOUNTERS: Final = 20
OLDEST_TICKS: Final = ticks_in(50)
CATCHES: Final = (EventKind.CAUGHT, EventKind.CAUGHT_BY_POUNCE)


class _Snapshot(NamedTuple):
    tick: int  # of the run
    state: State
    team: Team


@dataclass
class Encounter:
    start: _Snapshot
    opponent: int  # the seat that the tactic was used against
    tactic: int
    used_at: int  # a tick of the run
    commands: NDArray[np.int8] | None = None  # the player's, once it has ended
    trial_commands: NDArray[np.int8] | None = None  # those that a stand-in meets
    is_escape: bool = True


class EncounterLog:
    """Show it the state between every two steps, and every event."""

    def __init__(self, world: OutwitWorld) -> None:
        self._world = world
        self._snapshots: deque[_Snapshot] = deque(maxlen=4)  # of this round
        self._open: list[Encounter] = []
        self._ended: deque[Encounter] = deque(maxlen=KEPT_ENCOUNTERS)

    def recent(self, tick: int) -> list[Encounter]:
        return [each for each in self._ended if each.used_at >= tick - OLDEST_TICKS]

    def before_step(self, state: State, team: Team) -> None:
        tick = self._world.run_tick(state)
        if not self._snapshots or tick >= self._snapshots[-1].tick + TICKS_BETWEEN_SNAPSHOTS:
            self._snapshots.append(_Snapshot(tick, copy_state(state), team))

    def after_step(self, state: State, events: list[Event]) -> None:
        tick, is_round_over = self._world.run_tick(state), state.clock["outcome"].item() != PLAYING
        for event in events:
            if event.kind is EventKind.TACTIC_USED and event.opponent is not None:
                self._begin(event.opponent, event.detail, tick)
        is_caught = any(event.kind in CATCHES for event in events)
        for encounter in [
            each for each in self._open if is_round_over or tick >= each.used_at + FOLLOW_UP_TICKS
        ]:
            self._open.remove(encounter)
            self._end(encounter, state, is_caught)
        if is_round_over:
            self._snapshots.clear()

    def forget_unfinished(self) -> None:
        self._snapshots.clear()
        self._open.clear()

    def _begin(self, seat: int, tactic: int, tick: int) -> None:
        is_rivals = self._world.settings.has_rival and seat == 0  # a person's steering cannot be replayed
        if is_rivals or not self._snapshots:
            return
        early = [each for each in self._snapshots if each.tick <= tick - LEAD_IN_TICKS]
        start = early[-1] if early else self._snapshots[0]
        self._open.append(Encounter(start, seat, tactic, tick))

    def _end(self, encounter: Encounter, state: State, is_caught: bool) -> None:
        encounter.commands = commands = self._world.commands_since(state, encounter.start.tick)
        moves, trusted = commands % TOOL_STRIDE, encounter.used_at - encounter.start.tick
        if encounter.tactic != TURN_BACK:  # which turning again undoes
            trusted += REACTION_TICKS
        second_thoughts = (moves[1:] == STAY) | (moves[1:] == np.take(OPPOSITE, moves[:-1]))
        is_cut = not is_caught and second_thoughts[trusted:].any()
        if is_cut:
            commands = commands[: trusted + 1 + second_thoughts[trusted:].argmax()]
        run_on = np.full(RUN_ON_TICKS * int(is_caught or is_cut), commands[-1] % TOOL_STRIDE, np.int8)
        encounter.trial_commands, encounter.is_escape = np.concatenate([commands, run_on]), not is_caught
        self._ended.append(encounter)


def would_catch(world: OutwitWorld, encounter: Encounter, trait: int) -> bool:
    """Whether an opponent with this trait, standing in for the one that was there, catches the player.

    It must do so by countering the tactic, since any change of timing can put it in the player's way.
    """
    state, team, commands = _set_up(world, encounter, trait)
    world.advance(state, team, Player(COMMANDED, commands=commands), new_rounds(1), max_ticks=len(commands))
    return any(
        event.kind in CATCHES and (event.opponent, event.detail) == (encounter.opponent, encounter.tactic)
        # The last two, as time may be up as well. Early in a run there may be fewer.
        for event in world.events_since(state, max(world.event_count(state) - 2, 0))
    )


def replay(world: OutwitWorld, encounter: Encounter, trait: int | None = None) -> Iterator[State]:
    """The state after each tick, with that stand-in or else as it really went."""
    state, team, commands = _set_up(world, encounter, trait)
    for tick in range(len(commands)):
        player = Player(COMMANDED, commands=commands[tick : tick + 1])
        has_ended = world.advance(state, team, player, new_rounds(1), max_ticks=1).rounds
        yield copy_state(state)
        if has_ended:
            return


def _set_up(
    world: OutwitWorld, encounter: Encounter, trait: int | None
) -> tuple[State, Team, NDArray[np.int8]]:
    commands = encounter.commands if trait is None else encounter.trial_commands
    assert commands is not None
    state, team = copy_state(encounter.start.state), encounter.start.team
    if trait is not None:
        traits = team.traits.copy()
        traits[encounter.opponent], team = trait, team._replace(traits=traits)
        world.stand_in(state, encounter.opponent, trait)
    return state, team, commands
