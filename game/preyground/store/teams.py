"""Teams on disk, shipped or a user's own. docs/learning.md describes the format."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Final

import msgspec
import numpy as np

from preyground.errors import UserError, choose
from preyground.files import ASSETS, TextFile, name_or_file, read_text
from preyground.store import documents
from preyground.store.turn_memory import StoredMemory
from preyground.worlds.contract.game import Game
from preyground.worlds.contract.world import World
from preyground.worlds.engine.seats import (
    BRAINS,
    HUNTERS,
    MAX_SPEED,
    MAX_WEIGHT,
    NETWORK,
    SLOWEST_HANDICAP,
    Team,
    Traits,
    TurnMemory,
    scripted_team,
)
from preyground.worlds.outwit.tables.traits import NO_TRAIT, TRAIT_NUMBERS, trait_name

FORMAT: Final = 3  # format 2 added the hunters' speed and memory, and format 3 traits and any team's speed
FIRST_NEW_FEATURE: Final = "to target"  # format 1 has no weights for a hunter's features from this one on

Weight = Annotated[float, msgspec.Meta(ge=-MAX_WEIGHT, le=MAX_WEIGHT)]


class TeamFile(documents.Document, kw_only=True):
    game: str
    brain: str
    command: str = ""  # that made it
    members: Annotated[list[list[Weight]], msgspec.Meta(min_length=1)]
    speed: Annotated[float, msgspec.Meta(ge=SLOWEST_HANDICAP, le=MAX_SPEED)] | msgspec.UnsetType = (
        msgspec.UNSET
    )
    memory: StoredMemory | msgspec.UnsetType = msgspec.UNSET
    traits: list[str | None] | msgspec.UnsetType = msgspec.UNSET  # one for each member, in Outwit


def name_or_team_file(game: Game, given: str, more_names: Iterable[str] = ()) -> str | TextFile:
    found = name_or_file(f"{game.title} team", given, [*more_names, *game.teams])
    return TextFile(found, read_text(found, "team")) if isinstance(found, Path) else found


def brain_of(game: Game, team: str | TextFile) -> str:
    """Its brain's name, found without loading the game. Shipped teams' files all hold networks."""
    if isinstance(team, TextFile):
        return read_team(team, game).brain.lower()
    return team if team in BRAINS else BRAINS[NETWORK]


def find_team(world: World, opponents: str | TextFile) -> Team:
    """The team that `--opponents` names, with as many members as the stage has opponents."""
    brains = [BRAINS[brain] for brain in world.genes if brain != NETWORK]
    found = opponents if isinstance(opponents, TextFile) else name_or_team_file(world.game, opponents, brains)
    if isinstance(found, TextFile):
        return load_team(found, world)
    if found in BRAINS and not world.genes[BRAINS.index(found)]:
        return scripted_team(BRAINS.index(found), world.opponent_count)
    if found == BRAINS[HUNTERS] and world.directing:
        return Team(HUNTERS, world.directing.untrained).fitted(world.opponent_count)
    folder, stage = ASSETS / "teams" / world.game.name, world.options.stage
    for_this_stage = folder / stage.name / f"{found}.json"
    path = for_this_stage if stage.is_shipped and for_this_stage.is_file() else folder / f"{found}.json"
    return load_team(TextFile(path, read_text(path, "team")), world)


def read_team(file: TextFile, game: Game) -> TeamFile:
    stored = documents.parse(file, TeamFile, "team", FORMAT)
    if stored.game.lower() != game.name:
        raise UserError(f"'{file}' is a team for {stored.game}. Choose a team for {game.name}.")
    _trait_numbers(file, stored)
    return stored


def load_team(file: TextFile, world: World) -> Team:
    stored, path = read_team(file, world.game), file.path
    brains = {BRAINS[brain]: brain for brain in world.genes}
    brain = brains.get(stored.brain.lower())
    if brain is None:
        raise UserError(f"'{path}' has the brain '{stored.brain}'. Use one of {', '.join(brains)}.")
    features = world.directing.features if brain == HUNTERS and world.directing else None
    for number, member in enumerate(stored.members, start=1):
        if features and len(member) == features.index(FIRST_NEW_FEATURE):
            member += [0.0] * (world.genes[brain] - len(member))
        if len(member) != world.genes[brain]:
            raise UserError(
                f"Member {number} of '{path}' has {len(member)} weights, not {world.genes[brain]}. "
                "Mend the file, or save the team again."
            )
    memory = stored.memory.restore() if stored.memory else TurnMemory()
    weights, traits = np.array(stored.members, float), _trait_numbers(file, stored)
    return world.admit(Team(brain, weights, speed=stored.speed or 1.0, memory=memory, traits=traits))


def _trait_numbers(file: TextFile, stored: TeamFile) -> Traits:
    names = stored.traits or []
    if names and len(names) != len(stored.members):
        raise UserError(
            f"'{file}' has {len(stored.members)} members and {len(names)} traits. "
            "Give each member a trait or null."
        )
    what = f"trait in '{file}'"
    return np.array(
        [TRAIT_NUMBERS[choose(what, name, TRAIT_NUMBERS)] if name else NO_TRAIT for name in names], np.int8
    )


def save_team(path: Path, world: World, team: Team, command: str) -> None:
    stored = TeamFile(
        kind="team",
        format=FORMAT,
        game=world.game.name,
        brain=BRAINS[team.brain],
        command=command,
        members=np.clip(team.weights, -MAX_WEIGHT, MAX_WEIGHT).tolist(),
    )
    if team.brain == HUNTERS:
        stored.speed, stored.memory = team.speed, StoredMemory.of(team.memory)
    elif team.speed != 1:
        stored.speed = team.speed
    if len(team.traits):
        stored.traits = [trait_name(trait) for trait in team.traits.tolist()]
    documents.save(path, stored)
