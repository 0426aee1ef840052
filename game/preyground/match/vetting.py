"""Finds the mistakes that need no kernels, so that nobody waits through compiling to hear of one."""

from pathlib import Path

from preyground.errors import UserError, choose
from preyground.files import is_stream, name_or_file
from preyground.match.plugin import is_plugin, plugin_file
from preyground.match.prey import player_named
from preyground.match.setup import LEARNERS, Setup
from preyground.store.agents import read_agent
from preyground.store.teams import read_team
from preyground.worlds.registry import find_game


def vet(setup: Setup, rereads_stage: bool = False) -> dict[str, Path]:
    """Checks its names and files, and returns the files by their options."""
    game, stage = find_game(setup.game), setup.world_options().stage
    named: dict[str, str | Path] = {}
    if stage.strip().lower() not in game.stages:
        named["--stage"] = game.stage_path(stage)
    if setup.player is not None:
        named["--player"] = (
            plugin_file(setup.player) if is_plugin(setup.player) else player_named(game, setup.player)
        )
    if setup.opponents is not None:
        named["--opponents"] = name_or_file(f"{game.title} team", setup.opponents, game.teams)
    if setup.learner is not None:
        choose("learner", setup.learner, LEARNERS)
    setup.target_catch_rate()
    files = {option: path for option, path in named.items() if isinstance(path, Path)}
    unread = {option: path for option, path in files.items() if not is_stream(path)}  # a pipe is read once
    if "--stage" in unread:
        game.describe_stage(unread["--stage"])
    elif "--stage" in files and rereads_stage:
        raise UserError("A pipe is read once, and recording or training reads the stage again. Give a file.")
    if "--player" in unread and not is_plugin(setup.player or ""):
        read_agent(unread["--player"], game)
    if "--opponents" in unread:
        read_team(unread["--opponents"], game)
    return files
