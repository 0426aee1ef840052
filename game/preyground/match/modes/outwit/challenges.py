"""Turns a challenge into the run that it stands for, and says what it asks. It loads no kernels."""

from dataclasses import replace

from preyground.errors import UserError
from preyground.match.generated.stages import MAZES, with_generated_limits
from preyground.match.mode_kind import OUTWIT
from preyground.match.options import parse_setup
from preyground.match.setup import HUMAN, Setup
from preyground.store.challenge_codes import write_code
from preyground.store.challenges import FULL_SPEED, Challenge
from preyground.worlds.engine.stage import Stage
from preyground.worlds.registry import GAMES


def challenge_setup(challenge: Challenge) -> Setup:
    """The team, the learner and the tools are always the standard ones."""
    try:
        setup = parse_setup(
            challenge.game,
            mode=OUTWIT,
            player=HUMAN,
            seed=challenge.seed,
            stage=_stage(challenge),
            difficulty=challenge.difficulty / 100,
            run_seconds=challenge.seconds,
        )
    except UserError as error:
        raise UserError(f"The challenge's stage cannot be played. {error}") from None
    return replace(setup, challenge=challenge)


def chat_line(challenge: Challenge) -> str:
    return (
        f"Beat my {challenge.score:,} in Preyground ({GAMES[challenge.game].title}). "
        f"Copy this line, and press Ctrl+V in the game: {write_code(challenge)}"
    )


def caveats(challenge: Challenge) -> list[str]:
    """The ways in which the sender's run differed from the friend's."""
    return [
        *["with another team or other tools"] * (not challenge.is_standard),
        *[f"at {challenge.speed}% speed"] * (challenge.speed < FULL_SPEED),
    ]


def _stage(challenge: Challenge) -> Stage | None:
    """None for the seed's own. The name is never taken for a path."""
    game, name = GAMES[challenge.game], challenge.stage
    if not challenge.stage_text:
        return game.load_stage(name) if name else None
    is_taken = name.strip().lower() in game.stages
    stage = Stage.from_text(challenge.stage_text, f"{name} (theirs)" if is_taken else name)
    return with_generated_limits(game.name, stage) if game.name in MAZES else stage
