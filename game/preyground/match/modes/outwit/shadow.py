"""Makes a challenge of a run, and replays one to check its score and to find the sender's shadow.

Only the sender's commands are replayed. The opponents' moves and births follow from the rules and the
standard learner, so there is nothing else in a file to forge.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, cast

from msgspec.structs import replace

from preyground.errors import UserError, printable
from preyground.learning.trait_oll.learner import TraitOll
from preyground.match.modes.base import open_mode
from preyground.match.modes.outwit.challenges import challenge_setup
from preyground.match.modes.outwit.mode import Outwit
from preyground.match.modes.outwit.options import run_settings
from preyground.store.challenges import LONGEST_STAGE_NAME, Challenge
from preyground.store.names import LONGEST_NAME
from preyground.worlds.outwit.tables.settings import ticks_in
from preyground.worlds.outwit.tables.traits import NO_TRAIT
from preyground.worlds.outwit.world.status import Point


class Pose(NamedTuple):
    place: Point
    heading: int
    score: int
    is_caught: bool


class Shadow:
    """The sender at each tick of the clock. A catch takes time off a clock, so both runs end together."""

    def __init__(self, challenge: Challenge) -> None:
        self._challenge = challenge
        self._poses: list[Pose] = []

    def replay(self) -> Iterator[float]:
        """Yields the share done after each tick. A UserError if the commands do not make the score."""
        challenge = self._challenge
        mode = cast(Outwit, open_mode(challenge_setup(challenge)))
        self._note(mode)
        for done, command in enumerate(challenge.commands, start=1):
            if mode.ending:
                raise _untrue("its moves go on after the end of the run")
            mode.tick(command)
            self._note(mode)
            yield done / len(challenge.commands)
        if not mode.ending:
            raise _untrue("its moves stop before the end of the run")
        if mode.points != challenge.score:
            raise _untrue(f"its moves score {mode.points:,}, not {challenge.score:,}")

    def pose(self, seconds_left: float, ticks_ago: int = 0) -> Pose:
        return self._poses[max(self._tick(seconds_left) - ticks_ago, 0)]

    def _tick(self, seconds_left: float) -> int:
        return ticks_in(self._challenge.seconds - seconds_left)

    def _note(self, mode: Outwit) -> None:
        run, picture = mode.run, mode.world.picture(mode.match.state)
        pose = Pose(picture.player, picture.heading, run.score, run.has_ended_in_a_catch)
        self._poses += [pose] * (self._tick(run.seconds_left) + 1 - len(self._poses))


def challenge_of(mode: Outwit, name: str, speed: int) -> Challenge:
    """Of a person's finished run. Only a standard run can be replayed, so only it keeps its commands."""
    setup, stage, settings = mode.setup, mode.world.options.stage, mode.world.settings
    challenge = Challenge(
        game=setup.game,
        seed=mode.match.seed,
        score=mode.points,
        name=printable(name)[:LONGEST_NAME],
        difficulty=round(100 * settings.difficulty),
        seconds=round(settings.seconds),
        speed=speed,
        stage="" if stage.is_generated else printable(Path(stage.name).stem)[:LONGEST_STAGE_NAME] or "stage",
        stage_text="" if stage.is_generated or stage.is_shipped else stage.texts[0],
        commands=bytes(mode.commands),
    )
    return challenge if _is_standard(mode, challenge) else replace(challenge, is_standard=False, commands=b"")


def _is_standard(mode: Outwit, challenge: Challenge) -> bool:
    """Whether the run had the opponents, learner, tools and rules that the challenge gives a friend."""
    ours, theirs, learner = mode.setup, challenge_setup(challenge), mode.learner
    return (
        isinstance(learner, TraitOll)
        and learner.nemesis is None
        and all(member.trait == NO_TRAIT for member in learner.founders)
        and (ours.opponents, ours.learner_options) == (theirs.opponents, theirs.learner_options)
        and (ours.rules, ours.opponent_count) == (theirs.rules, theirs.opponent_count)
        and mode.world.settings == run_settings(theirs)
    )


def _untrue(cause: str) -> UserError:
    return UserError(
        f"This challenge's score does not hold up: {cause}. It was edited, or made by a Preyground with "
        "other rules."
    )
