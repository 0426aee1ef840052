"""The games on the field: the same ones whether a window shows them or not."""

from collections.abc import Callable
from typing import Any, Final, Protocol

import numpy as np

from preyground.interest import Metric
from preyground.learning.learner import Learner
from preyground.learning.measures import round_result
from preyground.learning.seeds import derive_seed
from preyground.match.controllers import Prey, ask_opponents, ask_player
from preyground.plugins import LoadedPlugin
from preyground.worlds.contract.events import Event
from preyground.worlds.contract.world import World
from preyground.worlds.engine.moves import STAY
from preyground.worlds.engine.seats import ASKED, COMMANDED, HELD, Player, new_commands
from preyground.worlds.engine.state import PLAYING, UNLIMITED, Progress, Records, State, new_rounds
from preyground.worlds.hunters.forecast import Forecast
from preyground.worlds.outwit.tables.tactics import COMMAND_COUNT

_COMMANDS: Final = tuple(
    Player(COMMANDED, commands=np.full(1, each, np.int8)) for each in range(COMMAND_COUNT)
)
_FIRST_ROOM: Final = 256
STRIDE_STEPS: Final = 200_000  # the most that headless play goes without a chance to report or to stop

OnProgress = Callable[[float], None]  # is told how many games are finished, their rehearsal included


class Observer(Protocol):
    """Sees every tick of a match or of a recording's playback."""

    def before_tick(self, world: World, state: State) -> None: ...

    def after_tick(self, world: World, state: State) -> None: ...


