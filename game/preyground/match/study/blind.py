"""The mode in which a study's rounds are played. It shows nothing that depends on who the opponents are."""

import re
import zlib
from pathlib import Path

from preyground.files import TextFile, is_file, read_text
from preyground.learning.learner import Snapshot
from preyground.learning.measures import round_result
from preyground.match.modes.base import Control, HudPart, Mode
from preyground.match.modes.series import MatchSeries
from preyground.match.profiles import recall, remember
from preyground.match.study.participant import Participant
from preyground.match.study.steps import Block
from preyground.store.personal import PersonalFile
from preyground.store.profiles import Profile
from preyground.store.teams import load_team, save_team
from preyground.worlds.contract.world import World
from preyground.worlds.engine.state import Records


class Blind(Mode):
    """Each round is saved as it ends, with what the opponents have learnt, so that a block can be resumed."""

    controls, hud = Control(0), HudPart(0)
    saves_each_round = False  # `score_rounds` saves, without waiting for the next round to begin

    def __init__(self, block: Block, participant: Participant) -> None:
        self._block, self._participant = block, participant
        name = re.sub(r"[^\w-]+", "-", block.name)[:40] + f"-{zlib.crc32(block.name.encode()):08x}"
        stem = participant.path.resolve() / f"{block.comparison}-{name}"
        self._team_path = Path(f"{stem}-team.json")
        self._profile = PersonalFile(f"{stem}-model.json", lambda: Profile(name=participant.code[:16]), print)
        files = (
            Path(f"{stem}-from-round-{block.played + 1}.json"),
            Path(f"{stem}-from-round-{block.played + 1}.csv"),
        )
        super().__init__(MatchSeries(block.condition.setup, None, *files, start=self._saved_learning))

    @property
    def is_finished(self) -> bool:
        return self._block.played + self.rounds >= self._block.rounds

    def caption(self) -> str:
        return self._block.label

    def readouts(self) -> dict[str, str]:
        number = min(self._block.played + self.rounds + (not self.match.round_over), self._block.rounds)
        return {"SCORE": str(self.points), "ROUND": f"{number}/{self._block.rounds}"}

    def score_rounds(self, rounds: Records) -> None:
        block, result = self._block, round_result(rounds[-1:], self.match.metric)
        self.run.points += result.score
        self.series.save_outputs()
        if self.learner.learns:
            save_team(self._team_path, self.match.world, self.learner.team, "preyground study")
            remember(self._profile, self.match.world, self.learner.snapshot())
        self._participant.add_round(
            comparison=block.comparison,
            condition=block.name,
            round=block.played + self.rounds,
            outcome=result.outcome,
            lifetime=result.lifetime,
            entropy=round(result.entropy, 6),
            score=result.score,
            opponent_speed=self.learner.team.speed,
        )

    def close(self) -> None:
        """A round that was left unfinished is played again, so nothing of it is kept."""

    def _saved_learning(self, world: World) -> Snapshot | None:
        if not self._block.played or not is_file(self._team_path):
            return None
        team = TextFile(self._team_path, read_text(self._team_path, "team"))
        return recall(self._profile, world) or Snapshot(load_team(team, world))
