"""Plays one of a study's runs of Outwit. Births are shown, but nothing of why they came about."""

from dataclasses import replace
from pathlib import Path

from preyground.errors import UserError
from preyground.files import is_file
from preyground.learning.trait_oll.learner import TraitOll
from preyground.learning.trait_oll.yoked import NO_REASONS, ScheduledBirth, Yoked
from preyground.match.build import build_match
from preyground.match.match import Match
from preyground.match.modes.outwit.mode import Outwit
from preyground.match.modes.status import Control, HudPart, Status
from preyground.match.saving.saver import Saver
from preyground.match.study.participant import Participant
from preyground.match.study.steps import Block
from preyground.match.study.yoking import BOT, DONOR_FILE, WITHDRAWN, Yoke, choose_donor, what_is_played
from preyground.store.donors import DonatedBirth, save_donor
from preyground.worlds.contract.world import World
from preyground.worlds.engine.state import State
from preyground.worlds.outwit.tables.traits import TRAIT_NUMBERS, TRAITS
from preyground.worlds.outwit.world.base import OutwitWorld


class BirthLog:
    """Notes the time on the clock at each birth of a match. Make it before the first tick."""

    def __init__(self, match: Match) -> None:
        self._learner, self._world = match.learner, match.world
        self.births: list[DonatedBirth] = []
        match.observers.append(self)

    def before_tick(self, world: World, state: State) -> None:
        if isinstance(learner := self._learner, TraitOll):
            for birth in learner.family[len(self.births) :]:
                seconds_left, trait = learner.world.status(state).seconds_left, TRAITS[birth.child.trait].name
                self.births.append(DonatedBirth(seconds_left, birth.child.seat, birth.parent.seat, trait))

    def after_tick(self, world: World, state: State) -> None:
        return

    def save(self, path: Path, made_by: str, played: dict[str, str]) -> None:
        save_donor(path, made_by, played, self._world.opponent_count, self.births)


class BlindRun(Outwit):
    """A run is saved when it ends. One that was interrupted is played again from its start."""

    controls = Control(0)
    hud = HudPart(0)

    def __init__(self, block: Block, participant: Participant) -> None:
        self._block, self._participant, condition = block, participant, block.condition
        setup = condition.setup.with_seed(condition.setup.seed)
        match = build_match(setup)
        self._yoke = (
            choose_donor(participant.folder, condition, participant.code) if condition.yoked_to else None
        )
        if self._yoke:
            match.learner = _yoked_learner(match, self._yoke)
        super().__init__(setup, match)
        self._key = {"comparison": block.comparison, "condition": block.name, "run": block.played + 1}
        self._saver = Saver(self, self._file(".json"), self._file(".csv"))
        self._birth_log = BirthLog(match)

    @property
    def is_finished(self) -> bool:
        return bool(self.ending)

    def status(self) -> Status:
        """The HUD is told of every birth as of one that was played back, and of no trials."""
        block, status = self._block, super().status()
        assert status.outwit
        births = tuple(birth._replace(**NO_REASONS) for birth in status.outwit.births)
        outwit = status.outwit._replace(births=births, evolves=False, trials=None)
        caption = block.label + f" · run {block.played + 1} of {block.rounds}" * (block.rounds > 1)
        return replace(status, outwit=outwit, caption=caption, rank=None, handicap="")

    def end_run(self, ending: str) -> None:
        """There is no result to show. A run that was left early is not saved."""
        if not self.ending:
            self.ending = ending
            if not self.run.seconds_left:
                self._save()

    def _save(self) -> None:
        """The recording has the donor's births, so it is not kept if they have withdrawn meanwhile."""
        participant, yoke, run = self._participant, self._yoke, self.run
        donor = "" if yoke is None else yoke.code if yoke.code == BOT or is_file(yoke.path) else WITHDRAWN
        # The row goes first: it is how a later withdrawal finds the recording.
        participant.add_run(
            **self._key,
            seconds=round(run.seconds, 2),
            score=run.score,
            catches=run.catches,
            births=len(self.births),
            donor=donor,
        )
        self._saver.save_trace()
        if donor != WITHDRAWN:
            self._saver.save_recording()
        if any(each.yoked_to == self._block.name for each in participant.design.conditions.values()):
            self._birth_log.save(self._file(DONOR_FILE), "preyground study", what_is_played(self.setup))

    def _file(self, ending: str) -> Path:
        participant = self._participant
        return participant.folder.run_file({"participant": participant.code, **self._key}, ending).resolve()


def _yoked_learner(match: Match, yoke: Yoke) -> Yoked:
    assert isinstance(match.world, OutwitWorld)
    if yoke.donor.opponents != match.world.opponent_count:
        raise UserError(
            f"'{yoke.path}' is of {yoke.donor.opponents} opponents, not {match.world.opponent_count}."
        )
    schedule = (
        ScheduledBirth(each.seconds_left, each.seat, each.parent_seat, TRAIT_NUMBERS[each.trait])
        for each in yoke.donor.births
    )
    return Yoked(match.world, match.learner.team, schedule)
