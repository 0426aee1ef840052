"""Whoever plays, found from what `--player` names."""

from dataclasses import dataclass
from pathlib import Path

from preyground.errors import choose
from preyground.files import name_or_file
from preyground.match.plugin import Plugin, is_plugin
from preyground.match.setup import HUMAN, Setup
from preyground.store.agents import load_agent
from preyground.worlds.agents import AgentWorld
from preyground.worlds.contract import COMMANDED, Player, World


@dataclass(frozen=True)
class Prey:
    """A built-in bot, an agent from a file, a plug-in, or else a person."""

    name: str
    player: Player
    plugin: Plugin | None = None

    @property
    def is_bot(self) -> bool:
        return self.player.bot != COMMANDED


def find_prey(world: World, setup: Setup) -> Prey:
    given = world.game.default_bot if setup.player is None else setup.player
    if is_plugin(given):
        plugin = Plugin(given, setup.seed)
        return Prey(plugin.name, Player(COMMANDED), plugin)
    what, names = f"{world.game.title} player", [HUMAN, *world.game.bots]
    if isinstance(world, AgentWorld):
        name = name_or_file(what, given, names)
        if isinstance(name, Path):
            return Prey(name.stem, load_agent(name, world))
    else:
        name = choose(what, given, names, otherwise="FILE.py:Class")
    return Prey(name, Player(COMMANDED) if name == HUMAN else world.bot(name))
