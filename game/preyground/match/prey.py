"""Whoever plays, found from what `--player` names."""

from dataclasses import dataclass

from preyground.errors import choose
from preyground.match.plugin import Plugin, is_plugin
from preyground.match.setup import HUMAN, Setup
from preyground.worlds.contract import COMMANDED, Player, World


@dataclass(frozen=True)
class Prey:
    """A built-in bot, a plug-in, or else a person."""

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
    name = choose(f"{world.game.title} player", given, [HUMAN, *world.game.bots], otherwise="FILE.py:Class")
    return Prey(name, Player(COMMANDED) if name == HUMAN else world.bot(name))
