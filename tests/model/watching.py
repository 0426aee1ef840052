"""Shows the model games of Pac-Man, as a learner would."""

import numpy as np

from preyground.interest import run_to_end
from preyground.worlds.engine.moves import OPPOSITE, STAY
from preyground.worlds.engine.seats import COMMANDED, HUNTERS, Player, Team
from preyground.worlds.engine.state import new_rounds


def hunters(world):
    return Team(HUNTERS, world.directing.untrained)


def made_up(world, delay=0, slips=(0, 0, 0), lapse=0, **leanings):
    """A player with no weights but those given, and enough to head for pellets and away from ghosts."""
    weights = dict.fromkeys(world.modelling.features.names, 0)
    weights |= {"way to pellets": 5, "stand": -14, "on a ghost": -16, "ghost within 1": -16}
    weights |= {name.replace("_", " "): weight for name, weight in leanings.items()}
    return world.modelling.player(-1, weights, delay, slips, lapse)


def pressing(move):
    return Player(COMMANDED, commands=np.full(1, move, np.int8))


def show_step(world, model, state, player):
    """Tells whether the round ended."""
    world.advance(state, hunters(world), player, new_rounds(1), max_steps=0)
    model.see_options(world.board, state)
    progress = world.advance(state, hunters(world), player, new_rounds(1), max_steps=1)
    model.see_move(int(state.clock[0]["move"]))
    return bool(progress.rounds)


def watch(world, model, player, steps, seed=0):
    """Fits the model to a player's moves, and returns whether it took them for a newcomer's."""
    state = world.new_state(seed)
    for _ in range(steps):
        if show_step(world, model, state, player):
            model.end_round()
    return run_to_end(model.refit())


def watch_route(world, model, route):
    """One round of these moves. Returns whether the model took it for idle."""
    state = world.new_state(0)
    for move in route:
        if show_step(world, model, state, pressing(move)):
            break
    is_idle = model.end_round()
    run_to_end(model.refit())
    return is_idle


def random_route(world, steps):
    """Moves from the start that never turn back, and that the hunters do not cut short."""
    for seed in range(100):
        rng, state, route = np.random.default_rng(seed), world.new_state(0), [STAY]
        world.advance(state, hunters(world), pressing(STAY), new_rounds(1), max_steps=0)
        while len(route) <= steps:
            legal = world.legal_moves(state) & ~(1 << OPPOSITE[route[-1]])
            route.append(int(rng.choice([move for move in range(STAY) if legal >> move & 1])))
            if world.advance(state, hunters(world), pressing(route[-1]), new_rounds(1), max_steps=1).rounds:
                break
        else:
            return route[1:]
    raise AssertionError("every route was cut short")


def steps_on_route(world, player, route, seed):
    state = world.new_state(seed)
    for step, move in enumerate(route):
        world.advance(state, hunters(world), player, new_rounds(1), max_steps=1)
        if state.clock[0]["move"] != move:
            return step
    return len(route)
