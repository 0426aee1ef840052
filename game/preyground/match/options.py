"""Parses a match's options, once, for the commands, menus, sweeps, Python API and environments.

Names are checked and files are read here, with no kernel loaded, so nobody waits through compiling to hear
of a mistake.
"""

import os
from dataclasses import replace
from numbers import Integral, Real
from pathlib import Path
from typing import Any, Final

import msgspec

from preyground import plugins
from preyground.errors import UserError, choose
from preyground.files import TextFile, name_or_file
from preyground.learning import registry
from preyground.learning.options import LearnerKind, LearnerOptions, ValueType, whole
from preyground.match.generated.stages import GENERATED, generate_stage
from preyground.match.mode_kind import (
    DEFAULT_MODE,
    ModeKind,
    all_modes,
    declared_options,
    find_mode,
    owners_of,
)
from preyground.match.person_names import PEOPLE, PERSON, names_a_person, spell_person
from preyground.match.setup import HUMAN, MAX_SEED, RULE_TYPES, Rules, Setup, daily_seed, flag_of
from preyground.plugins import Plugin, as_plugin
from preyground.store.agents import open_agent, read_agent
from preyground.store.scores import daily_date
from preyground.store.teams import brain_of, name_or_team_file
from preyground.worlds.contract.game import Game, RoundKind
from preyground.worlds.engine.stage import Stage
from preyground.worlds.registry import find_game

MATCH_OPTIONS: Final = ("stage", "player", "opponents", "learner", "round", "dogs", "seed", "mode")
_TEXT: Final = ValueType(str, "a name or a path")


class MismatchError(UserError):
    """The team and the learner are each sound, but do not go together."""


def parse_setup(game: str, **options: Any) -> Setup:
    """The options are named as a sweep's keys are. None stands for the default."""
    known = (*MATCH_OPTIONS, *RULE_TYPES, *declared_options())
    given = {choose("option", name, known): value for name, value in options.items() if value is not None}
    found = find_game(_checked("game", game, _TEXT))
    mode = find_mode(_checked("mode", given.get("mode", DEFAULT_MODE), _TEXT))
    given = mode.with_defaults(found.name, given)
    seed = _checked("seed", given.get("seed", 0), whole(0, MAX_SEED))
    player = _player(found, given.get("player", found.default_bot))
    usual_round = RoundKind.FULL if player == HUMAN else RoundKind.PAPER
    round_kind = RoundKind(choose("round", str(given.get("round", usual_round)), RoundKind))
    count, spelling = _opponent_count(found, given), "ghosts" if "ghosts" in given else "dogs"
    rules = Rules(
        **{name: _checked(name, given[name], RULE_TYPES[name]) for name in Rules._fields if name in given}
    )
    usual_stage = GENERATED if mode.generates_stages else found.default_stage[round_kind]
    stage = _stage(found, given.get("stage", usual_stage), seed)
    learner = _learner(mode, given["learner"]) if "learner" in given else None
    opponents = _opponents(found, mode, given.get("opponents"), _kind(mode, learner) if learner else None)
    brain = None if isinstance(opponents, Plugin) else brain_of(found, opponents)
    learner = learner or mode.default_learner(brain).name
    kind = _kind(mode, learner)
    _check_options(mode, kind, given)
    _check_brain(mode, opponents, brain)
    _check_match(found, kind, opponents, brain)
    return Setup(
        found.name,
        stage,
        round_kind,
        count,
        player,
        opponents,
        brain,
        learner,
        _options(kind.options, given),
        seed,
        rules,
        spelling,
        mode.name,
        _options(mode.options, given),
        daily_date() if player == HUMAN and seed == daily_seed() else None,
    )


def changed(setup: Setup, **options: Any) -> Setup:
    """The setup with these options in place of its own. Another learner starts from its own defaults."""
    parts = (
        GENERATED if setup.has_generated_stage else setup.stage,
        setup.player,
        setup.opponents,
        setup.learner,
        setup.round_kind,
        setup.opponent_count if setup.count_spelling == "dogs" else None,
        setup.seed,
        setup.mode,
    )
    kept = dict(zip(MATCH_OPTIONS, parts, strict=True)) | setup.changed_rules | vars(setup.mode_options)
    if options.get("learner", setup.learner) == setup.learner:
        kept |= vars(setup.learner_options)
    return replace(parse_setup(setup.game, **(kept | options)), has_rival=setup.has_rival)


def _checked(name: str, value: Any, takes: ValueType) -> Any:
    if isinstance(value, os.PathLike):
        value = os.fspath(value)
    elif isinstance(value, Real) and not isinstance(value, bool):  # numpy's numbers too
        value = int(value) if isinstance(value, Integral) else float(value)
    try:
        return msgspec.convert(value, takes.type)
    except msgspec.ValidationError:
        raise UserError(f"{flag_of(name)} takes {takes.words}, not {value!r}.") from None


def _plugin_or_text(name: str, given: Any, role: plugins.Role) -> Plugin | str:
    text = given if callable(given) or isinstance(given, Plugin) else _checked(name, given, _TEXT)
    return as_plugin(text, role) or str(text)


