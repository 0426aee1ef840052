"""Outwit's world in Dead End, and how the game's own bots and brains are shown its field."""

from dataclasses import dataclass
from typing import Any, Final, cast

from preyground.worlds.contract.world import Played, World
from preyground.worlds.deadend import hunters
from preyground.worlds.deadend.bots import bot_move
from preyground.worlds.deadend.geometry import EXIT_Y, moves_from
from preyground.worlds.deadend.opponents import dog_move, fill_hidden_layers
from preyground.worlds.deadend.outwit import movement  # noqa: F401 (it implements the field's hooks)
from preyground.worlds.deadend.outwit.board import TOUCHING, ArenaBoard, blank_field
from preyground.worlds.deadend.paper import DOG_SPEED
from preyground.worlds.deadend.state import GRID, Board
from preyground.worlds.engine import loop
from preyground.worlds.engine.seats import HunterTeam, Player, Team
from preyground.worlds.engine.state import PLAYING, Records, State
from preyground.worlds.jit.compiling import either, implements, kernel
from preyground.worlds.outwit.rules import field, players, tick
from preyground.worlds.outwit.rules.state import OutwitState, blank_state, build_tables
from preyground.worlds.outwit.tables.settings import RunSettings
from preyground.worlds.outwit.tables.tactics import FAKE_OUT, TURN_BACK, WALL_RUN
from preyground.worlds.outwit.world.base import OutwitWorld
from preyground.worlds.outwit.world.status import Point
from preyground.worlds.outwit.world.view import OutwitView

SPEEDS: Final = (0.48, 0.62)


@dataclass(frozen=True, kw_only=True)
class ArenaView(OutwitView):
    exit: Point  # its centre
    exit_width: float
    width: float
    height: float
    fish: tuple[Point, ...]


class DeadEndOutwit(OutwitWorld):
    field_tactics = (TURN_BACK, WALL_RUN, FAKE_OUT)
    player_keeps_moving = False
    board: ArenaBoard

    def __init__(self, classic: World, settings: RunSettings) -> None:
        super().__init__(classic, settings)
        self.board = ArenaBoard(build_tables(settings, SPEEDS, TOUCHING), classic.board)
        self.kernel, self.show_kernel = advance, show
        self.homes = self.entries = [(x, y) for x, y in classic.board.dog_starts.tolist()]

    def blank_state(self) -> OutwitState:
        dogs = self.opponent_count
        return blank_state(GRID * GRID, dogs, blank_field(dogs), self.classic.blank_state())

    def food(self, state: State) -> tuple[list[Point], list[Point]]:
        return [(x, y) for is_there, x, y in cast(OutwitState, state).field.fish.tolist() if is_there], []

    def legal_moves(self, state: State) -> int:
        return moves_from(self.board.game, *_places_of(cast(OutwitState, state).prey)[0])

    def opponents_legal_moves(self, state: State) -> list[int]:
        return [moves_from(self.board.game, x, y) for x, y in _places_of(cast(OutwitState, state).opponents)]

    def played(self, state: State) -> Played:
        return super().played(state)._replace(speeds=cast(OutwitState, state).opponents["effort"].tolist())

    def describe(self, state: State) -> ArenaView:
        arena = self.board.game
        return ArenaView(
            **self._view_fields(cast(OutwitState, state), _places_of),
            exit=(arena.exit_x, EXIT_Y),
            exit_width=arena.exit_width,
            width=arena.width,
            height=arena.height,
            fish=tuple(self.food(state)[0]),
        )


def _places_of(records: Any) -> tuple[Point, ...]:
    return tuple(zip(records["x"].tolist(), records["y"].tolist(), strict=True))


@kernel
def advance(
    board: ArenaBoard, state: OutwitState, team: Team, player: Player, rounds: Records, steps: int, ticks: int
) -> tuple[int, int, int]:
    return tick.advance(board, state, team, player, rounds, steps, ticks)


@kernel
def show(board: ArenaBoard, state: OutwitState) -> None:
    players.show_game(board, state)
    players.take_back_chance(state)


@implements(field.show_game, Board)
def _show_game(own: Board, board: ArenaBoard, state: OutwitState) -> None:
    game, cat = state.game, state.game.cat[0]
    if game.clock[0].outcome != PLAYING:
        loop.begin_next_round(own, game)
    players.show_clock(state)
    began = state.field.path[game.clock[0].step % len(state.field.path)]
    cat.x, cat.y, cat.from_x, cat.from_y = state.prey[0].x, state.prey[0].y, began[0], began[1]
    cat.move = state.clock[0].move
    for seat in range(len(state.opponents)):
        dog, opponent = game.dogs[seat], state.opponents[seat]
        dog.x, dog.y, dog.move, dog.last_move = opponent.x, opponent.y, opponent.choice, opponent.choice
        for row in range(len(game.past)):
            for axis in range(2):
                game.past[row, seat, axis] = state.field.sightings[row, seat, axis]


@implements(field.bots_move, Board)
def _bots_move(own: Board, state: OutwitState, player: Player) -> int:
    return _own_bots_move(player, own, state.game)


@implements(field.track_player, Board)
def _track_player(own: Board, state: OutwitState, team: Team) -> None:
    _prepare_own_brains(team, own, state.game)
    if state.clock[0].tick:
        _own_tracking(team, own, state.game)


@implements(field.brains_move, Board)
def _brains_move(own: Board, state: OutwitState, team: Team, seat: int, moves: int) -> int:
    _prepare_own_brains(team, own, state.game)
    move, speed = _own_brains_move(team, own, state.game, seat)
    state.opponents[seat].effort = speed / DOG_SPEED
    return move


_own_bots_move = either(Player, bot_move, loop.no_bots_move)
_own_tracking = either(HunterTeam, hunters.track_cat, loop.track_nobody)
_prepare_own_brains = either(HunterTeam, hunters.expect_cat, fill_hidden_layers)
_own_brains_move = either(HunterTeam, hunters.hunter_move, dog_move)
