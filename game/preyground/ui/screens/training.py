"""The choices before an agent is trained."""

from dataclasses import replace
from secrets import randbelow
from typing import TYPE_CHECKING, Final

from preyground.learning.recipe import ALGORITHMS, CMA, DEFAULT_RECIPES, ESNET, RANDOM_SEARCH, Recipe
from preyground.match.options import parse_setup
from preyground.match.setup import SHORT_SEEDS
from preyground.ui.screens.toolkit.base import Screen
from preyground.ui.screens.toolkit.loading import Loading
from preyground.ui.screens.toolkit.menu import Item, Menu, after
from preyground.worlds.contract.game import Game
from preyground.worlds.registry import GAMES

if TYPE_CHECKING:
    from preyground.ui.screens.app import App

NAMES: Final = {ESNET: "ESNet", CMA: "CMA-ES", RANDOM_SEARCH: "Random search"}
PROBABILITIES: Final = (0.1, 0.3, 0.5, 0.9)  # the paper's
# A window can spare a third of one core, so CMA-ES is given a small field.
RECIPES: Final = {**DEFAULT_RECIPES, CMA: Recipe(CMA, generations=20, population=12, max_rounds=4)}


class TrainingMenu(Menu):
    heading = "Train an agent"

    def __init__(self, app: "App", game: Game) -> None:
        super().__init__(app)
        self._game, self._recipe, self._stage = game, RECIPES[ESNET], next(iter(game.stages))
        app.compiler.prepare(parse_setup(game.name))  # while the player chooses

    def items(self) -> list[Item]:
        recipe, title = self._recipe, self._game.title
        mutation = Item(
            "Mutation",
            "The chance that each weight changes in a child",
            value=f"{recipe.mutation_probability:.0%}",
            turn=self._turn_mutation,
        )
        return [
            Item("Start", f"Evolve a {title} player from nothing, and watch the best so far", self._start),
            Item("Algorithm", ALGORITHMS[recipe.algorithm], value=NAMES[recipe.algorithm], turn=self._turn),
            *([mutation] if recipe.algorithm == ESNET else []),
            Item(
                "Stage", self._game.stages[self._stage], value=self._stage.capitalize(), turn=self._turn_stage
            ),
            Item("Back", "", self.app.pop),
        ]

    def _turn(self, by: int) -> None:
        self._recipe = RECIPES[after(list(RECIPES), self._recipe.algorithm, by)]

    def _turn_mutation(self, by: int) -> None:
        probability = after(PROBABILITIES, self._recipe.mutation_probability, by)
        self._recipe = replace(self._recipe, mutation_probability=probability)

    def _turn_stage(self, by: int) -> None:
        self._stage = after(list(self._game.stages), self._stage, by)

    def _start(self) -> None:
        self.app.push(Loading(self.app, self._game.name, self._watch))

    def _watch(self) -> Screen:
        from preyground.ui.screens.training_progress import (
            TrainingProgress,  # it loads numba, which the menus do without
        )

        recipe = replace(self._recipe, seed=randbelow(SHORT_SEEDS))
        return TrainingProgress(
            self.app,
            parse_setup(self._game.name, stage=self._stage, seed=recipe.seed),
            recipe,
            NAMES[recipe.algorithm],
        )


def open_screen(app: "App") -> Screen:
    return TrainingMenu(app, next(game for game in GAMES.values() if game.trains_agents))