def _stage(game: Game, given: Any, seed: int) -> Stage:
    if isinstance(given, str) and given.strip().lower() == GENERATED:
        return generate_stage(game.name, seed)
    stage = given if isinstance(given, Stage) else game.load_stage(_checked("stage", given, _TEXT))
    if not stage.is_shipped:
        game.describe_stage(stage)
    return stage


def _opponent_count(game: Game, given: dict[str, Any]) -> int | None:
    """--dogs keeps to the game's usual range. --rule ghosts works in any game."""
    if "dogs" not in given:
        return _checked("ghosts", given["ghosts"], RULE_TYPES["ghosts"]) if "ghosts" in given else None
    count: int = _checked("dogs", given["dogs"], ValueType(int, "a whole number"))
    allowed = game.opponent_counts
    if allowed is None:
        raise UserError(
            f"In {game.title} the stage sets the number of {game.opponent}s. Use --rule ghosts={count}."
        )
    if count not in allowed:
        raise UserError(f"{game.title} takes {allowed[0]} to {allowed[-1]} {game.opponent}s, not {count}.")
    if "ghosts" in given:
        raise UserError("--dogs and --rule ghosts both set the number of opponents. Leave out one.")
    return count


def _player(game: Game, given: Any) -> str | TextFile | Plugin:
    if isinstance(given, str) and plugins.names_a_panel_player(given):
        from preyground.panel.roster import panel_player  # it imports every test player

        return panel_player(game, given)
    player = given if isinstance(given, TextFile) else _plugin_or_text("player", given, plugins.PLAYER)
    if not isinstance(player, str):
        return player
    if names_a_person(player):
        return spell_person(player)
    what, names = f"{game.title} player", list(dict.fromkeys([HUMAN, *game.bots, PERSON, PEOPLE]))
    if not game.trains_agents:
        return choose(what, player, names, otherwise="FILE.py:Class")
    found = name_or_file(what, player, names)
    if not isinstance(found, Path):
        return found
    read_agent(file := open_agent(found), game)
    return file


def _learner(mode: ModeKind, given: Any) -> str | Plugin:
    learner = _plugin_or_text("learner", given, plugins.LEARNER)
    if isinstance(learner, Plugin):
        return learner
    return choose("learner", learner, mode.learners, otherwise="FILE.py:Class")


def _kind(mode: ModeKind, learner: str | Plugin) -> LearnerKind:
    return registry.PLUGIN if isinstance(learner, Plugin) else mode.learners[learner]


def _opponents(
    game: Game, mode: ModeKind, given: Any, learner: LearnerKind | None
) -> str | TextFile | Plugin:
    if given is None:
        return default_team(game, learner) if learner else game.default_team
    team = given if isinstance(given, TextFile) else _plugin_or_text("opponents", given, plugins.OPPONENTS)
    return name_or_team_file(game, team, mode.teams) if isinstance(team, str) else team


def trainable_teams(game: Game, kind: LearnerKind) -> list[str]:
    """The built-in teams that go with a learner."""
    return [name for name in game.teams if not kind.brains or brain_of(game, name) in kind.brains]


def default_learner(game: Game) -> LearnerKind:
    """For the game's default team."""
    return registry.DEFAULT_FOR_BRAIN.get(brain_of(game, game.default_team), registry.OFF)


def default_team(game: Game, kind: LearnerKind) -> str:
    teams = trainable_teams(game, kind)
    return next(
        (name for name in (kind.first_team, game.default_team, *teams) if name in teams), game.default_team
    )


def _check_brain(mode: ModeKind, opponents: object, brain: str | None) -> None:
    for other in all_modes().values():
        if brain in other.teams and other is not mode:
            raise UserError(
                f"'{opponents}' is a team for --mode {other.name}. Add that, or choose another team."
            )


def _check_match(game: Game, kind: LearnerKind, opponents: object, brain: str | None) -> None:
    if not kind.brains or brain in kind.brains or (kind.sets_speed and brain in game.teams):
        return
    teams = trainable_teams(game, kind)
    remedy = f"Choose {', '.join(teams)} or a saved team of that kind, or" if teams else "Choose"
    wanted = " or ".join(name if name.endswith("s") else f"{name}s" for name in kind.brains)
    raise MismatchError(
        f"The learner '{kind.name}' trains {wanted}, and '{opponents}' has none. {remedy} another --learner."
    )


def _check_options(mode: ModeKind, learner: LearnerKind, given: dict[str, Any]) -> None:
    """Refuses an option of another learner or mode."""
    own = learner.options.declared() | mode.options.declared()
    for name in declared_options():
        if name not in own and given.get(name, False) is not False:
            owners = owners_of(name)
            chosen = (
                mode.name if owners.startswith("mode") or learner.name in owners.split() else learner.name
            )
            raise UserError(f"{flag_of(name)} is for --{owners}, not {chosen}. Add that, or leave it out.")


def _options(options: type[LearnerOptions], given: dict[str, Any]) -> LearnerOptions:
    return options(
        **{
            name: _plugin_or_text(name, given[name], role) if role else _checked(name, given[name], takes)
            for name, (takes, _, _, role) in options.declared().items()
            if name in given
        }
    )
