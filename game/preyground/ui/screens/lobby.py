"""The choices before a game: its stage, who plays, the opponents and how they learn."""

from collections.abc import Mapping
from functools import partial
from secrets import randbelow
from typing import TYPE_CHECKING, Final

from preyground.match.budget import DEFAULT_BUDGET_MS
from preyground.match.setup import HUMAN, LEARNERS, Setup
from preyground.store.settings import Choices
from preyground.ui.screens.loading import Loading
from preyground.ui.screens.menu import Item, Menu, after
from preyground.worlds.contract import BRAINS
from preyground.worlds.game import Game, RoundKind

if TYPE_CHECKING:
    from preyground.ui.app import App
    from preyground.ui.screens.base import Screen

SEEDS: Final = 10**6
SHOWN_AS: Final = {HUMAN: "You", "oll": "OLL"}
LONGEST_INITIALS: Final = 3  # a bot's name this short is written in capitals


class Lobby(Menu):
    def __init__(self, app: "App", game: Game) -> None:
        super().__init__(app)
        self.heading, self._game = game.title, game
        self._choices = app.settings.choices.setdefault(game.name, Choices())
        app.compiler.prepare(game.name)  # while the player chooses

    def items(self) -> list[Item]:
        start = Item("Play" if self._chosen("player") == HUMAN else "Watch", self._game.tagline, self._start)
        choices = [self._item(field) for field in ("stage", "player", "learner", "opponents")]
        return [start, *choices, Item("Back", "", self.app.pop)]

    def setup(self) -> Setup:
        stage, player, opponents, learner = map(self._chosen, ("stage", "player", "opponents", "learner"))
        return Setup(self._game.name, stage, player, opponents, learner, seed=randbelow(SEEDS))

    def _options(self, field: str) -> Mapping[str, str]:
        """Names with their descriptions, the default first."""
        game = self._game
        if field == "player":
            return {HUMAN: "You play, with the arrow keys, WASD or a gamepad", **game.bots}
        if field == "stage":
            kind = RoundKind.FULL if self._chosen("player") == HUMAN else RoundKind.PAPER
            return _first(game.default_stage[kind], game.stages)
        networks = {name: note for name, note in game.teams.items() if name not in BRAINS}
        if field == "learner":
            learners = {name: note for name, note in LEARNERS.items() if name != "oll" or networks}
            return _first("oll" if game.default_team in networks else "off", learners)
        return _first(game.default_team, networks if self._chosen("learner") == "oll" else game.teams)

    def _chosen(self, field: str) -> str:
        options, wanted = self._options(field), str(getattr(self._choices, field))
        return wanted if wanted in options else next(iter(options))

    def _item(self, field: str) -> Item:
        name = self._chosen(field)
        is_initials = field == "player" and len(name) <= LONGEST_INITIALS
        shown = SHOWN_AS.get(name, name.upper() if is_initials else name.capitalize())
        return Item(
            field.capitalize(), self._options(field)[name], value=shown, turn=partial(self._turn, field)
        )

    def _turn(self, field: str, by: int) -> None:
        setattr(self._choices, field, after(list(self._options(field)), self._chosen(field), by))

    def _start(self) -> None:
        self.app.settings.last_game = self._game.name
        self.app.save_settings()
        self.app.push(Loading(self.app, self._game.name, self._play))

    def _play(self) -> "Screen":
        from preyground.ui.screens.play import Play  # it loads numba, which the menus do without

        return Play(self.app, self.setup(), DEFAULT_BUDGET_MS)


def _first(name: str, options: Mapping[str, str]) -> Mapping[str, str]:
    return {name: options[name], **options} if name in options else options
