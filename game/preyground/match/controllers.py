"""What moves each seat: a built-in bot or brain, a plug-in, or a person."""

import reprlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Final

from preyground.files import TextFile
from preyground.match.people import Person, find_person
from preyground.match.person_names import names_a_person
from preyground.match.setup import HUMAN, Setup
from preyground.plugins import LoadedPlugin, Plugin
from preyground.store.agents import load_agent
from preyground.worlds.contract.trainable import AgentWorld
from preyground.worlds.contract.view import View
from preyground.worlds.contract.world import World
from preyground.worlds.engine.moves import MOVES
from preyground.worlds.engine.seats import COMMANDED, Player
from preyground.worlds.outwit.tables.tactics import TOOLS, command_of

_CHOICES: Final = ", ".join(map(repr, MOVES))


@dataclass(frozen=True)
class Prey:
    """The player's controller: a built-in bot, an agent from a file, a plug-in, or else a person."""

    name: str
    player: Player
    plugin: LoadedPlugin | None = None
    person: Person | None = None  # if it is a human-like bot that improves
    practice: int = 0  # the rounds that it has improved by

    @property
    def is_improving(self) -> bool:
        return self.person is not None and self.person.skill_after(self.practice) < 1

    def with_practice(self, rounds: int) -> "Prey":
        """As it plays after that many rounds in all."""
        return replace(self, player=self.person.player(rounds), practice=rounds) if self.person else self

    def frozen(self) -> "Prey":
        """As it plays now, for good."""
        return replace(self, person=None)

    @property
    def is_bot(self) -> bool:
        return self.player.bot != COMMANDED


def find_prey(world: World, setup: Setup) -> Prey:
    given = setup.player
    if isinstance(given, Plugin):
        return Prey(given.title, Player(COMMANDED), LoadedPlugin(given, setup.seed))
    if isinstance(given, TextFile):
        assert isinstance(world.classic, AgentWorld)
        return Prey(given.path.stem, load_agent(given, world.classic))
    if names_a_person(given):
        assert world.modelling
        person = find_person(world.modelling, given, setup.seed)
        return Prey(given, person.player(), person=person if person.improves else None)
    return Prey(given, Player(COMMANDED) if given == HUMAN else world.bot(given))


def load_opponents(setup: Setup) -> LoadedPlugin | None:
    return LoadedPlugin(setup.opponents, setup.seed) if isinstance(setup.opponents, Plugin) else None


def ask_player(plugin: LoadedPlugin, view: View) -> int:
    """The command for a step. A tool that is not ready is left out of it."""
    answer = plugin.call(view)
    is_pair = isinstance(answer, tuple | list) and len(answer) == 2
    move, tool = answer if is_pair else (answer, None)
    number, tool = _move_of(move), tool.strip().lower() if isinstance(tool, str) else tool
    if number is None or tool not in (None, *TOOLS):
        remedy = (
            f"Return one of {_CHOICES}, or a pair of that and a tool: {', '.join(map(repr, TOOLS))} or None."
        )
        raise plugin.bad_answer(f"{reprlib.repr(answer)} at step {view.step}", remedy)
    return command_of(number, tool if tool in view.tools else None)


def ask_opponents(plugin: LoadedPlugin, view: View) -> list[int]:
    answer = plugin.call(view)
    count = len(view.opponents)
    # One more than is wanted shows that there are too many, and an endless generator cannot hang the game.
    listed = plugin.listed(answer, count + 1) if isinstance(answer, Iterable) else []
    moves = [move for move in map(_move_of, listed) if move is not None]
    if not len(moves) == len(listed) == count:
        remedy = f"Return a list of {count} moves, each one of {_CHOICES}."
        raise plugin.bad_answer(f"{reprlib.repr(answer)} at step {view.step}", remedy)
    return moves


def _move_of(answer: object) -> int | None:
    name = answer.strip().lower() if isinstance(answer, str) else None
    return MOVES.index(name) if name in MOVES else None
