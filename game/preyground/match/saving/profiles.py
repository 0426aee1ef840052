"""Turns a learner's snapshot into a profile, and back."""

from dataclasses import astuple
from typing import Any

import numpy as np

from preyground.learning.director import RANKS
from preyground.learning.learner import Snapshot
from preyground.learning.player_model import Fit
from preyground.learning.player_model.choices import new_route_table
from preyground.learning.player_model.fit import Tally
from preyground.learning.player_model.notes import describe
from preyground.store.personal import PersonalFile
from preyground.store.profiles import FORMAT, MAX_WEIGHT, Acquaintance, FeatureWeight, Profile
from preyground.store.turn_memory import StoredMemory
from preyground.worlds.contract.world import World
from preyground.worlds.engine.seats import HUNTERS, Team, TurnMemory
from preyground.worlds.player_model.definition import (
    DELAYS,
    FIRST_FEATURE,
    ROUTE_PLACE,
    ROUTE_ROWS,
    SLIP_RATES,
    Modelling,
)


def recall(profile: PersonalFile[Profile], world: World) -> Snapshot | None:
    """A hunter's feature that the file lacks has its usual weight."""
    known, directing = profile.load().games.get(world.game.name), world.directing
    if known is None or directing is None or world.modelling is None:
        return None
    fit = _stored_fit(known, world.modelling)
    untrained = Team(HUNTERS, directing.untrained).fitted(len(known.team)).weights
    members = [
        [member.get(sense, usual) for sense, usual in zip(directing.features, genes, strict=True)]
        for member, genes in zip(known.team, untrained, strict=True)
    ]
    memory = known.memory.restore() if known.memory else TurnMemory()
    team = Team(HUNTERS, np.array(members, float), speed=known.speed, memory=memory)
    return Snapshot(team, fit, min(known.rank, len(RANKS) - 1))


def remember(
    profile: PersonalFile[Profile], world: World, snapshot: Snapshot, with_team: bool = True
) -> None:
    """Without the team, it stores only what is known of the player: the rank, team and handicap stay."""
    fit, directing = snapshot.fit, world.directing
    if fit is None or directing is None or world.modelling is None or snapshot.team.brain != HUNTERS:
        return
    team = snapshot.team if with_team else Team(HUNTERS, directing.untrained).fitted(world.opponent_count)
    known = Acquaintance(
        rank=snapshot.rank,
        team=[dict(zip(directing.features, genes, strict=True)) for genes in team.weights.tolist()],
        speed=team.speed,
        memory=StoredMemory.of(snapshot.team.memory),
        **_fields_of(fit, world.modelling),
    )
    with profile.editing() as stored:
        if not with_team and (before := stored.games.get(world.game.name)):
            known.rank, known.team, known.speed = before.rank, before.team, before.speed
        stored.format, stored.games[world.game.name] = FORMAT, known


def _stored_fit(known: Acquaintance, modelling: Modelling) -> Fit:
    """A feature that the file lacks is as the prior has it."""
    prior = modelling.prior_named(known.prior)
    weights, std = prior.weights.copy(), prior.std.copy()
    weights[:FIRST_FEATURE] = min(known.delay, DELAYS - 1), *known.slips, known.lapse
    for index, name in enumerate(modelling.features.names):
        if feature := known.features.get(name):
            weights[FIRST_FEATURE + index], std[index] = feature.weight, feature.std
    routes = new_route_table()
    for place, shares in known.routes.items():
        routes[place % ROUTE_ROWS] = *shares, place
    tallies = {name: Tally(*counts) for name, counts in known.traits.items()}
    return Fit(weights, std, prior, delay_lead=known.delay_lead, routes=routes, tallies=tallies)


def _fields_of(fit: Fit, modelling: Modelling) -> dict[str, Any]:
    weights = fit.feature_weights.clip(-MAX_WEIGHT, MAX_WEIGHT).tolist()
    rows = [] if fit.routes is None else fit.routes[fit.routes[:, ROUTE_PLACE] > 0].round(3).tolist()
    return {
        "notes": describe(fit, modelling),
        "prior": fit.prior.name,
        "delay": fit.delay,
        "delay_lead": fit.delay_lead,
        "slips": tuple(fit.weights[SLIP_RATES].tolist()),
        "lapse": fit.lapse,
        "features": dict(
            zip(modelling.features.names, map(FeatureWeight, weights, fit.std.tolist()), strict=True)
        ),
        "traits": {name: astuple(tally) for name, tally in fit.tallies.items()},
        "routes": {int(row[ROUTE_PLACE]): tuple(row[:ROUTE_PLACE]) for row in rows},
    }