class Match:
    def __init__(
        self,
        world: World,
        prey: Prey,
        learner: Learner,
        seed: int,
        first_game: int = 0,
        opponents_plugin: LoadedPlugin | None = None,
    ) -> None:
        self.world, self.prey, self.learner, self.seed = world, prey, learner, seed
        self.opponents_plugin = opponents_plugin
        asked_seats = world.opponent_count if opponents_plugin else 0
        self.commands = new_commands(asked_seats, ASKED)  # see `seats.Team`
        self.observers: list[Observer] = []
        self.state = world.new_state(derive_seed(seed, "games"), first_game)
        self.clock = self.state.clock[0]  # a live CLOCK record
        self.games = self.ticks = 0  # finished
        self._observed_events: list[Event] = []
        self._log, self._logged = new_rounds(_FIRST_ROOM), 0
        self._plugin_command = STAY
        self.begin_round()

    def __setstate__(self, fields: dict[str, Any]) -> None:
        """In a deep copy, such as planners make of an environment, the clock must be the copy's own."""
        vars(self).update(fields, clock=fields["state"].clock[0])

    @property
    def metric(self) -> Metric:
        return self.world.metric(self.prey.name if self.prey.is_bot else None)

    @property
    def plugins(self) -> list[LoadedPlugin]:
        """Those that control a seat."""
        return [plugin for plugin in (self.prey.plugin, self.opponents_plugin) if plugin]

    @property
    def rounds(self) -> Records:
        """The finished rounds, oldest first."""
        return self._log[: self._logged]

    @property
    def round_over(self) -> bool:
        return bool(self.clock["outcome"] != PLAYING)

    def begin_round(self) -> None:
        """Clears a finished round from the board. Playing on does so too."""
        if self.round_over:
            self.world.advance(self.state, self.learner.team, self.prey.player, self._room(1), max_steps=0)

    def events(self) -> list[Event]:
        """The world's events in the last call of `tick`, `step` or `play_some`."""
        return self._observed_events if self.observers else self.world.events(self.state)

    def forecast(self) -> Forecast:
        """Empty in Outwit, where a pounce shows the prediction and the hunters' roles are not drawn."""
        if self.world is not self.world.classic:
            return Forecast()
        return self.world.forecast(self.state, self.learner.team)

    def steer_opponent(self, place: int, move: int) -> None:
        """Takes one seat from the brain, for a person or an environment. The move holds until the next."""
        if not len(self.commands):
            self.commands = new_commands(self.world.opponent_count)
        self.commands[place] = (HELD, move, 0.0)

    def tick(self, command: int = STAY) -> Progress:
        """Plays one tick. `command` is a person's move, with any tool; a bot or a plug-in makes its own."""
        return self._play(command, rounds=1, max_steps=UNLIMITED, max_ticks=1)

    def step(self, command: int = STAY) -> Progress:
        """Plays one step, with `command` held throughout."""
        return self._play(command, rounds=1, max_steps=1, max_ticks=UNLIMITED)

    def play_some(self, games: int, max_steps: int) -> Progress:
        """Plays on for up to `max_steps`, but never past the end of `games` games in all."""
        is_watched = self.learner.learns or self.plugins or self.prey.is_improving
        # A round ends at most one game, so room for this many rounds cannot overshoot.
        rounds = 1 if is_watched else min(games - self.games, max_steps)
        return self._play(STAY, rounds, 1 if self.prey.plugin else max_steps, UNLIMITED)

    def play_games(self, games: int, report: OnProgress | None = None) -> None:
        """Plays until it has finished `games` games in all."""
        self._room(max(games - self.games, 0))  # so that the log is not copied as it grows
        while self.games < games:
            finished = self.games
            self.play_some(games, STRIDE_STEPS)
            if report and self.games > finished:
                self.learner.finish_due_work(lambda: report(self.games - 1 + self.learner.due_share_done))
                report(self.games)
        self.learner.finish_due_work()

    def _play(self, command: int, rounds: int, max_steps: int, max_ticks: int) -> Progress:
        self.learner.finish_due_work()
        self.begin_round()
        player = self._player(command)
        max_steps = min(max_steps, self.learner.before_play(self.state))
        room = self._room(rounds)
        advance = self._advance_observed if self.observers else self._advance
        progress = advance(player, room, max_steps, max_ticks)
        self.ticks += progress.ticks
        if progress.rounds:
            self._logged += progress.rounds
            self.games += int(np.count_nonzero(room["game_over"][: progress.rounds]))
        self.learner.after_play(self.state, player, progress)
        if progress.rounds:
            self.learner.end_round(self.rounds[-1:])
            for plugin in self.plugins:
                plugin.end_round(round_result(self.rounds[-1:], self.metric))
            if self.prey.is_improving:
                self.prey = self.prey.with_practice(self.prey.practice + 1)
        return progress

    def _advance(self, player: Player, room: Records, max_steps: int, max_ticks: int) -> Progress:
        """Asks the opponents' plug-in whenever the rules pause for it, so no caller sees half a tick."""
        world, team = self.world, self.learner.team
        if not len(self.commands):
            return world.advance(self.state, team, player, room, max_steps, max_ticks)
        resume = world.bind(self.state, team._replace(commands=self.commands), player, room)
        steps, ticks, rounds = resume(max_steps, max_ticks)
        while self.opponents_plugin and self.clock["awaits_commands"]:
            moves = ask_opponents(self.opponents_plugin, world.view(self.state, team))
            np.copyto(self.commands["move"], moves, where=self.commands["controller"] == ASKED)
            more_steps, more_ticks, rounds = resume(max_steps - steps, max_ticks - ticks)
            steps, ticks = steps + more_steps, ticks + more_ticks
        return Progress(steps, ticks, rounds)

    def _advance_observed(self, player: Player, room: Records, max_steps: int, max_ticks: int) -> Progress:
        """A tick at a time, and no further than the end of the round."""
        steps = ticks = rounds = 0
        self._observed_events = []
        while steps < max_steps and ticks < max_ticks and not rounds:
            for observer in self.observers:
                observer.before_tick(self.world, self.state)
            stepped, _, rounds = self._advance(player, room[:1], UNLIMITED, 1)
            steps, ticks = steps + stepped, ticks + 1
            self._observed_events += self.world.events(self.state)
            for observer in list(self.observers):  # one may take itself off the list
                observer.after_tick(self.world, self.state)
        return Progress(steps, ticks, rounds)

    def _player(self, command: int) -> Player:
        if self.prey.plugin is None:
            return self.prey.player if self.prey.is_bot else _COMMANDS[command]
        if not self.clock["mid_step"]:
            self._plugin_command = ask_player(
                self.prey.plugin, self.world.view(self.state, self.learner.team)
            )
        return _COMMANDS[self._plugin_command]

    def _room(self, rounds: int) -> Records:
        if self._logged + rounds > len(self._log):
            grown = new_rounds(max(2 * len(self._log), self._logged + rounds))
            grown[: self._logged] = self.rounds
            self._log = grown
        return self._log[self._logged : self._logged + rounds]
