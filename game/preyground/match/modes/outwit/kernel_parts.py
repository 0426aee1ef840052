"""The kernels that a run needs: one for each kind of team and of player. A part is named TEAM-PLAYER."""

from typing import Final

from preyground.match.setup import Setup

PACK, HUNTERS, OTHER_BRAIN = "pack", "hunters", "followers"  # each is a team with that kind of brain
COMMANDED, MODEL, BOT = "commanded", "model", "bot"
SHOWING: Final = "showing"  # the kernel that shows the field to a learner that models the player

USUAL: Final = (f"{PACK}-{COMMANDED}", f"{PACK}-{MODEL}")
_PAIRS: Final = [
    f"{team}-{player}" for team in (PACK, HUNTERS, OTHER_BRAIN) for player in (COMMANDED, MODEL, BOT)
]
RARE: Final = (SHOWING, *(part for part in _PAIRS if part not in USUAL))


def needed(setup: Setup) -> list[str]:
    """OLL's trials replay the player's commands, whoever gave them."""
    players = [_player_of(setup), *[COMMANDED] * setup.learner_kind.replays_moves]
    parts = [f"{_team_of(setup)}-{player}" for player in dict.fromkeys(players)]
    return parts + [SHOWING] * setup.learner_kind.rehearses


def for_estimates(setup: Setup) -> list[str]:
    return [f"{_team_of(setup)}-{MODEL}"] if _player_of(setup) == COMMANDED else []


def _team_of(setup: Setup) -> str:
    return setup.brain if setup.brain in (PACK, HUNTERS) else OTHER_BRAIN


def _player_of(setup: Setup) -> str:
    if setup.has_commanded_player:
        return COMMANDED
    return MODEL if setup.has_modelled_player else BOT


def compile_part(game: str, part: str) -> None:
    from preyground.match.build import open_world
    from preyground.match.options import parse_setup
    from preyground.store.teams import find_team
    from preyground.worlds.engine import seats
    from preyground.worlds.engine.state import new_rounds

    world = open_world(parse_setup(game, mode="outwit"))
    assert world.modelling
    state = world.new_state(0)
    if part == SHOWING:
        world.classic_state(state)
        return
    team, kind = part.split("-")
    players = {
        COMMANDED: seats.Player(seats.COMMANDED),
        MODEL: world.modelling.player(),
        BOT: seats.Player(0),
    }
    world.advance(state, find_team(world, team), players[kind], new_rounds(1), max_steps=0)
