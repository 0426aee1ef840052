"""Everything that defines a match, as plain values. It loads no kernels, so menus and workers can hold it."""

from dataclasses import dataclass
from typing import Final

from preyground.errors import UserError, choose
from preyground.worlds.game import RoundKind, WorldOptions
from preyground.worlds.registry import find_game

HUMAN: Final = "human"
LEARNERS: Final = {
    "director": "Models you, and fits the team to you in a few rounds",
    "oll": "The paper's on-line learning",
    "off": "The team stays as it is",
}

OBJECTIVES: Final = ("balanced", "interest")
CATCH_RATES: Final = {"relaxed": 0.3, "even": 0.5, "fierce": 0.7}
REHEARSAL_STEPS: Final = 10_000_000

MAX_GAMES: Final = 10_000_000
MAX_SEED: Final = 2**63 - 1
MAX_REHEARSAL_STEPS: Final = 10**12
MAX_WORKERS: Final = 256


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
    catch_rate: float | None = None
    rehearsal_steps: int | None = None
    objective: str | None = None

    @property
    def is_human(self) -> bool:
        return self.player is not None and self.player.strip().lower() == HUMAN

    def target_catch_rate(self) -> float | None:
        """The director's target; None when it chases interest alone."""
        if self.rehearsal_steps is not None and self.rehearsal_steps < 0:
            raise UserError(f"--rehearsal-steps cannot be negative: {self.rehearsal_steps}.")
        if self.objective is not None and choose("objective", self.objective, OBJECTIVES) == "interest":
            if self.catch_rate is not None:
                raise UserError("--objective interest has no target. Leave out it or --catch-rate.")
            return None
        if self.catch_rate is not None and not 0 <= self.catch_rate <= 1:
            raise UserError(f"--catch-rate is a share from 0 to 1, such as 0.5, not {self.catch_rate}.")
        return CATCH_RATES["even"] if self.catch_rate is None else self.catch_rate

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
