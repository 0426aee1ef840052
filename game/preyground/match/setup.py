"""Everything that defines a match, as plain values. It loads no kernels, so menus and workers can hold it."""

from dataclasses import dataclass
from typing import Final

from preyground.errors import UserError
from preyground.worlds.game import RoundKind, WorldOptions
from preyground.worlds.registry import find_game

HUMAN: Final = "human"
LEARNERS: Final = {"oll": "The paper's on-line learning", "off": "The team stays as it is"}


@dataclass(frozen=True)
class Setup:
    """None stands for the default that the command line documents."""

    game: str
    stage: str | None = None
    player: str | None = None
    opponents: str | None = None
    learner: str | None = None
    round_kind: RoundKind | None = None
    places: int | None = None
    seed: int = 0
    flip_fitness: bool = False

    @property
    def is_human(self) -> bool:
        return self.player is not None and self.player.strip().lower() == HUMAN

    def world_options(self) -> WorldOptions:
        game = find_game(self.game)
        if self.places is not None and game.places is None:
            raise UserError(f"In {game.title} the stage sets the number of {game.opponent}s. Leave it out.")
        if self.places is not None and game.places is not None and self.places not in game.places:
            allowed = f"{game.places[0]} to {game.places[-1]} {game.opponent}s"
            raise UserError(f"{game.title} takes {allowed}, not {self.places}.")
        round_kind = self.round_kind or (RoundKind.FULL if self.is_human else RoundKind.PAPER)
        stage = game.default_stage[round_kind] if self.stage is None else self.stage
        return WorldOptions(stage, round_kind, self.places)
