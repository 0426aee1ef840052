"""Plays a study's rounds, and shows nothing that depends on who the opponents are."""

from dataclasses import replace
from pathlib import Path

from preyground.files import TextFile, is_file, read_text
from preyground.learning.learner import Snapshot
from preyground.learning.measures import round_result
from preyground.match.build import build_match, open_world
from preyground.match.modes.base import Mode
from preyground.match.modes.status import Control, HudPart, Status
from preyground.match.saving.profiles import recall, remember
from preyground.match.saving.saver import Saver
from preyground.match.study.blind_run import BlindRun
from preyground.match.study.folder import file_stem
from preyground.match.study.participant import Participant
from preyground.match.study.steps import Block
from preyground.store.personal import PersonalFile
from preyground.store.profiles import Profile
from preyground.store.teams import load_team, save_team
from preyground.worlds.contract.world import World
from preyground.worlds.engine.state import Records, chances_passed_up


def open_blind(block: Block, participant: Participant) -> Mode:
    """Classic's ranks and next stages depend on the opponents, so plain rounds take its place."""
    return (BlindRun if participant.design.plays_runs else BlindRounds)(block, participant)


class BlindRounds(Mode):
    """Each round is saved as it ends, with what the opponents have learnt, so that a block can be resumed."""

    controls = Control(0)

    def __init__(self, block: Block, participant: Participant) -> None:
        self._block, self._participant = block, participant
        stem = participant.path.resolve() / file_stem(block.comparison, block.name)
        self._team_path = Path(f"{stem}-team.json")
        self._profile = PersonalFile(f"{stem}-model.json", lambda: Profile(name=participant.code[:16]), print)
        files = (
            Path(f"{stem}-from-round-{block.played + 1}.json"),
            Path(f"{stem}-from-round-{block.played + 1}.csv"),
        )
        setup = block.condition.setup.with_seed(block.condition.setup.seed)
        start = self._saved_learning(world := open_world(setup))
        super().__init__(setup, build_match(setup, world, start=start), start)
        self._saver = Saver(self, *files)

    @property
    def is_finished(self) -> bool:
        return self._block.played + self.rounds >= self._block.rounds

    def status(self) -> Status:
        block, status = self._block, super().status()
        number = min(block.played + self.rounds + (not self.match.round_over), block.rounds)
        hud, progress = (
            status.hud & HudPart.GAME_POINTS,
            ("ROUND", f"{number}/{block.rounds}"),
        )
        return replace(status, caption=block.label, progress=progress, hud=hud, rank=None, handicap="")

    def score_rounds(self, rounds: Records) -> None:
        block, result = self._block, round_result(rounds[-1:], self.match.metric)
        super().score_rounds(rounds)
        self._saver.save_recording()
        self._saver.save_trace()
        if self.learner.learns:
            save_team(self._team_path, self.match.world, self.learner.team, "preyground study")
            remember(self._profile, self.match.world, self.learner.snapshot())
        passed_up, by_chance = chances_passed_up(rounds[-1:])
        self._participant.add_round(
            comparison=block.comparison,
            condition=block.name,
            round=block.played + self.rounds,
            outcome=result.outcome,
            lifetime=result.lifetime,
            entropy=round(result.entropy, 6),
            score=result.score,
            passed_up=passed_up,
            passed_up_by_chance=round(by_chance, 3),
            opponent_speed=self.learner.team.speed,
        )

    def _saved_learning(self, world: World) -> Snapshot | None:
        if not self._block.played or not is_file(self._team_path):
            return None
        team = TextFile(self._team_path, read_text(self._team_path, "team"))
        return recall(self._profile, world) or Snapshot(load_team(team, world))
